import fs from "node:fs";
import { addAbortSignal } from "node:stream";
import { messageOf, ProofmarkError } from "@proofmark/core";
import type { ChangeOptions } from "@proofmark/gate";
import { usageError } from "./arguments";
import type { Arguments, Command, Context } from "./command";

const MAX_PATCH_MIB = 128;

export const COMPARISON_FLAGS = {
  base: { value: "REF", help: "The target. The base is its merge base with the head. Default: the default branch" },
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
    patch: diff === undefined ? undefined : await readPatch(diff, signal),
    asOf: args.get("as-of"),
    signal,
  };
}

async function readPatch(file: string, signal: AbortSignal): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of addAbortSignal(signal, file === "-" ? process.stdin : fs.createReadStream(file))) {
      size += chunk.length;
      if (size > MAX_PATCH_MIB * 2 ** 20) throw new Error(`it is larger than ${MAX_PATCH_MIB} MiB`);
      chunks.push(chunk);
    }
  } catch (cause) {
    throw new ProofmarkError("PATCH_UNREADABLE", `Cannot read the patch ${file}: ${messageOf(cause)}`, {
      help: "Give --diff the output of `git diff`, or compare commits with --base and --head.",
      cause,
    });
  }
  return Buffer.concat(chunks);
}
