import type { Environment } from "@proofmark/core";

/** In CI, nothing that an earlier local run left behind is trusted. Some services put their own name in `CI`. */
export function isCi(env: Environment = process.env): boolean {
  return [env.CI, env.GITHUB_ACTIONS, env.GITLAB_CI].some((value) => !/^(|false|0|no|off)$/i.test(value?.trim() ?? ""));
}
