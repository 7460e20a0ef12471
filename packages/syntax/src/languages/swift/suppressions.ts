import type { Directive, Escape, Language } from "../../language";

const kind = "lint-suppression";
/** `all` names no rule, and a reason follows a dash. */
const RULES = "\\s+(?:all\\b|(?<rules>\\w[\\w, \\t]*))\\W*(?<reason>.*)";

export const directives: readonly Directive[] = [
  { kind, family: "swiftlint", pattern: new RegExp(`^swiftlint:disable:(?:next|this|previous)${RULES}`) },
  { kind, family: "swiftlint", scope: "file", pattern: new RegExp(`^swiftlint:disable${RULES}`) },
  // Without rules, it only stops the formatter.
  { kind, family: "swift-format", pattern: /^swift-format-ignore:\s*(?<rules>\w[\w, ]*)/ },
  { kind, family: "swift-format", scope: "file", pattern: /^swift-format-ignore-file:\s*(?<rules>\w[\w, ]*)/ },
  { kind, family: "periphery", pattern: /^periphery:ignore(?!:all)(?::parameters \S+)?(?<reason>.*)/ },
  { kind, family: "periphery", scope: "file", pattern: /^periphery:ignore:all\b/ },
  { kind, family: "scanner", pattern: /^(?:NOSONAR|nosemgrep)\b/ },
];

const UNCHECKED: Escape = { kind: "type-escape", family: "concurrency", mild: true };

/** Both tell the compiler to take thread safety on trust. */
export const escapes: Language["escapes"] = {
  attribute: ({ text }) => (text === "@unchecked" ? UNCHECKED : undefined),
  // The modifier is blanked for the parser, so it is looked for in the text.
  value_binding_pattern: ({ file, start, line }) => {
    const before = file.text.slice(Math.max(file.lineSpan(line).start, start - 200), start);
    return /\bnonisolated\(unsafe\)[a-z() ]*$/.test(before) ? UNCHECKED : undefined;
  },
};
