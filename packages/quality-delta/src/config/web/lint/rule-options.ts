import { shorten } from "@proofmark/core";
import { Computed, isRecord, valueAt } from "../../formats/document";
import { quoteAll } from "../../settings/rules";

const HAS_LIMIT = /(?:^|\/)max-|complexity$|Excessive|^useMax/;
const IS_LIMIT = /^(?:max|code$|threshold$)/;
const EXCUSES = /^(?:allow|ignore|except|exempt|exclude|skip)|Ignore|Exceptions?$/;
const FORBIDS = /no-?restricted-?/i;

/** How a rule's options now let more through, as the end of a sentence; undefined when they do not. */
export function loosening(rule: string, before: readonly unknown[], after: readonly unknown[]): string | undefined {
  if (JSON.stringify(before) === JSON.stringify(after) || [...before, ...after].some(isComputed)) return undefined;
  const [was, is] = [before, after].map((options) => Object.assign({}, ...options.filter(isRecord)));
  if (HAS_LIMIT.test(rule)) {
    const [old, now] = [before, after].map(limitIn);
    if (old !== undefined && now !== undefined && now > old) return `had a limit of ${old}, and now has ${now}`;
  }
  if (FORBIDS.test(rule)) {
    const [old = [], now = []] = [before, after].map(forbiddenIn);
    const lost = old.filter((item) => !now.includes(item));
    return lost.length > 0 && now.length < old.length ? `no longer forbids ${quoteAll(lost)}` : undefined;
  }
  for (const [key, value] of Object.entries(is)) {
    const change = loosenedOption(key, valueAt(was, [key]), value);
    if (change) return change;
  }
  return undefined;
}

function loosenedOption(key: string, before: unknown, after: unknown): string | undefined {
  const name = `\`${shorten(key, 60)}\``;
  if (isComputed(before)) return undefined;
  if (IS_LIMIT.test(key) && typeof before === "number" && typeof after === "number" && after > before) {
    return `had a ${name} of ${before}, and now has ${after}`;
  }
  if (/^(?:check|disallow)/.test(key) && before !== false && after === false) return `now has ${name} off`;
  if (!EXCUSES.test(key)) return undefined;
  if (after === true) return before === true ? undefined : `now has ${name} on`;
  const [was = [], is = []] = [before, after].map((value) => [value].flat().filter((item) => typeof item === "string"));
  const gained = is.filter((item) => !was.includes(item) && item !== "never");
  return gained.length > 0 && is.length > was.length ? `now has ${quoteAll(gained)} in ${name}` : undefined;
}

function limitIn(options: readonly unknown[]): number | undefined {
  const values = options.flatMap((option) =>
    isRecord(option) ? Object.entries(option).flatMap(([key, value]) => (IS_LIMIT.test(key) ? [value] : [])) : [option],
  );
  return values.find((value) => typeof value === "number");
}

function forbiddenIn(options: readonly unknown[]): string[] {
  return options.flatMap((option) => {
    if (!isRecord(option)) return typeof option === "string" ? [option] : [];
    const own = option.name ?? option.selector ?? option.property ?? option.object;
    return forbiddenIn([own ?? [option.paths, option.patterns, option.group]].flat(2));
  });
}

function isComputed(value: unknown): boolean {
  return value instanceof Computed;
}
