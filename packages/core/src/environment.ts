import type { Environment } from "./process/executable";

/** In CI, nothing that an earlier local run left behind is trusted. */
export function isCi(env: Environment = process.env): boolean {
  return /^(true|1)$/i.test(env.CI ?? "");
}
