import type { Language } from "../../language";
import { claimsOf } from "./assertions";
import { leftOutByName } from "./constraints";
import { shapes } from "./shapes";
import { directives } from "./suppressions";
import { siteOf, skipOf } from "./tests";

export const go: Language = {
  ids: ["go"],
  grammars: () => ["go"],
  // Since Go 1.26, `new` takes a value too; under another name it is a plain call.
  repair: (text) => text.replace(/\bnew\(/g, "New("),
  shapes,
  testHint: /^func Test\w{0,200}\(\w{1,40} \*testing\.T\)|^var _ = (?:ginkgo\.)?[FPX]?Describe\(/m,
  // The go tool passes over any file or folder whose name starts with a dot or an underscore.
  discovery: (path) => (path.endsWith("_test.go") && !/(^|\/)([._]|testdata\/)/.test(path) ? "found" : "not-found"),
  leftOutByName,
  siteOf,
  skipOf,
  claimsOf,
  suppressionHint: /nolint|nosec|:(?:file-)?ignore|:disable|coverage-ignore|notest|NOSONAR|nosemgrep/,
  directives,
};
