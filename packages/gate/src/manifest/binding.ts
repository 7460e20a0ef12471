import { createHash } from "node:crypto";
import type { ManifestInput } from "@proofmark/conformance";
import { ProofmarkError } from "@proofmark/core";
import { type Change, type ChangedFile, type Comparison, pathOf } from "@proofmark/diff-census";

/** What a review's own tools leave in a worktree, under their usual names. */
const BY_PRODUCTS = [
  ".pipeline/criteria-manifest.json",
  "criteria-manifest.json",
  ".review-diff.txt",
  "agent-state.json",
];

type Binding = Pick<ManifestInput, "base" | "head" | "diffSha256">;

/**
 * The change without the manifest's own inputs and output, and what ties the manifest to it. That is the head's tree,
 * unless those files are or will be in it: writing the manifest must not change the next one.
 */
export async function bindChange(
  { base, head, change }: Comparison,
  { patch, ownPaths }: { patch: Uint8Array | undefined; ownPaths: readonly string[] },
): Promise<{ change: Change; binding: Binding }> {
  if (patch) return { change, binding: { base, head, diffSha256: createHash("sha256").update(patch).digest("hex") } };
  const isOwn = (file: ChangedFile) =>
    ownPaths.includes(pathOf(file)) || (file.status === "added" && BY_PRODUCTS.includes(pathOf(file)));
  if (head.source !== "worktree" || (ownPaths.length === 0 && !change.files.some(isOwn))) {
    return { change, binding: { base, head } };
  }
  const rest = { ...change, files: change.files.filter((file) => !isOwn(file)) };
  return { change: rest, binding: { base, head: { ...head, tree: null }, diffSha256: await digestOf(rest) } };
}

async function digestOf({ files, trees }: Change): Promise<string> {
  const hash = createHash("sha256");
  for (const file of files) {
    const bytes = await trees?.head.read(pathOf(file)).catch((error) => {
      if (error instanceof ProofmarkError && error.code === "FILE_TOO_LARGE") return undefined;
      throw error;
    });
    hash.update(JSON.stringify([file, bytes?.length])).update(bytes ?? "");
  }
  return hash.digest("hex");
}
