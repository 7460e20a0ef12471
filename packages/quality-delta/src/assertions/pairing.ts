import type { Assertion } from "@proofmark/syntax";
import { likeness, Matching } from "../matching";
import { namesIn } from "../words";
import { demandOf, isLive } from "./checks";
import { expectsOtherwise, INERT_BECAUSE, isKept, isVague, loosening, strengthOf } from "./strength";

export type AssertionChange =
  | { what: "removed"; before: Pick<Assertion, "line" | "text"> }
  | { what: "weakened"; before: Pick<Assertion, "line" | "text">; after: Pick<Assertion, "line" | "text">; why: string }
  | { what: "changed"; before: Assertion; after: Assertion };

const CONVERSION =
  /^ \. (to_?(List|Array|TypedArray|Vec|Long|Double|String|Owned|a|s)|as_?(List|Str|Slice|Ref)|clone|copy|stream|iter)( \( \))?$/i;
const SUBJECTS_ALIKE = 0.6;
/** Past this many on both sides, a test was rewritten, and comparing each with each would cost too much. */
const MAX_COMPARED = 300;

/** Sets aside the assertions that still demand the same. What is left was lost, gained or rewritten. */
export function pairUnchanged(before: readonly Assertion[], after: readonly Assertion[]): Matching<Assertion> {
  return new Matching(before.filter(isLive), after)
    .byKey((one) => [demandOf(one), one.inert, ...one.guards].join("\0"))
    .byKey((one) => (isLive(one) ? demandOf(one) : undefined));
}

/** Works out what became of each lost assertion, given those that the same test gained. */
export function explainLosses(
  lost: readonly Assertion[],
  gained: readonly Assertion[],
  kept: readonly Assertion[],
): { changes: AssertionChange[]; unexplained: Assertion[]; spare: Assertion[] } {
  const matching = new Matching(lost, gained)
    .byKey(demandOf)
    .byKey(({ subject, facet, relation, negated }) => [subject, facet, relation, negated].join("\0"))
    .byKey(
      (one) =>
        one.expected && isLive(one) ? [one.facet, one.relation, one.negated, one.expected].join("\0") : undefined,
      (a, b) => !isPartOf(b, a),
    );

  const live = gained.filter(isLive).slice(0, MAX_COMPARED);
  const changes: AssertionChange[] = [];
  const used = new Set<Assertion>();
  matching.before = matching.before.filter((before) => {
    const heirs = heirsOf(before, live, kept.slice(0, MAX_COMPARED));
    for (const heir of heirs ?? []) used.add(heir);
    return !heirs;
  });
  matching.after = matching.after.toSorted((a, b) => (strengthOf(b) ?? 0) - (strengthOf(a) ?? 0));
  matching
    .byKey(({ subject }) => subject || undefined)
    .byKey(({ origin }) => origin || undefined)
    .byKey(
      ({ expected, values, negated }) => (negated || values.every(isCommonplace) ? undefined : expected),
      (a, b) => a.relation === "equal" && b.relation === "partial" && !used.has(b),
    )
    .byScore(
      ({ subject, origin }) => namesIn(`${subject} ${origin}`),
      (a, b) => (used.has(b) ? 0 : subjectScore(a, b)),
    );

  for (const [before, after] of matching.pairs) {
    const change = changeBetween(before, after);
    const isMadeUpFor =
      change?.what === "weakened" &&
      heirsOf(
        before,
        live.filter((one) => one !== after),
        [],
      );
    if (change && !isMadeUpFor) changes.push(change);
  }
  return { changes, unexplained: matching.before, spare: matching.after.filter((one) => !used.has(one)) };
}

function isCommonplace(value: string): boolean {
  return /^(true|false|null|-?\d|"")$/.test(value);
}

/** For an assertion that took another's place and is about something else. */
export function replacementBetween(
  before: Assertion,
  after: Assertion,
  sameSetup: boolean,
): AssertionChange | undefined {
  if (after.inert) return { what: "weakened", before, after, why: INERT_BECAUSE[after.inert] };
  if (losesPosition(before, after)) return { what: "weakened", before, after, why: "it accepts any position" };
  const saysLess = sameSetup && isVague(after) && (strengthOf(before) ?? 0) > 2;
  return saysLess ? { what: "weakened", before, after, why: "it accepts more values" } : undefined;
}

/** `x == want[i]` became "x is somewhere in want". */
function losesPosition(before: Assertion, after: Assertion): boolean {
  const container = after.relation === "one-of" ? after.expected : after.relation === "partial" && after.subject;
  if (!container || before.relation !== "equal" || before.negated) return false;
  return [before.expected, before.subject].some((side) => side.startsWith(`${container} [`));
}

function changeBetween(before: Assertion, after: Assertion): AssertionChange | undefined {
  if (after.inert) return replacementBetween(before, after, true);
  // A part that must equal what the whole did is the same value, now in a wrapper.
  const narrowed =
    isPartOf(after, before) && before.relation === "equal" && !before.negated && before.expected !== after.expected;
  const why = narrowed ? "it checks only a part of the value" : loosening(before, after);
  if (why) return { what: "weakened", before, after, why };
  return isSameSubject(before, after) && expectsOtherwise(before, after)
    ? { what: "changed", before, after }
    : undefined;
}

/** The assertions that demand at least as much between them, after a merge or a split. */
function heirsOf(before: Assertion, gained: readonly Assertion[], kept: readonly Assertion[]): Assertion[] | undefined {
  const strength = strengthOf(before) ?? 0;
  if (before.relation === "throws") {
    // The message may have left for an assertion on the caught error.
    const messages = before.values.filter((value) => /^["/]/.test(value));
    const onError = gained.filter(isAboutError);
    if (
      messages.length > 0 &&
      messages.every((message) =>
        isKept(
          message,
          onError.flatMap(({ values }) => values),
        ),
      )
    )
      return onError;
  }
  const isAbout = (other: Assertion): boolean => isSameSubject(other, before) || isPartOf(other, before);
  if (isVague(before) && before.relation !== "type") {
    const implying = [...gained, ...kept].find(
      (other) => isAbout(other) && (strengthOf(other) ?? 0) > 2 && !other.negated && !contradicts(other, before),
    );
    if (implying) return [implying];
  }

  const merged = gained.find((other) => {
    if (other.negated) return false;
    const pinsItDown =
      other.relation === "equal" && !other.facet && other.wildcards === 0 && isSameSubject(other, before);
    if (pinsItDown && before.relation !== "equal" && strength > 0) return true;
    const isWider = isPartOf(before, other) || (other.subject === before.subject && other.facet !== before.facet);
    if (isWider && other.relation === "equal" && other.facet !== "length" && other.facet !== "call-count") return true;
    if (before.relation === "partial" && other.relation === "partial" && takesIn(other, before)) return true;
    if (other.relation === "throws" && before.relation !== "throws") return isAboutError(before);
    const holdsMore = isWider || other.values.length > before.values.length || other.snapshot;
    const isFirm = (strengthOf(other) ?? 0) >= strength || (isWider && other.relation === "partial");
    return holdsMore && isFirm && other.subject !== before.subject && carries(other.values, before);
  });
  if (merged) return [merged];

  const parts = gained.filter((other) => isAbout(other) && (strengthOf(other) ?? 0) >= Math.min(strength, 3.5));
  const isSplit =
    parts.some((part) => part.subject !== before.subject) &&
    carries(
      parts.flatMap(({ values }) => values),
      before,
    );
  return isSplit ? parts : undefined;
}

/** Both can stand in one test only if they look at different moments. */
function contradicts(other: Assertion, vague: Assertion): boolean {
  if (other.subject !== vague.subject || other.relation !== "equal") return false;
  return vague.negated ? other.expected === vague.expected : /^(null|false|undefined)$/.test(other.expected);
}

/** Whether a longer text that is looked for has another's inside it, written out or filled in. */
function takesIn(longer: Assertion, part: Assertion): boolean {
  if (longer.subject !== part.subject || longer.negated !== part.negated || longer.expected === part.expected)
    return false;
  const isFilledIn = part.values.length === 0 && part.expected !== "" && longer.text.includes(`{${part.expected}}`);
  return isFilledIn || (carries(longer.values, part) && !/\||\.[*+]|\)[?*]/.test(longer.expected));
}

/** The checks in a `catch` block, which an assertion that expects the error replaces. */
function isAboutError({ relation, subject }: Assertion): boolean {
  return (
    relation === "unreached" ||
    /^(str \( )?(e|ex|exc|err|error|exception|expected|thrown|exc_?info|e_?info|cm|ctx)\b/.test(subject)
  );
}

function carries(values: readonly string[], before: Assertion): boolean {
  return before.values.length > 0 && before.values.every((value) => isKept(value, values));
}

/** Whether the first is about a field or an element of the second's subject. */
function isPartOf(part: Assertion, whole: Assertion): boolean {
  return [part.subject, part.origin].some((spelling) => {
    const start = [whole.subject, whole.origin].find((candidate) => candidate !== "" && spelling.startsWith(candidate));
    const path = start === undefined ? "" : spelling.slice(start.length);
    // A conversion, or a call with arguments such as `map`, transforms the value and does not pick from it.
    return /^ (\??\.|\[|\??->|!)/.test(path) && !/^ \??(\.|->) \w+ \( [^)]/.test(path) && !CONVERSION.test(path);
  });
}

function isSameSubject(a: Assertion, b: Assertion): boolean {
  // Two variables may start from the same value, so origins alone decide only when one is written out.
  return a.subject === b.subject || a.subject === b.origin || a.origin === b.subject;
}

function subjectScore(before: Assertion, after: Assertion): number {
  if (isSameSubject(after, before) || isPartOf(after, before)) return 1;
  // A field equal to one value, then the whole among several. Any other check of the whole is more often a new guard.
  if (isPartOf(before, after) && after.relation === "one-of") return 0.9;
  const alike = likeness(namesIn(before.subject), namesIn(after.subject));
  const sameKind = before.relation === after.relation ? 0.1 : 0;
  return alike >= SUBJECTS_ALIKE ? alike + sameKind : 0;
}
