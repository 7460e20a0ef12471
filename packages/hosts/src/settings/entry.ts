import type { Environment } from "@proofmark/core";
import type { HostId, Moment } from "../event";

export type Scope = "project" | "user";

/** A small committed script that finds the installed hook, or quietly does nothing. In user scope it is under the home. */
export const LAUNCHER = ".proofmark/proofmark-hook.cjs";

/** In every command that starts our hook, however it was installed. */
export const MARKER = "proofmark-hook";

/** The host's own limit, in seconds. The hook's deadline is shorter. */
export const TIMEOUTS: Readonly<Record<Moment["kind"], number>> = { start: 60, prompt: 60, tool: 15, stop: 90, end: 2 };

/** What a host needs before it runs a project's hooks. Undefined: it cannot be told from files. */
interface Trust {
  trusted: boolean | undefined;
  fix: string;
}

/** Where one host keeps hooks, and what an entry looks like there. */
export interface HostSettings {
  name: string;
  /** Written from the host's documentation, and never run. */
  experimental: boolean;
  program: string;
  /** Paths of a project that show that it is used there. */
  signs: readonly string[];
  projectFile: string;
  /** Other files of a project from which it also takes hooks. */
  otherFiles?: readonly string[];
  userFile(env: Environment): string;
  skillsRoot: string;
  /** Keys that a new file starts with. */
  header?: Readonly<Record<string, unknown>>;
  /** Whether the host reads a file that has comments. */
  allowsComments: boolean;
  /** The item to add to an event's list. `command` ends before any `; exit 0`. */
  entry(command: string, seconds: number, event: string): object;
  trust(root: string, file: string, env: Environment): Trust;
}

/**
 * Never change these: Codex takes an edited command for a new hook, which nobody has trusted yet. They hold no `$`,
 * backtick or inner double quote, so that sh, PowerShell and cmd read them alike.
 */
export function launchCommand(host: HostId, scope: Scope): string {
  const project =
    "let p=require('path'),d=process.env.CLAUDE_PROJECT_DIR||process.cwd(),f;" +
    `while(!require('fs').existsSync(f=p.join(d,'${LAUNCHER}'))&&d!=(d=p.dirname(d)));try{require(f)}catch{}`;
  const user = `try{require(require('os').homedir()+'/${LAUNCHER}')}catch{}`;
  return `node -e "${scope === "project" ? project : user}" ${host}`;
}

/** With no Node, or after a crash, another exit code would block every stop on Gemini and every tool on Copilot. */
export function neverFailing(command: string): string {
  return `${command} ; exit 0`;
}

export function homeOf(env: Environment): string {
  return env.HOME ?? env.USERPROFILE ?? process.getBuiltinModule("node:os").homedir();
}
