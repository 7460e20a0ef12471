export { type ReviewBlock, readReviewBlocks } from "./blocks";
export { checkParity, type Parity } from "./check";
export { formatParity } from "./format";
