import { createHash } from "node:crypto";
import { ProofmarkError, readText } from "@proofmark/core";
import { type Resolution, UNREACHABLE } from "./resolve";

/** A file's text, or in a few words why there is none. */
export async function textAt(target: Resolution): Promise<{ text: string } | { fault: string }> {
  if (!("source" in target)) return { fault: UNREACHABLE[target.kind] };
  try {
    const text = await readText(target.source, target.path);
    return text === undefined ? { fault: "it is not a text file" } : { text };
  } catch (error) {
    if (!(error instanceof ProofmarkError)) throw error;
    return { fault: error.code === "FILE_TOO_LARGE" ? "it is too large" : "it cannot be read" };
  }
}

export function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
