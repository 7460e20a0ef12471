import type { Claim, Language } from "../../language";
import type { SyntaxNode } from "../../tree";
import { claimsOfCall, sharedClaims } from "../jvm/assertions";
import { discovery } from "../jvm/discovery";
import { joinStrings } from "../jvm/joined-strings";
import { skipOf } from "../jvm/skips";
import { directives, escapes, suppressionHint } from "../jvm/suppressions";
import { annotatedSite } from "../jvm/test-methods";
import { shapes } from "./shapes";

export const java: Language = {
  ids: ["java"],
  grammars: () => ["java"],
  regroup,
  shapes,
  testHint: /@(?:[\w.]{1,60}\.)?(?:Parameterized|Repeated)?Test(?:Factory|Template)?\b|\bextends TestCase\b/,
  discovery,
  siteOf: annotatedSite,
  skipOf,
  claimsOf,
  suppressionHint,
  directives,
  escapes,
};

function regroup(node: SyntaxNode): void {
  for (const child of node.children) regroup(child);
  joinStrings(node);
}

function claimsOf(node: SyntaxNode): Claim[] | undefined {
  if (node.type === "assert_statement") return [{ meaning: "true", subject: node.namedChildren[0] }];
  return claimsOfCall(node, sharedClaims);
}
