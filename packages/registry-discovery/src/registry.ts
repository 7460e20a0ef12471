import type { Severity } from "@proofmark/core";

export const ENFORCEMENTS = ["judgement", "lint", "scan", "format"] as const;

export type Enforcement = (typeof ENFORCEMENTS)[number];

/** A file is in scope when it passes every key that is present. */
export interface Scope {
  /** Language ids, with aliases resolved. An unknown name is kept, and matches no file. */
  languages?: string[];
  paths?: string[];
  excludePaths?: string[];
  /** Language id to the reason that the registry gives for having no rules for it. */
  notCovered?: Record<string, string>;
}

export interface Rule {
  id: string;
  title: string;
  severity: Severity;
  enforcement: Enforcement;
  /** RE2. It runs only when `enforcement` is `scan`. */
  pattern?: string;
  toolRule?: string;
  /** Prose, never executed. */
  mechanism?: string;
  /** Narrows the registry's scope. */
  scope?: Scope;
  /** Where the rule was first written, such as `CLAUDE.md:12`. It does not affect what the rule means. */
  source?: string;
  line: number;
}

/** Advice for `rules lint`: the registry loads, but may not do what its author meant. */
export interface RegistryWarning {
  path: string;
  line: number;
  message: string;
  help: string;
}

export interface Registry {
  /** The name of the skill's folder. */
  skill: string;
  /** The SKILL.md that declares it, spelled like `path`. */
  declaredIn: string;
  /** Begins like its root's label. In a repository it is the file's real path, with links resolved. */
  path: string;
  /** Of the decoded text, so that line endings and byte-order marks do not change it. */
  sha256: string;
  /** A registry with no scope is reference-only: none of its rules is ever selected. */
  mode: "enforced" | "reference-only";
  scope?: Scope;
  /** The template as written; `compileMarkerTemplate` interprets it. */
  exceptionMarker?: string;
  exceptionMarkerLine?: number;
  /** `command` is a program and its arguments, and prints SARIF. */
  toolchain?: { name: string; command?: string[] };
  rules: Rule[];
  warnings: RegistryWarning[];
}
