import type { Language } from "../../language";
import { claimsOf } from "./assertions";
import { regroup } from "./regroup";
import { prepare, repair } from "./repair";
import { shapes } from "./shapes";
import { directives, escapes } from "./suppressions";
import { siteOf, skipOf } from "./tests";

export const swift: Language = {
  ids: ["swift"],
  grammars: () => ["swift"],
  prepare,
  repair,
  regroup,
  shapes,
  testHint: /\bimport (?:XCTest|Testing|Quick)\b|\bXCTestCase\b|@Test\b/,
  // A target compiles all of its files, whatever their names.
  discovery: () => "found",
  siteOf,
  skipOf,
  claimsOf,
  suppressionHint: /swiftlint:|swift-format-ignore|periphery:|NOSONAR|nosemgrep|@unchecked|nonisolated\(unsafe/,
  directives,
  escapes,
};
