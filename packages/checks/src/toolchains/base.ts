import fs from "node:fs";
import path from "node:path";
import { createScratch } from "@proofmark/core";
import type { Comparison, Repository } from "@proofmark/diff-census";
import type { Place } from "../execute";
import { bringAlong } from "../rerun/untracked";
import { type Survey, survey, type Tool } from "./survey";

export interface Bench extends Place {
  repository: Repository;
  comparison: Comparison;
  onProgress: (status: string) => void;
}

/**
 * Lints the base's code in a scratch copy, under the head's config, so that switching a rule on does not make old
 * debt new. Undefined when that fails.
 */
export async function surveyBase(tool: Tool, paths: readonly string[], bench: Bench): Promise<Survey | undefined> {
  const { repository, comparison, root } = bench;
  const { base, head, change, worktree } = comparison;
  if (!base.tree || !head.tree) return undefined;
  bench.onProgress(`${tool.name}: the base's files`);
  const scratch = createScratch();
  try {
    const copy = path.join(scratch.path, path.basename(root));
    fs.mkdirSync(copy);
    await repository.checkout(base.tree, copy);
    const isConfig = (file: string | null): file is string => Boolean(file && tool.adapter.configs?.test(file));
    const outdated = change.files.map((file) => (file.status === "copied" ? null : file.oldPath)).filter(isConfig);
    for (const file of outdated) fs.rmSync(path.join(copy, file), { force: true });
    const current = change.files.map(({ newPath }) => newPath).filter(isConfig);
    if (current.length > 0) await repository.checkout(head.tree, copy, current);
    if (worktree && tool.adapter.needsInstalled) bringAlong([...worktree.ignored, ...worktree.submodules], root, copy);
    return await survey(tool, paths, { ...bench, root: copy });
  } catch {
    bench.signal?.throwIfAborted();
    return undefined;
  } finally {
    scratch.remove();
  }
}
