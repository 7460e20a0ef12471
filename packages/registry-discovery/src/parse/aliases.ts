import { LANGUAGES, type LanguageId, type Severity } from "@proofmark/core";
import type { Enforcement } from "../registry";

/** Each name, with the other words that people write for it. */
export type Aliases<Name extends string> = Readonly<Partial<Record<Name, readonly string[]>>>;

export const SEVERITY_ALIASES: Aliases<Severity> = {
  blocking: ["block", "blocker", "critical", "high", "error", "fatal", "must"],
  important: ["major", "medium", "warning", "warn", "should"],
  suggestion: ["minor", "low", "info", "note", "nit", "advisory", "hint", "may"],
};

export const ENFORCEMENT_ALIASES: Aliases<Enforcement> = {
  judgement: ["judgment", "manual", "review"],
  lint: ["linter"],
  scan: ["regex", "grep"],
  format: ["formatter", "formatting"],
};

const LANGUAGE_ALIASES: Aliases<LanguageId> = {
  cpp: ["c++", "cxx", "cc"],
  csharp: ["c#", "cs"],
  css: ["scss", "sass", "less"],
  dockerfile: ["docker"],
  fsharp: ["f#"],
  go: ["golang"],
  hcl: ["terraform", "tf"],
  javascript: ["js", "jsx", "mjs", "cjs", "node", "nodejs", "ecmascript", "javascriptreact"],
  kotlin: ["kt", "kts"],
  make: ["makefile"],
  markdown: ["md", "mdx"],
  "objective-c": ["objc", "objc++", "objcpp", "objectivec++", "objectivecpp"],
  powershell: ["ps1", "pwsh"],
  protobuf: ["proto"],
  python: ["py", "python3"],
  ruby: ["rb"],
  rust: ["rs"],
  shell: ["sh", "bash", "zsh", "shellscript"],
  typescript: ["ts", "tsx", "mts", "cts", "typescriptreact"],
  yaml: ["yml"],
};

/** The name that `written` stands for, whatever its letter case and separators. */
export function nameFor<Name extends string>(
  written: string,
  names: readonly Name[],
  aliases: Aliases<Name>,
): Name | undefined {
  const word = folded(written);
  return names.find((name) => folded(name) === word || aliases[name]?.includes(word));
}

export function languageFor(written: string): LanguageId | undefined {
  return nameFor(written, LANGUAGES, LANGUAGE_ALIASES);
}

export function folded(word: string): string {
  return word.toLowerCase().replace(/[-_. ]/g, "");
}
