import type { Directive } from "../../language";

const kind = "lint-suppression";

export const directives: readonly Directive[] = [
  {
    kind,
    family: "golangci",
    pattern: /^nolint(?::\s*(?:all\b|(?<rules>[\w-]+(?:\s*,\s*[\w-]+)*))|(?=\s*(?:$|\/\/|\s[-(])))(?<reason>.*)/,
  },
  { kind, family: "staticcheck", pattern: /^lint:ignore\s+(?<rules>\S+)(?<reason>.*)/ },
  { kind, family: "staticcheck", scope: "file", pattern: /^lint:file-ignore\s+(?<rules>\S+)/ },
  { kind, family: "gosec", pattern: /(?:(?:^|\/\/ ?)#nosec|^gosec:disable)\b(?<rules>(?:[\s,]+G\d+)*)(?<reason>.*)/ },
  { kind, family: "revive", pattern: /^revive:disable-(?:next-)?line(?::(?<rules>\S+))?(?<reason>.*)/ },
  { kind, family: "revive", scope: "region", pattern: /^revive:disable(?!-)(?::(?<rules>\S+))?(?<reason>.*)/ },
  { kind, family: "linter", pattern: /^(?<rules>exhaustive|exhaustruct|gocyclo|gocognit):ignore\b(?<reason>.*)/ },
  { kind, family: "scanner", pattern: /^(?:NOSONAR|nosemgrep)\b/ },

  { kind: "coverage-ignored", family: "coverage", scope: "file", pattern: /^coverage:ignore file\b/ },
  {
    kind: "coverage-ignored",
    family: "coverage",
    pattern: /^(?:coverage[-:]ignore(?! file\b)|notest)\b(?<reason>.*)/,
  },
];
