interface Flag {
  /** What the value is called in the help. A flag without one is a switch. */
  value?: string;
  /** One letter that stands for it. */
  short?: string;
  /** Another name for it. */
  alias?: string;
  help: string;
}

export interface Arguments {
  operands: string[];
  has(flag: string): boolean;
  /** The last value given. */
  get(flag: string): string | undefined;
  all(flag: string): string[];
}

export interface Context {
  color: boolean;
  /** Aborts on Ctrl-C. */
  signal: AbortSignal;
  /** Says how far long work has got. It never reaches stdout. */
  progress(status: string): void;
}

interface Outcome {
  exitCode: number;
  json: unknown;
  text(): string;
}

export interface Command {
  /** One or two words. */
  name: string;
  /** The names of its operands, if it has any. With "..." after it, the last may be repeated. */
  operand?: string;
  /** The help shows it without brackets. */
  needsOperand?: boolean;
  summary: string;
  flags: Readonly<Record<string, Flag>>;
  exitCodes: string;
  examples: readonly (readonly [commandLine: string, purpose: string])[];
  run(args: Arguments, context: Context): Promise<Outcome>;
  /** Called in place of `run` when the command line is refused, with the flags that could be read. Never throws. */
  refused?(args: Arguments, error: unknown): Promise<void>;
  /** For a command whose failures are not all exit 2. */
  exitCodeFor?(error: unknown): number;
}

export const COMMON_FLAGS = {
  repo: { value: "DIR", help: "The repository, or any folder in it. Default: the current folder" },
  json: { help: "Print one JSON value and nothing else, on failure too" },
  help: { short: "h", help: "Show this help" },
} satisfies Command["flags"];

export const AS_OF_FLAG = {
  "as-of": { value: "DATE", help: "Today's date, as YYYY-MM-DD, for expiry. Default: today in UTC" },
} satisfies Command["flags"];

export const SKILLS_ROOT_FLAG = {
  "skills-root": { value: "DIR", help: "One more folder to search for registries. May be repeated" },
} satisfies Command["flags"];

export const REVIEW_FLAGS = {
  review: { value: "FILE", help: "Count this review's answers; or a triage, or a folder of both. May be repeated" },
  manifest: { value: "FILE", help: "The reviews' manifest, if it is neither beside them nor in a usual place" },
} satisfies Command["flags"];

export const SESSION_FLAG = {
  session: { value: "KEY", help: "The session. Default: that of the agent whose shell this is, else `standalone`" },
} satisfies Command["flags"];
