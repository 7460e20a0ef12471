import type { ReviewerRequest } from "@proofmark/core";

/** Which of a host's two web tools the request allows. */
export function webTools({ mayFetch }: ReviewerRequest, host: { fetch: string; search: string }): string[] {
  if (!mayFetch) return [];
  return mayFetch === "pages" ? [host.fetch] : [host.fetch, host.search];
}
