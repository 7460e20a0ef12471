import type { Language } from "../../language";
import { nameSet } from "../../vocabulary";
import { foldConditionals } from "../swift-csharp/conditional-code";
import { claimsOf } from "./assertions";
import { prepare, repair } from "./prepare";
import { shapes } from "./shapes";
import { skipOf } from "./skips";
import { directives, escapes } from "./suppressions";
import { siteOf } from "./tests";

const CONTAINERS = nameSet("declaration_list block switch_section");

export const csharp: Language = {
  ids: ["csharp"],
  grammars: () => ["c-sharp"],
  prepare,
  repair,
  regroup: (root) => foldConditionals(root, CONTAINERS),
  shapes,
  testHint:
    /[[,.] ?(?:\w{0,40}(?:Fact|Theory|TestMethod)|Test(?:Case|CaseSource)?)(?:Attribute)?(?:\]|\(.{0,400}\)\]|, ?[A-Z].{0,400}\])|\busing (?:Xunit|NUnit)\b/,
  // A project compiles all of its files, whatever their names.
  discovery: () => "found",
  siteOf,
  skipOf,
  claimsOf,
  suppressionHint:
    /#\s{0,40}(?:pragma|nullable)|SuppressMessage|Justification|ExcludeFrom|ReSharper|NOSONAR|nosemgrep|dotcover|ncrunch|Stryker/i,
  directives,
  escapes,
};
