import { check, reportSchema } from "@proofmark/gate";
import { PROJECT, TODAY } from "@test/project";
import { repoWith, write } from "@test/sandbox";

/** Commits the project with `before`, lays `after` over it, and judges the worktree. */
export async function judge(before, after, options = {}) {
  const repo = repoWith({ ...PROJECT, ...before });
  write(repo, after);
  return reportSchema.parse(await check({ repo, static: true, asOf: TODAY, ...options }));
}
