import { isRecord } from "../../formats/document";
import { itemsOf } from "./values";

export type Variant = Record<string, unknown>;

const MAX_VARIANTS = 256;
/** Keys that say how a variant is treated, and not which one it is. */
const TREATMENT = /experimental|allow|fail|optional|continue|unstable|required/i;

/** Every combination of the axes' values. */
export function productOf(axes: Record<string, unknown>): Variant[] {
  const variants = Object.entries(axes).reduce<Variant[]>(
    (partial, [key, values]) =>
      partial
        .flatMap((variant) => itemsOf(values).map((value) => ({ ...variant, [key]: value })))
        .slice(0, MAX_VARIANTS),
    [{}],
  );
  return Object.keys(axes).length > 0 ? variants : [];
}

/** Whether the variant has every value of `pattern`. */
export function fits(variant: Variant, pattern: Variant): boolean {
  return Object.entries(pattern).every(([key, value]) => spelled(variant[key]) === spelled(value));
}

export function variantName(variant: Variant): string {
  return Object.entries(variant)
    .filter(([key]) => !TREATMENT.test(key))
    .map(([key, value]) => `${key}: ${spelled(value)}`)
    .sort()
    .join(", ");
}

function spelled(value: unknown): string {
  return isRecord(value)
    ? variantName(value)
    : itemsOf(value)
        .map((item) => (isRecord(item) ? variantName(item) : String(item)))
        .join(" ");
}
