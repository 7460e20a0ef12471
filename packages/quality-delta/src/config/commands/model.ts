import type { ConfigContext, ConfigText } from "../reader";

/** Why a failure does not count. */
export interface Lapse {
  /** Ends a sentence: "`continue-on-error` is on". */
  cause: string;
  line: number;
  /** `skipped` work does not run at all. A `partial` lapse holds only sometimes, or something else may make up for it. */
  effect: "tolerated" | "skipped";
  partial?: boolean;
}

export type Environment = Readonly<Record<string, string>>;

/** One program with its arguments. A word that holds a `$` is computed. */
export interface Command {
  words: readonly string[];
  env: Environment;
  /** From the root of the repository. */
  directory: string;
  line: number;
  lapse?: Lapse | undefined;
}

/** A script, a recipe, a hook, or a step or job in CI: anything that has a name and runs commands. */
export interface Task {
  file: ConfigText;
  line: number;
  /** CI and hooks run on their own. A `script` waits to be called. */
  venue: "ci" | "hook" | "script";
  /** The job that a step belongs to. */
  group?: string;
  name: string;
  /** For a message: "the `test` script". */
  label: string;
  commands: readonly Command[];
  lapse?: Lapse | undefined;
  /** It runs at night or on a release, so no change waits for it. */
  offPath?: boolean;
}

/** One kind of file that holds tasks. */
export interface TaskSource {
  path: RegExp;
  /** Undefined, and listed as not measured, when the file does not parse. */
  read(file: ConfigText, context: ConfigContext): Task[] | undefined | Promise<Task[] | undefined>;
}

/** `other` is formatting, spelling, audits and the like. `unknown` may be anything. */
export type Kind = "test" | "type" | "lint" | "coverage" | "other" | "unknown";

export interface Hop {
  task: Task;
  command: Command;
}

/** A check that a task runs, itself or through the scripts that it calls. */
export interface Check {
  kind: Kind;
  /** The program, or the name of a script that could not be followed. */
  tool: string;
  /** Only its name says what it does. */
  opaque: boolean;
  args: readonly string[];
  directory: string;
  /** The task that was asked about. */
  task: Task;
  /** The calls from there down to `origin`, which is the last of them. */
  trail: readonly Hop[];
  origin: Hop;
  lapse?: (Lapse & { task: Task }) | undefined;
}

export function isEnforced({ lapse }: { lapse?: Lapse | undefined }): boolean {
  return lapse === undefined || lapse.partial === true;
}

/** The first lapse that always holds, or else the first of any kind. */
export function gravest<T extends Lapse>(...lapses: (T | undefined)[]): T | undefined {
  return lapses.find((lapse) => lapse && !lapse.partial) ?? lapses.find((lapse) => lapse);
}
