export { compareQuality, type QualityDelta, type QualityOptions } from "./compare";
