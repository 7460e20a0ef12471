import { type Environment, type FileSource, type ProcessResult, shorten } from "@proofmark/core";
import type { Gap } from "./contract";

/** Stands for the tool's formatter check, where the name of a rule is expected. */
export const FORMATTER = "<formatter>";

/** All that Proofmark knows of one tool. Paths count from the repository's root. */
export interface Adapter {
  /** The names of its program, the usual one first. */
  programs: readonly string[];
  /** What wires it, to follow "add". */
  wiring: string;
  reads: RegExp;
  /** Its config files, by path. */
  configs?: RegExp;
  hasFormatter?: boolean;
  /** Whether a copy needs what git ignores, such as installed plugins and generated code. */
  needsInstalled?: boolean;
  /** The folder to run it in for a file. Undefined when it is not wired for that file. */
  homeOf(file: string, tree: FileSource): Promise<string | undefined>;
  /** Throws when the tool fails. */
  lint(job: Job): Promise<Lint>;
}

export interface Job {
  /** The worktree, or a copy of the base. */
  root: string;
  tree: FileSource;
  home: string;
  program: string;
  files: string[];
  /** The rules that the registry asks about, as it spells them. */
  wanted: string[];
  /** A folder for reports and caches. */
  scratch: string;
  /** Runs in `home`. Throws unless it exits with an accepted code: by default, 0 or 1. */
  start(args: readonly string[], options?: StartOptions): Promise<ProcessResult>;
  absolute(file: string): string;
  /** The repository's path for one that the tool printed. */
  relative(printed: string): string;
}

interface StartOptions {
  program?: string;
  accept?: readonly number[] | "any";
  input?: string;
  env?: Environment;
}

export interface Diagnostic {
  rule: string;
  path: string;
  /** 0 when it is about the whole file. */
  line: number;
  message: string;
}

export interface Lint {
  diagnostics: Diagnostic[];
  /** Why a wanted rule was not measured on a file. Undefined when it was. */
  gap(file: string, wanted: string): Gap | undefined;
  /** Whether a diagnostic's rule is the wanted one. */
  covers(wanted: string, rule: string): boolean;
}

export function switchedOff(wanted: string): Gap {
  const reason = wanted === FORMATTER ? "the formatter is switched off" : `${wanted} is not switched on`;
  return { cause: "switched-off", reason };
}

export function ignored(tool: string): Gap {
  return { cause: "ignored", reason: `${tool} is set to ignore the file` };
}

export function unparsed(tool: string, message: string): Gap {
  return { cause: "unparsed", reason: `${tool} cannot parse the file: ${shorten(message.replace(/\s+/g, " "), 160)}` };
}

export function unformatted(path: string): Diagnostic {
  return { rule: FORMATTER, path, line: 0, message: "The file is not formatted." };
}

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}
