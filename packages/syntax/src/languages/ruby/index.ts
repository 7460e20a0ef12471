import type { Language } from "../../language";
import { claimsOf } from "./assertions";
import { shapes } from "./shapes";
import { skipOf } from "./skips";
import { directives, escapes } from "./suppressions";
import { discovery, siteOf } from "./tests";

export const ruby: Language = {
  ids: ["ruby"],
  grammars: () => ["ruby"],
  shapes,
  testHint: /^RSpec\.describe\b|^\s{0,20}class \S{1,200} < (?:Mini[tT]est::(?:Test|Spec)|\S{1,80}::TestCase)\b/m,
  discovery,
  siteOf,
  skipOf,
  claimsOf,
  suppressionHint: /(?:rubocop|standard|reek|steep|simplecov)\s?:|:nocov:|typed\b|T\.unsafe|NOSONAR|nosemgrep/,
  directives,
  escapes,
};
