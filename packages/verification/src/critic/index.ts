export type { Seat } from "./ask";
export { openDocument } from "./document";
export { type Entry, historyOf } from "./history";
export { type LoopInput, type LoopPorts, type LoopResult, runLoop, situationOf } from "./loop";
export { criticPrompt } from "./prompt";
export { type Bench, invalidates } from "./round";
export type { Artifact } from "./task";
