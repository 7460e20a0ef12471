import type { Claim, Site, SkipMark } from "../../language";
import { canonical } from "../../model/canonical";
import { numberOf } from "../../model/constants";
import { chainOf, type Link, shapeAs, stringOf } from "../../shape";
import { SyntaxNode } from "../../tree";
import { takesExpected, vocabulary } from "../../vocabulary";
import { casesIn } from "./phpunit";

const MATCHERS = vocabulary({
  equal: "toBe toEqual toEqualCanonicalizing",
  snapshot: "toMatchSnapshot",
  approx: "toEqualWithDelta",
  contains: `toContain toContainEqual toMatch toMatchArray toMatchObject toStartWith toEndWith toHaveKey toHaveKeys
    toHaveProperty toHaveProperties`,
  "one-of": "toBeIn toBeBetween",
  "<": "toBeLessThan",
  "<=": "toBeLessThanOrEqual",
  ">": "toBeGreaterThan",
  ">=": "toBeGreaterThanOrEqual",
  type: `toBeInstanceOf toBeArray toBeList toBeBool toBeCallable toBeFloat toBeInt toBeIterable toBeNumeric toBeObject
    toBeScalar toBeString`,
  truthy: "toBeTruthy",
  "!truthy": "toBeFalsy",
  true: "toBeTrue",
  false: "toBeFalse",
  null: "toBeNull",
  length: "toHaveCount toHaveLength",
  empty: "toBeEmpty",
  throws: "toThrow",
});
const TAKES_SEVERAL = /^to(Contain|ContainEqual|HaveKey|HaveProperty|BeBetween|Throw)$/;
const EXACTNESS: Readonly<Record<string, Claim["exactness"]>> = {
  toBe: "strict",
  toEqual: "loose",
  toBeTruthy: "loose",
  toBeFalsy: "loose",
};

export function pestSite(node: SyntaxNode): Site | undefined {
  if (node.shape?.is !== "call" || node.parent?.type !== "expression_statement") return undefined;
  const [first, ...modifiers] = chainOf(node);
  if (!first?.args || first.node.type !== "function_call_expression") return undefined;
  const body = first.args.map((arg) => shapeAs(arg, "function")?.body).find(Boolean);
  const skips = modifiers.flatMap(skipIn);
  if (/^(before|after)(Each|All)$/.test(first.name)) return { kind: "hook", name: first.name, body, skips };
  const [title] = first.args;
  if (!title || !/^(it|test|describe|todo|arch)$/.test(first.name)) return undefined;

  if (!body && modifiers.length === 0) skips.push({ node, effect: "todo" });
  const tables = modifiers.filter(({ name }) => name === "with").map(({ args }) => datasetOf(args?.[0]));
  return {
    kind: first.name === "describe" ? "suite" : "test",
    name: stringOf(title) ?? canonical(title),
    body: body ?? stepsOf(node, modifiers),
    skips,
    focus: modifiers.find(({ name }) => name === "only")?.node.child("name"),
    rows: tables.length > 0 && tables.every((rows) => rows !== undefined) ? tables.flat() : undefined,
    claims: [...modifiers.flatMap(thrownIn), ...claimsIn(modifiers).map((claim) => ({ ...claim, node }))],
  };
}

export function pestClaims(node: SyntaxNode): Claim[] | undefined {
  const links = chainOf(node);
  const [first] = links;
  if (first?.name !== "expect" || !first.args?.length) return undefined;
  if (links.length > 1) {
    const claims = claimsIn(links);
    return claims.length > 0 ? claims : undefined;
  }
  const isDropped = node.parent?.type === "expression_statement";
  return isDropped ? [{ meaning: "other", subject: first.args[0], inert: "incomplete" }] : undefined;
}

/** A higher-order test has no closure: the steps of its chain are what runs. */
function stepsOf(test: SyntaxNode, modifiers: readonly Link[]): SyntaxNode | undefined {
  const parts = modifiers.flatMap(({ node }) => node.namedChildren.slice(1));
  const [first] = parts;
  if (!first) return undefined;
  const steps = new SyntaxNode(test.file, test, "steps", undefined, true, first.start, test.end);
  for (const part of parts) steps.adopt(part);
  return steps;
}

function skipIn({ name, args = [], node: call }: Link): SkipMark[] {
  const node = call.child("name") ?? call;
  if (name === "todo") return [{ node, effect: "todo" }];
  if (name === "fails") return [{ node, effect: "expected-failure" }];
  if (/^(skip|only)(On[A-Z]|Locally)/.test(name)) return [{ node, effect: "skip", when: name }];
  if (name !== "skip") return [];
  const [first] = args;
  const isReason = !first || first.type.endsWith("string");
  return [{ node, effect: "skip", when: isReason ? undefined : (shapeAs(first, "function")?.body ?? first) }];
}

function thrownIn({ name, args, node: call }: Link): NonNullable<Site["claims"]> {
  const node = call.child("name") ?? call;
  return /^throws(If|Unless)?$/.test(name) ? [{ meaning: "throws", expected: args, node }] : [];
}

function datasetOf(given: SyntaxNode | undefined): SyntaxNode[] | undefined {
  const name = stringOf(given);
  const declared = given?.file.root.children
    .map((statement) => shapeAs(statement.children[0], "call"))
    .find((call) => name !== undefined && call?.name === "dataset" && stringOf(call.args[0]) === name);
  const table = declared?.args[1] ?? given;
  return casesIn(shapeAs(table, "function")?.body ?? table);
}

/** `expect($a)->toBe(1)->and($b)->not->toBeNull()`. */
function claimsIn(links: readonly Link[]): Claim[] {
  const claims: Claim[] = [];
  let subject: SyntaxNode | undefined;
  let negated = false;
  for (const link of links) {
    if (link.name === "expect" || link.name === "and") subject = link.args?.[0];
    else if (link.name === "not") negated = !negated;
    else if (subject && link.args && /^to[A-Z]/.test(link.name)) {
      claims.push(matcher(link, subject, negated));
      negated = false;
    } else if (subject && !link.args && link.name !== "each") subject = link.node.child("name");
  }
  return claims;
}

function matcher({ name, args = [] }: Link, subject: SyntaxNode, negated: boolean): Claim {
  const word = MATCHERS(name);
  if (!word) return { meaning: "other", matcher: name, negated, subject, expected: args };
  return {
    meaning: word.meaning,
    negated: word.negated !== negated,
    subject,
    expected: takesExpected(word.meaning) ? args.slice(0, TAKES_SEVERAL.test(name) ? undefined : 1) : [],
    tolerance: word.meaning === "approx" ? numberOf(args[1]) : undefined,
    exactness: negated ? undefined : EXACTNESS[name],
  };
}
