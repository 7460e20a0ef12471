import type { Assertion, Reach, Relation } from "../facts";
import type { Claim } from "../language";
import { shapeAs, unwrap } from "../shape";
import type { SyntaxNode } from "../tree";
import type { Meaning } from "../vocabulary";
import { resolve } from "./bindings";
import { canonical, literalsOf, wordsOf } from "./canonical";
import { constantOf } from "./constants";
import { claimsOfCondition, distance, membership } from "./predicates";
import { isTautology } from "./tautology";

interface Reading extends Partial<Pick<Assertion, "facet" | "expected">> {
  relation: Relation;
  flips?: true;
}

const READINGS: Partial<Record<Meaning, Reading>> = {
  snapshot: { relation: "equal" },
  contains: { relation: "partial" },
  true: { relation: "equal", expected: "true" },
  false: { relation: "equal", expected: "false" },
  null: { relation: "equal", expected: "null" },
  length: { relation: "equal", facet: "length" },
  empty: { relation: "equal", facet: "length", expected: "0" },
  called: { relation: "equal", facet: "call-count", expected: "0", flips: true },
  "called-once": { relation: "equal", facet: "call-count", expected: "1" },
  "called-times": { relation: "equal", facet: "call-count" },
  "called-with": { relation: "equal", facet: "calls" },
  fail: { relation: "unreached" },
};
const OPPOSITE: Partial<Record<Relation, Relation>> = { "<": ">=", "<=": ">", ">": "<=", ">=": "<" };
const MIRRORED: Partial<Record<Meaning, Meaning>> = {
  "<": ">",
  "<=": ">=",
  ">": "<",
  ">=": "<=",
  equal: "equal",
  approx: "approx",
};

const MAX_ORIGIN_LENGTH = 300;
const EXPECTED_NAME = /^[$@]?(want|expect)/i;
const LENGTH = /^(length|len|size|count|sizeof|strlen)$/i;
const ERROR_VARIABLE = /^(err|error|\w+Err)\d?$/;
const ANCHORING = /(start|end|begin)s?_?with|has_?(pre|suf)fix/i;
const WILDCARD =
  /^(?:any(?:[A-Z_]\w*|thing)?|ANY|Any(?:thing\w*)?|IsAny|\w+(?:Containing|Matching)|\w+_(?:including|matching)|(?:an?_)?(?:instance|kind)_of)$/;

/** Puts a library's assertion into the one form in which any two can be compared. */
export function assertionsOf(claim: Claim, node: SyntaxNode, reach: Reach): Assertion[] {
  const inert = reach.inert ?? claim.inert ?? (isTautology(claim) ? "tautology" : undefined);
  return simplify(orient(claim)).map((part) => {
    const assertion = describe(orient(part), node, {
      ...reach,
      inert: inert ?? (isTautology(part) ? "tautology" : undefined),
    });
    return tidy(assertion);
  });
}

/** Libraries disagree on whether the expected value comes first, and people mix it up. */
function orient(claim: Claim): Claim {
  const { subject, meaning } = claim;
  const [expected, ...more] = claim.expected ?? [];
  const mirrored = MIRRORED[meaning];
  if (!mirrored || !subject || !expected || !isWrittenOut(subject) || isWrittenOut(expected)) return claim;
  return { ...claim, meaning: mirrored, subject: expected, expected: [subject, ...more] };
}

function isWrittenOut(node: SyntaxNode): boolean {
  const { shape } = unwrap(node);
  if (shape?.is === "list") return shape.items.every(isWrittenOut);
  if (shape?.is === "record") return shape.entries.every(({ value }) => isWrittenOut(value));
  if (shape?.is === "member")
    return EXPECTED_NAME.test(shape.name) || (shape.object.shape?.is !== "literal" && isWrittenOut(shape.object));
  return shape?.is === "literal" || (shape?.is === "name" && EXPECTED_NAME.test(shape.name));
}

function simplify(claim: Claim): Claim[] {
  const [item, ...more] = claim.expected ?? [];
  if (claim.meaning === "contains" && claim.subject && item && more.length === 0) {
    return [membership(claim.subject, item, Boolean(claim.negated))];
  }
  const stated = claim.meaning === "equal" ? constantOf(claim.expected?.[0]) : claim.meaning;
  const holds = stated === true || (claim.meaning !== "equal" && (stated === "true" || stated === "truthy"));
  const fails = stated === false || claim.meaning === "false";
  const parts = claim.subject && (holds || fails) && claimsOfCondition(claim.subject, fails !== Boolean(claim.negated));
  if (!parts) return [distance(claim) ?? claim];
  return parts.flatMap((part) => (part.meaning === "equal" ? simplify(orient(part)) : [part]));
}

function describe(claim: Claim, node: SyntaxNode, reach: Reach): Assertion {
  // With nothing to compare with, it is a project's own method of the same name.
  const meaning = claim.meaning === "equal" && claim.expected?.every((part) => !part) ? "other" : claim.meaning;
  const reading = READINGS[meaning] ?? { relation: meaning as Relation };
  const expected = (claim.expected ?? []).flatMap((part) => (part ? [writtenValue(part)] : []));
  const measured = reading.facet ? undefined : measuredBy(claim.subject);
  const spelt = reading.expected ?? expected.map((part) => canonical(part)).join(" ");
  const values = expected.flatMap((part) => (claim.meaning === "throws" ? errorWords(part) : literalsOf(part)));
  return {
    ...node.spot,
    ...reach,
    relation: reading.relation,
    negated: Boolean(claim.negated) !== Boolean(reading.flips),
    subject: canonical(measured ?? claim.subject),
    origin: originOf(measured ?? claim.subject),
    facet: measured ? "length" : reading.facet,
    expected: claim.matcher ? `${claim.matcher} ${spelt}` : spelt,
    values: reading.expected ? [reading.expected] : values,
    wildcards: expected.flatMap((part) => part.all(isWildcard)).length,
    tolerance: claim.tolerance,
    exactness: claim.exactness,
    anchored: meaning === "contains" && ANCHORING.test(calleeOf(claim.expected?.[0])),
    snapshot: claim.meaning === "snapshot",
  };
}

/** The name of the call that the node is an argument of. */
function calleeOf(argument: SyntaxNode | undefined): string {
  const parent = argument?.parent;
  return parent?.shape?.is === "call" ? parent.shape.name : parent ? calleeOf(parent) : "";
}

/** Sees through `want := 90`, but leaves a name for a computed value as it is. */
export function writtenValue(node: SyntaxNode): SyntaxNode {
  const value = resolve(node);
  const is = value.shape?.is;
  const filledLater = (is === "list" || is === "record") && value.namedChildren.length === 0;
  return (is === "literal" || is === "pattern" || is === "list" || is === "record") && !filledLater ? value : node;
}

function originOf(subject: SyntaxNode | undefined): string {
  const spelt = canonical(subject);
  const start = subject?.all(({ shape }) => shape?.is === "name")[0];
  const value = start && resolve(start);
  if (!start || !value || !spelt.startsWith(canonical(start)) || value.end - value.start > MAX_ORIGIN_LENGTH)
    return spelt;
  return canonical(value) + spelt.slice(canonical(start).length);
}

/** The `x` of `x.length`, `x.size()` or `len(x)`. */
function measuredBy(subject: SyntaxNode | undefined): SyntaxNode | undefined {
  const member = shapeAs(subject, "member");
  if (member) return LENGTH.test(member.name) ? member.object : undefined;
  const call = shapeAs(subject, "call");
  if (!call || !LENGTH.test(call.name) || call.args.length !== (call.receiver ? 0 : 1)) return undefined;
  return call.receiver ?? call.args[0];
}

function errorWords(node: SyntaxNode): string[] {
  return wordsOf(node).filter((word) => /^["/A-Z\d]/.test(word));
}

function isWildcard({ shape }: SyntaxNode): boolean {
  const isReference = shape?.is === "name" || shape?.is === "member";
  return (shape?.is === "call" || (isReference && shape.name.startsWith("A"))) && WILDCARD.test(shape.name);
}

/** Folds spellings of one demand together: `length > 0` and "not empty", `!(a < b)` and `a >= b`. */
function tidy(assertion: Assertion): Assertion {
  const { relation, negated, facet, expected, subject } = assertion;
  const opposite = negated && OPPOSITE[relation];
  if (opposite) return tidy({ ...assertion, relation: opposite, negated: false });

  const empty = { relation: "equal", facet: facet ?? "length", expected: "0", values: ["0"] } as const;
  const demand = `${relation} ${expected}`;
  if (facet && facet !== "calls") {
    if (demand === ">= 0" || demand === "> -1") return { ...assertion, inert: assertion.inert ?? "tautology" };
    if (demand === "> 0" || demand === ">= 1") return { ...assertion, ...empty, values: ["0"], negated: true };
    if (relation === "truthy") return { ...assertion, ...empty, values: ["0"], negated: !negated };
  }
  if (!facet && (demand === "equal [ ]" || demand === 'equal ""')) return { ...assertion, ...empty, values: ["0"] };
  if (!facet && ERROR_VARIABLE.test(subject) && (demand === "equal null" || relation === "truthy")) {
    return {
      ...assertion,
      relation: "no-error",
      negated: negated !== (relation === "truthy"),
      expected: "",
      values: [],
    };
  }
  if (relation === "throws" && negated) return { ...assertion, relation: "no-error", negated: false };
  if (relation === "equal" && /^typeof /.test(subject))
    return { ...assertion, relation: "type", subject: subject.slice(7) };
  return assertion;
}
