import type { Language } from "../../language";
import { claimsOfCall, sharedClaims } from "../jvm/assertions";
import { discovery } from "../jvm/discovery";
import { skipOf } from "../jvm/skips";
import { directives, escapes, suppressionHint } from "../jvm/suppressions";
import { annotatedSite } from "../jvm/test-methods";
import { elvisClaims } from "./elvis";
import { regroup } from "./regroup";
import { prepare, repair } from "./respelling";
import { shapes } from "./shapes";
import { shouldClaims } from "./should";
import { specSite } from "./specs";

export const kotlin: Language = {
  ids: ["kotlin"],
  grammars: () => ["kotlin"],
  prepare,
  repair,
  regroup,
  shapes,
  testHint:
    /@(?:[\w.]{1,60}\.)?(?:Parameterized|Repeated)?Test(?:Factory|Template)?\b|: TestCase\(|(?:Spec|Spek)\(\{|\bkotest\.core\.spec\.style\b/,
  discovery,
  siteOf: (node, parent) => specSite(node, parent) ?? annotatedSite(node),
  skipOf,
  claimsOf: (node) =>
    elvisClaims(node) ?? claimsOfCall(node, (call, at) => sharedClaims(call, at) ?? shouldClaims(call, at)),
  suppressionHint,
  directives,
  escapes,
};
