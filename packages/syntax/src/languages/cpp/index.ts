import type { Language } from "../../language";
import { claimsOf } from "./assertions";
import { prepare, repair } from "./respell";
import { shapes } from "./shapes";
import { directives, escapes } from "./suppressions";
import { siteOf, skipOf } from "./tests";

export const cpp: Language = {
  ids: ["c", "cpp"],
  grammars: () => ["cpp"],
  prepare,
  repair,
  shapes,
  testHint:
    /^[ \t]{0,40}(?:(?:TYPED_)?TEST(?:_[FP])?|(?:DOCTEST_|CATCH_|BOOST_[A-Z]{4,7}_)?TEST_CASE\w{0,20}|SCENARIO|START_TEST|RUN_TEST|cmocka_unit_test\w{0,20})\(/m,
  // The build names the files that hold tests, so a path says nothing.
  discovery: () => "depends-on-config",
  siteOf,
  skipOf,
  claimsOf,
  suppressionHint:
    /NOLINT|suppress|diagnostic|warning\s{0,8}\(|system_header|COVR?_EXCL|coverity|\blint\b|OCLINT|OCLint|NOSONAR|nosemgrep|lawfinder/,
  directives,
  escapes,
};
