import type { Language } from "../../language";
import { claimsOf } from "./assertions";
import { locateModule, modulesOf } from "./modules";
import { prepare } from "./prepare";
import { shapes } from "./shapes";
import { directives, escapes } from "./suppressions";
import { isTestOnly, siteOf, skipOf } from "./tests";

export const rust: Language = {
  ids: ["rust"],
  grammars: () => ["rust"],
  prepare,
  shapes,
  prefixes: ["attribute_item"],
  testHint: /#!?\[(?:[\w:]{0,60}(?:test|quickcheck)|cfg(?:_attr)?\([^\]]{0,200}\btest\b)/,
  // Any file may be a module of a crate; which are is written in other files.
  discovery: () => "found",
  modules: { of: modulesOf, locate: locateModule },
  isTestOnly,
  siteOf,
  skipOf,
  claimsOf,
  suppressionHint:
    /(?<![.\w])(?:allow|expect) ?\(|\[cfg_attr\(\r?$|coverage|tarpaulin|COV_EXCL|grcov|cov:|NOSONAR|nosemgrep/m,
  directives,
  escapes,
};
