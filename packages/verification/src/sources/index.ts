export { sameSource } from "./address";
export { classifySource, type ExtraSources, type SourceClass } from "./classify";
export { describeSources } from "./describe";
export { ADR_FOLDERS } from "./folders";
export { regulatorFault } from "./regulator";
