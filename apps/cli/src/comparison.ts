import fs from "node:fs";
import { type ChangeOptions, isCi } from "@proofmark/gate";
import { shellWord } from "@proofmark/session";
import { usageError } from "./arguments";
import type { Arguments, Command, Context } from "./command";
import { readInput } from "./input";

const MAX_PATCH_BYTES = 32 * 2 ** 20;
const UNREADABLE = {
  code: "PATCH_UNREADABLE",
  what: "the patch",
  help: "Give --diff the output of `git diff`, or compare commits with --base and --head.",
};

export const COMPARISON_FLAGS = {
  base: {
    value: "REF",
    help: "The target. The base is its merge base with the head. Default: the CI job's, else the default branch",
  },
  head: { value: "REF", help: "Judge this commit. Default: the worktree, untracked files included" },
  staged: { help: "Judge the index" },
  diff: { value: "FILE", help: "Judge this patch; - reads it from stdin" },
} satisfies Command["flags"];

const CONFLICTS = [
  ["head", "staged"],
  ["diff", "head"],
  ["diff", "staged"],
] as const;

export async function changeOptions(args: Arguments, { signal }: Context): Promise<ChangeOptions> {
  for (const [one, other] of CONFLICTS) {
    if (args.has(one) && args.has(other)) {
      throw usageError(`--${one} and --${other} each name what to judge.`, "Give one of them.");
    }
  }
  const diff = args.get("diff");
  return {
    repo: args.get("repo"),
    base: args.get("base"),
    head: args.get("head"),
    staged: args.has("staged"),
    patch: diff === undefined ? undefined : await readInput(diff, MAX_PATCH_BYTES, UNREADABLE, signal),
    asOf: args.get("as-of"),
    signal,
  };
}

/** The flags that named this change and its reviews, written for a shell, so that a printed command means the same. */
export function sameChange(args: Arguments, reviews: readonly string[] = args.all("review")): string {
  const given = ["repo", "base", "head", "staged", "diff", "session", "manifest", "as-of"].flatMap((flag) => {
    const value = args.get(flag);
    return value !== undefined && canRepeat(flag, value) ? spell(flag, value) : [];
  });
  return [...reviews.map((file) => spell("review", file)), ...given].join(" ");
}

/** A piped patch cannot be read again, and a CI job's folder is not its reader's. */
function canRepeat(flag: string, value: string): boolean {
  if (flag === "repo") return !isCi(process.env);
  if (flag !== "diff") return true;
  return !/^(-$|\/dev\/(?!shm\/))/.test(value) && fs.existsSync(value) && fs.statSync(value).isFile();
}

function spell(flag: string, value: string): string {
  return value === "" ? `--${flag}` : `--${flag}${value.startsWith("-") ? "=" : " "}${shellWord(value)}`;
}
