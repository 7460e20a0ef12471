import { groupBy, shorten } from "@proofmark/core";
import { pathOf } from "@proofmark/diff-census";
import { SUPPRESSION_SCOPES, type Suppression, type SuppressionKind } from "@proofmark/syntax";
import { indexByWords, likeness, Matching } from "../matching";
import { memoize, perObject } from "../memo";
import type { Version } from "../versions";
import { at, code, type Observation, type Signal } from "./signal";

/** One rule that one suppression silences. */
interface Silence {
  version: Version;
  suppression: Suppression;
  /** Empty for all rules. */
  rule: string;
}

const ANCHORS_ALIKE = 0.5;
const NEARBY_LINES = 3;
const MAX_COMPARED = 100;

const HELP: Readonly<Record<SuppressionKind, string>> = {
  "lint-suppression": "fix what the linter reports, or name the one rule and say why it does not apply",
  "type-escape": "give the value its real type, or check it at run time",
  "coverage-ignored": "test the code, or say beside the comment why no test can reach it",
};

/** `lint-suppression`, `type-escape` and `coverage-ignored`. Debt that moved, was reworded or narrowed is not new. */
export const suppressionSignals: Signal = ({ versions }) => {
  const matching = new Matching(versions.base.flatMap(silences), versions.head.flatMap(silences))
    .byKey((one) => key(one, fileOf(one), one.suppression.container, anchorOf(one)))
    .byKey((one) => key(one, fileOf(one), anchorOf(one)))
    .byKey((one) => key(one, anchorOf(one)))
    .byScore((one) => [`\0${fileOf(one)}`, ...anchorWords(one)].map((word) => key(one, word)), editedLikeness)
    .byKey(
      (one) => key(one, fileOf(one), one.suppression.container),
      (a, b) => a.suppression.container !== "" || isNear(a, b),
    );

  const lifted = groupBy(matching.before, (one) => `${fileOf(one)}\0${one.suppression.kind}`);
  const liftedNear = memoize((group: string) => likelyForebears(lifted.get(group) ?? []));
  const fresh = matching.after.filter(
    (one) => !liftedNear(`${fileOf(one)}\0${one.suppression.kind}`)(one).some((old) => isNarrowedTo(old, one)),
  );
  const freshLines = new Set(fresh.map(placeOf));
  const standing = matching.pairs.filter(([, after]) => !freshLines.has(placeOf(after)));
  return [
    ...[...groupBy(fresh, placeOf).values()].flatMap(observe),
    ...[...groupBy(standing, ([, after]) => placeOf(after)).values()].flatMap((pairs) => {
      const [before] = pairs[0] ?? [];
      const place = before && { standing: { path: before.version.path, line: before.suppression.line } };
      return observe(pairs.map(([, after]) => after)).map((observation) => ({ ...observation, ...place }));
    }),
  ];
};

function silences(version: Version): Silence[] {
  return version.facts.suppressions.flatMap((suppression) =>
    (suppression.rules.length > 0 ? suppression.rules : [""]).map((rule) => ({ version, suppression, rule })),
  );
}

function key({ suppression: { kind, family, scope }, rule }: Silence, ...more: string[]): string {
  return [kind, family, scope, rule, ...more].join("\0");
}

function fileOf({ version }: Silence): string {
  return pathOf(version.file);
}

function placeOf({ version, suppression }: Silence): string {
  return `${version.path}\0${suppression.line}\0${suppression.kind}`;
}

/** One for a whole file is not about the line that happens to follow it. */
function anchorOf({ suppression }: Silence): string {
  return suppression.scope === "file" ? "" : suppression.anchor;
}

const anchorWords = perObject(
  ({ suppression }: Silence) =>
    new Set(suppression.anchor.split(" ").filter((word) => !/^(as|any|const|let|return)$/.test(word))),
);

function editedLikeness(before: Silence, after: Silence): number {
  const alike = likeness(anchorWords(before), anchorWords(after));
  return alike >= ANCHORS_ALIKE ? alike + Number(fileOf(before) === fileOf(after)) : 0;
}

function isNear(before: Silence, after: Silence): boolean {
  const shares = likeness(anchorWords(before), anchorWords(after)) > 0;
  return shares || Math.abs(before.suppression.line - after.suppression.line) <= NEARBY_LINES;
}

/** Among very many: one for each scope that covers the rule, one for a whole file, and those on lines like the new one's. */
function likelyForebears(lifted: readonly Silence[]): (fresh: Silence) => readonly Silence[] {
  if (lifted.length <= MAX_COMPARED) return () => lifted;
  const byScope = new Map(lifted.map((old) => [`${old.suppression.scope} ${old.rule}`, old]));
  const byAnchor = new Map(lifted.map((old) => [old.suppression.anchor, old]));
  const wholeFile = lifted.filter(({ suppression }) => suppression.scope === "file").slice(0, MAX_COMPARED);
  const search = indexByWords(lifted, anchorWords);
  return (fresh) => [
    ...SUPPRESSION_SCOPES.flatMap((scope) => ["", fresh.rule].flatMap((rule) => byScope.get(`${scope} ${rule}`) ?? [])),
    ...[byAnchor.get(fresh.suppression.anchor) ?? []].flat(),
    ...wholeFile,
    ...search(anchorWords(fresh)),
  ];
}

/** Whether a suppression that went already covered the new one, or is the same in another tool's words. */
function isNarrowedTo(old: Silence, fresh: Silence): boolean {
  const [was, is] = [old.suppression, fresh.suppression];
  const reach = SUPPRESSION_SCOPES.indexOf(was.scope) - SUPPRESSION_SCOPES.indexOf(is.scope);
  const coversRule = old.rule === "" || old.rule === fresh.rule;
  if (reach !== 0) return reach > 0 && coversRule;
  const samePlace = was.scope === "file" || likeness(anchorWords(old), anchorWords(fresh)) >= ANCHORS_ALIKE;
  const isRenamed = fresh.rule !== "" && (was.family !== is.family || is.rules.length <= was.rules.length);
  return (
    samePlace && (was.family === is.family ? coversRule || isRenamed : was.kind === "lint-suppression" && isRenamed)
  );
}

function observe(group: readonly Silence[]): Observation[] {
  const [first] = group;
  if (!first) return [];
  const { version, suppression } = first;
  const rules = [...new Set(group.map(({ rule }) => rule))];
  const isMild =
    group.every((one) => one.suppression.mild) || (version.role === "test" && suppression.scope === "line");
  return [
    {
      kind: suppression.kind,
      severity: isMild ? "suggestion" : "important",
      ...at(version, suppression.line),
      subject: `${suppression.container}\0${anchorOf(first)}`,
      value: [suppression.family, suppression.scope, ...rules].join(" "),
      message: describe(suppression, rules.filter(Boolean)),
      help: HELP[suppression.kind],
    },
  ];
}

function describe(suppression: Suppression, rules: readonly string[]): string {
  const where = { line: "here", region: "for this stretch of code", file: "from here on" }[suppression.scope];
  if (suppression.kind === "coverage-ignored") return `coverage is not counted ${where}`;
  if (suppression.kind === "type-escape") return `${code(suppression)} turns type checking off ${where}`;
  return `${rules.length === 0 ? "every lint rule" : shorten(rules.join(", "), 120)} is switched off ${where}`;
}
