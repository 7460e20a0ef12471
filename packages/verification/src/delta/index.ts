export { type MeasureOptions, measureDelta } from "./measure";
export type { Difference, Measurement } from "./result";
