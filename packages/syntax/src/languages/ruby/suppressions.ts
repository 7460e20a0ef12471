import type { Directive, Language } from "../../language";

const lint = "lint-suppression";
const type = "type-escape";
const COPS = "\\s+(?:all\\b|(?<rules>[\\w/]+(?:\\s*,\\s*[\\w/]+)*))(?:\\s*--(?<reason>.*))?";

export const directives: readonly Directive[] = [
  {
    kind: lint,
    family: "rubocop",
    scopeAlone: "region",
    pattern: new RegExp(`(?:^|#\\s*)(?:rubocop|standard)\\s*:\\s*(?:disable|todo)${COPS}`),
  },
  { kind: lint, family: "rubocop", pattern: new RegExp(`^rubocop\\s*:\\s*(?:disable|todo)-next${COPS}`) },
  { kind: lint, family: "reek", pattern: /(?:^|\s):reek:(?<rules>\w+)/ },
  { kind: lint, family: "scanner", pattern: /^(?:NOSONAR|nosemgrep)\b/ },

  { kind: type, family: "sigil", scope: "file", pattern: /^typed:\s*(?:ignore|(?<rules>false))$/ },
  { kind: type, family: "untyped", pattern: /^:\s*as untyped\b/ },
  { kind: type, family: "steep", pattern: /^steep:ignore(?:$|\s(?<rules>.*))/ },
  { kind: type, family: "steep", scope: "region", pattern: /^steep:ignore:start\b/ },

  { kind: "coverage-ignored", family: "coverage", scope: "region", toggles: true, pattern: /^:nocov:/ },
  { kind: "coverage-ignored", family: "coverage", scopeAlone: "region", pattern: /^simplecov\s*:\s*disable\b/ },
];

export const escapes: Language["escapes"] = {
  call: (node) => {
    const name = /^(::)?T$/.test(node.child("receiver")?.text ?? "") && node.child("method")?.text;
    return name === "unsafe" || name === "untyped"
      ? { kind: type, family: "untyped", mild: name === "untyped" }
      : undefined;
  },
};
