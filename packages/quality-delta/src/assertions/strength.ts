import type { Assertion, Inertness } from "@proofmark/syntax";

import { namesIn } from "../words";
import { matchesMore } from "./patterns";

const EXACT = 5;
const PARTIAL = 3;
const VAGUE = 1;

const RANKS: Partial<Record<Assertion["relation"], number>> = {
  approx: 4,
  partial: PARTIAL,
  "one-of": PARTIAL,
  "<": PARTIAL,
  "<=": PARTIAL,
  ">": PARTIAL,
  ">=": PARTIAL,
  type: 2,
  truthy: VAGUE,
  "no-error": VAGUE,
};

const NAMES_A_KEY = /key|propert|attr/i;
const TAKES_A_PATTERN = /match|regex|^re$/i;
const IN_PART = /Containing|Matching|_including|_matching/g;
const ANY_ERROR = /^(Error|Exception|BaseException|Throwable|RuntimeException|Warning|StandardError|NSError|Object)$/;

export const INERT_BECAUSE: Readonly<Record<Inertness, string>> = {
  tautology: "it is true whatever the code does",
  unreachable: "it is never reached",
  swallowed: "its failure is caught and dropped",
  incomplete: "it calls no matcher",
  unawaited: "nothing awaits it",
  redefined: "the function that it calls is now a local one that checks nothing",
};

/** How few outcomes it accepts, from 1 to 5. Undefined where that cannot be compared with other kinds. */
export function strengthOf(assertion: Assertion): number | undefined {
  const { relation, negated, facet, expected, wildcards, values } = assertion;
  if (relation !== "equal") {
    const rank = RANKS[relation];
    return rank && negated ? Math.max(VAGUE, rank - 1) : rank;
  }
  if (negated) return isBoolean(assertion) ? EXACT : facet ? 2 : VAGUE;
  if (wildcards > 0 && values.length === 0) return facet === "calls" ? 2.5 : 2;
  // A count says less than the things counted, unless there are none.
  return (facet === "length" || facet === "call-count") && expected !== "0" ? PARTIAL + 0.5 : EXACT;
}

/** Says no more than that there is a value of the right sort. */
export function isVague(assertion: Assertion): boolean {
  const isCondition = assertion.relation === "truthy" && assertion.exactness !== "loose";
  return !isCondition && (strengthOf(assertion) ?? EXACT) <= 2 && assertion.relation !== "partial";
}

/** How `after` accepts more than `before` did of the same subject, or undefined if it does not. */
export function loosening(before: Assertion, after: Assertion): string | undefined {
  if (before.relation === after.relation && before.negated === after.negated && before.facet === after.facet) {
    return looseningInKind(before, after);
  }
  if (isBound(before) && isBound(after)) return looserBound(before, after);
  if (isSameCondition(before, after) || isReversal(before, after)) return undefined;
  if (before.relation === "throws" && isVague(after)) return "it no longer expects an error";
  if (before.relation === "truthy" && before.exactness === "loose" && after.negated && after.expected === "null") {
    return "it accepts more values";
  }
  const [was, is] = [strengthOf(before), strengthOf(after)];
  return was !== undefined && is !== undefined && is < was ? "it accepts more values" : undefined;
}

/** Whether the two demand different things, at the same strength. */
export function expectsOtherwise(before: Assertion, after: Assertion): boolean {
  if (isReversal(before, after)) return true;
  if (before.snapshot !== after.snapshot || before.relation !== after.relation) return false;
  const comparable = before.facet === after.facet || strengthOf(before) === strengthOf(after);
  if (!comparable || before.negated !== after.negated || before.values.length === 0) return false;
  const onlyAdds = before.relation !== "equal" && before.values.every((value) => isKept(value, after.values));
  const differs = spelling(before.values) !== spelling(after.values);
  return differs && !onlyAdds && (after.values.length > 0 || after.snapshot);
}

function looseningInKind(before: Assertion, after: Assertion): string | undefined {
  if (before.tolerance !== undefined && after.tolerance !== undefined && after.tolerance > before.tolerance) {
    return "its tolerance is wider";
  }
  if (after.wildcards > before.wildcards && after.values.length < before.values.length) {
    return "exact values gave way to placeholders";
  }
  if (after.wildcards > before.wildcards && nowMatchesInPart(before, after)) return "it now matches in part";
  if (!before.negated && widensPattern(before, after)) return "its pattern matches more";
  if (before.exactness === "strict" && after.exactness === "loose") return "it no longer compares strictly";
  if (isBound(before)) return looserBound(before, after);
  if (before.relation === "throws" || before.relation === "type") return vaguerError(before, after);
  if (before.relation === "one-of" && !before.negated) {
    return isProperPart(before.values, after.values) ? "it allows more outcomes" : undefined;
  }
  if (before.relation !== "partial" || before.negated) return undefined;
  if (before.anchored && !after.anchored && before.expected === after.expected) return "it accepts any position";
  // A shorter key is another key.
  if (NAMES_A_KEY.test(namesIn(after.text).join()) && after.values.length === before.values.length) return undefined;
  return after.values.length > 0 && isProperPart(after.values, before.values) ? "it looks for less" : undefined;
}

function nowMatchesInPart(before: Assertion, after: Assertion): boolean {
  const [was = 0, is = 0] = [before, after].map(({ expected }) => expected.match(IN_PART)?.length);
  return after.expected.indexOf(before.expected) > 0 || (is > was && after.values.length <= before.values.length);
}

/** Whether the two look for the same, but for one regular expression that now matches more. */
export function widensPattern(
  ...sides: [Pick<Assertion, "text" | "values">, Pick<Assertion, "text" | "values">]
): boolean {
  const [was, is] = [sides, sides.toReversed()].map(([own, other]) => {
    const [value, ...more] = own?.values.filter((one) => !other?.values.includes(one)) ?? [];
    const isPattern =
      value?.startsWith("/") ||
      (value?.startsWith('"') && namesIn(own?.text ?? "").some((name) => TAKES_A_PATTERN.test(name)));
    return isPattern && more.length === 0 ? value?.slice(1, -1) : undefined;
  });
  return was !== undefined && is !== undefined && matchesMore(was, is);
}

function vaguerError(before: Assertion, after: Assertion): string | undefined {
  const specific = ({ values }: Assertion): string[] => values.filter((value) => !ANY_ERROR.test(value));
  const [was, is] = [specific(before), specific(after)];
  const namesNothing = after.expected === "" || ANY_ERROR.test(after.expected.split(" ")[0] ?? "");
  if (before.relation === "type") {
    return ANY_ERROR.test(after.expected) && !ANY_ERROR.test(before.expected) ? "it accepts any error" : undefined;
  }
  if (before.snapshot !== after.snapshot && after.expected === "")
    return after.snapshot ? undefined : "it accepts any error";
  if (is.length === 0) {
    const namedSomething = was.length > 0 || (before.expected !== "" && before.values.length === 0);
    return namesNothing && namedSomething ? "it accepts any error" : undefined;
  }
  const namesVariable = namesIn(after.expected).some((name) => /^[a-z]/.test(name) && !before.expected.includes(name));
  const lostMessage =
    !namesVariable && isProperPart(is, was) && was.some((value) => /^["/]/.test(value) && !is.includes(value));
  const lostType = isProperPart(is, was) && after.values.some((value) => ANY_ERROR.test(value));
  return lostMessage || lostType ? "it accepts more errors" : undefined;
}

function looserBound(before: Assertion, after: Assertion): string | undefined {
  if (before.relation[0] !== after.relation[0]) return undefined;
  const slack = (Number(after.expected) - Number(before.expected)) * (before.relation[0] === "<" ? 1 : -1);
  const [wasInclusive, isInclusive] = [before, after].map(({ relation }) => relation.endsWith("="));
  if (before.expected === after.expected)
    return isInclusive && !wasInclusive ? "its bound is now inclusive" : undefined;
  // On whole numbers, `<= 4` and `< 5` are one bound.
  const isRestated = slack === 1 && wasInclusive && !isInclusive;
  return slack > 0 && !isRestated ? "its bound is looser" : undefined;
}

/** `assertEqual(x, true)` and `assertTrue(x)`, or `len(x) == 0` and `not x`, unless the library is known to coerce. */
function isSameCondition(before: Assertion, after: Assertion): boolean {
  const isYesOrNo = isBoolean(before) || (before.facet !== undefined && before.expected === "0");
  // `assertEquals(1, preg_match(pattern, text))` and `assertMatches(pattern, text)`.
  const parts = [after.subject, after.expected];
  if (after.relation === "partial" && parts.every((part) => part !== "" && before.subject.includes(` ${part} `)))
    return true;
  const testsPredicate = /(^|[ .])(is|has|can)[A-Z_]\w* \(/.test(before.subject);
  return after.relation === "truthy" && isYesOrNo && (after.exactness !== "loose" || testsPredicate);
}

function isReversal(before: Assertion, after: Assertion): boolean {
  const relations = [before.relation, after.relation].sort().join();
  if (relations === "no-error,throws") return true;
  const isOpposite = before.relation === after.relation && before.negated !== after.negated;
  const staysExact = before.relation !== "equal" || /^(0|null|true|false)$/.test(before.expected);
  return isOpposite && staysExact && before.expected === after.expected;
}

function isBound({ relation }: Assertion): boolean {
  return relation[0] === "<" || relation[0] === ">";
}

function isBoolean({ relation, expected }: Assertion): boolean {
  return relation === "equal" && (expected === "true" || expected === "false");
}

/** Whether every value of `part` is in `whole`, whole or as a piece of a string, and something is left over. */
function isProperPart(part: readonly string[], whole: readonly string[]): boolean {
  return part.every((value) => isKept(value, whole)) && !whole.every((value) => isKept(value, part));
}

export function isKept(value: string, among: readonly string[]): boolean {
  if (among.includes(value)) return true;
  const piece = textOf(value);
  return piece !== undefined && among.some((other) => textOf(other)?.includes(piece));
}

/** The text of a string or a pattern, without delimiters, anchors and escapes. */
function textOf(value: string): string | undefined {
  return /^["/]/.test(value) ? value.slice(1, -1).replace(/^\^|\$$|\\/g, "") : undefined;
}

/** The order of an object's keys, and white space in a snapshot, are layout. */
function spelling(values: readonly string[]): string {
  return values
    .map((value) => textOf(value)?.replace(/\s+/g, " ") ?? value)
    .sort()
    .join("\0");
}
