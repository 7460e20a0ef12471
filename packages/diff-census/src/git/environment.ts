import os from "node:os";
import path from "node:path";
import { type Environment, withoutProjectPrograms } from "@proofmark/core";
import { type Git, runGit } from "./process";

/** Any other `GIT_` variable may have been left by a git hook, and would point git at another repository or index. */
const KEPT_VARIABLES =
  /^GIT_(?:CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+)|EXEC_PATH|CEILING_DIRECTORIES|DISCOVERY_ACROSS_FILESYSTEM)$/;

const FIXED_VARIABLES = {
  LC_ALL: "C",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_NO_LAZY_FETCH: "1",
  // An older git ignores the line above, and then finds no transport that it may use.
  GIT_ALLOW_PROTOCOL: "none",
};

const FIXED_SETTINGS = {
  "core.hooksPath": os.devNull,
  // Empty, because an older git would take "false" for a program's name.
  "core.fsmonitor": "",
  "core.splitIndex": "false",
  "core.untrackedCache": "false",
  "core.safecrlf": "false",
  "core.trustctime": "true",
  "core.checkStat": "default",
  "core.ignoreStat": "false",
  "core.looseCompression": "1",
  "core.bigFileThreshold": "64m",
  "index.skipHash": "true",
};

export interface Settings {
  /** Names of the clean filters, such as `lfs`. */
  filters: string[];
  remotes: string[];
  partial: boolean;
  sparse: boolean;
  /** Every file that git read these from, or would have if it were there. */
  files: string[];
}

/** An environment in which git reads only, stays off the network, and starts no hook or monitor. */
export function quietEnvironment(inherited: Environment): Environment {
  const kept = Object.entries(inherited).filter(([name]) => !name.startsWith("GIT_") || KEPT_VARIABLES.test(name));
  return withSettings({ ...withoutProjectPrograms(Object.fromEntries(kept)), ...FIXED_VARIABLES }, FIXED_SETTINGS);
}

export function withSettings(env: Environment, settings: Readonly<Record<string, string>>): Environment {
  const result = { ...env };
  let count = Number(env.GIT_CONFIG_COUNT) || 0;
  for (const [key, value] of Object.entries(settings)) {
    result[`GIT_CONFIG_KEY_${count}`] = key;
    result[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  return { ...result, GIT_CONFIG_COUNT: String(count) };
}

export function withoutFilters(env: Environment, filters: readonly string[]): Environment {
  const off = filters.flatMap((name) => [
    [`filter.${name}.clean`, ""],
    [`filter.${name}.process`, ""],
    [`filter.${name}.required`, "false"],
  ]);
  return withSettings(env, Object.fromEntries(off));
}

export async function readSettings(git: Git): Promise<Settings> {
  const { records: pairs } = await runGit(git, ["config", "-z", "--list", "--show-origin"]);
  const records = pairs.filter((_, at) => at % 2 === 1);
  const named = (pattern: RegExp): string[] => [...new Set(records.flatMap((entry) => pattern.exec(entry)?.[1] ?? []))];
  return {
    filters: named(/^filter\.([^\n]*)\.(?:clean|process)\n/),
    remotes: named(/^remote\.([^\n]*)\.url\n/),
    partial: named(/^(remote\.[^\n]*\.promisor\ntrue|extensions\.partialclone)/).length > 0,
    sparse: /^(?:true|yes|on|1)$/i.test(named(/^core\.sparsecheckout\n(.*)/).at(-1) ?? ""),
    files: [...new Set(records.flatMap((entry, at) => filesBehind(pairs[at * 2] ?? "", entry, git.env)))],
  };
}

/** A relative one counts from the worktree's root. */
function filesBehind(origin: string, entry: string, env: Environment): string[] {
  if (!origin.startsWith("file:")) return [];
  const file = origin.slice("file:".length);
  const included = /^include(?:if\.[^\n]*)?\.path\n(.+)/s.exec(entry)?.[1]?.replace(/^~(?=\/)/, () => env.HOME ?? "~");
  if (included === undefined) return [file];
  return [file, path.isAbsolute(included) ? included : path.join(path.dirname(file), included)];
}
