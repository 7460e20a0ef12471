export { compareQuality, type QualityDelta } from "./compare";
