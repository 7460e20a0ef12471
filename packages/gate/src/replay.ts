export { formatReplayHtml, type ReplayPageOptions } from "./format/html/page";
export { mergeReplay } from "./replay/merge";
export { type ReplayOptions, replay } from "./replay/run";
export type { Shard } from "./replay/shard";
