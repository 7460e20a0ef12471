import type { Language } from "../../language";
import * as build from "../../shape-builders";

export const shell: Language = {
  ids: ["shell"],
  grammars: () => ["bash"],
  shapes: {
    ...build.forTypes("compound_statement do_group", build.block),
    function_definition: (node) => ({
      is: "function",
      name: node.child("name")?.text,
      parameters: [],
      body: node.child("body"),
    }),
  },
  suppressionsOnly: true,
  testHint: /(?!)/,
  discovery: () => "depends-on-config",
  siteOf: () => undefined,
  skipOf: () => undefined,
  claimsOf: () => undefined,
  suppressionHint: /shellcheck|LCOV_EXCL/,
  directives: [
    {
      kind: "lint-suppression",
      family: "shellcheck",
      pattern: /^shellcheck\s(?:[^#]{0,200}\s)?disable=(?:all\b|(?<rules>[\w,-]+))[^#]*(?<reason>#.*)?/,
    },
    { kind: "coverage-ignored", family: "lcov", pattern: /\bLCOV_EXCL_LINE\b/ },
    { kind: "coverage-ignored", family: "lcov", scope: "region", pattern: /\bLCOV_EXCL_START\b/ },
  ],
};
