import type { Condition } from "../facts";
import { shapeAs } from "../shape";
import type { SyntaxNode } from "../tree";
import { resolveConstant } from "./bindings";
import { canonical } from "./canonical";
import { constantOf } from "./constants";

const MAX_ALTERNATIVES = 16;
const MAX_DEPTH = 8;

export const ALWAYS: Condition = [[]];

/** Spells out a condition, so that a wider one can be told from a narrower one. */
export function conditionOf(node: SyntaxNode | string | Condition, negated = false, depth = 0): Condition {
  if (Array.isArray(node)) return negated ? opposite(node) : node;
  if (typeof node === "string") return [[term(node, negated)]];
  const constant = constantOf(node);
  if (constant !== undefined) return Boolean(constant) === negated ? [] : ALWAYS;

  const resolved = resolveConstant(node);
  const { shape } = resolved;
  if (depth < MAX_DEPTH && shape?.is === "not") return conditionOf(shape.operand, !negated, depth + 1);
  if (depth < MAX_DEPTH && shape?.is === "binary") {
    const { operator, left, right } = shape;
    if (operator === "&&" || operator === "||") {
      const join = (operator === "&&") === negated ? either : both;
      return join(conditionOf(left, negated, depth + 1), conditionOf(right, negated, depth + 1));
    }
    if (operator === "==" || operator === "!=") return comparison(left, [right], negated !== (operator === "!="));
    const options = shapeAs(right, "list")?.items;
    if (options && (operator === "in" || operator === "!in")) {
      return comparison(left, options, negated !== (operator === "!in"));
    }
  }
  const among = shape?.is === "call" && /^(includes?|contains)\??$/i.test(shape.name) ? shape : undefined;
  const options = shapeAs(among?.receiver, "list")?.items;
  if (options && among?.args[0]) return comparison(among.args[0], options, negated);
  return [[term(canonical(resolved), negated)]];
}

export function both(a: Condition, b: Condition): Condition {
  return a
    .flatMap((left) => b.map((right) => [...new Set([...left, ...right])]))
    .filter((terms) => !terms.some((one) => terms.includes(`!${one}`)))
    .slice(0, MAX_ALTERNATIVES);
}

export function isAlways(condition: Condition): boolean {
  return condition.some((terms) => terms.length === 0);
}

export function either(a: Condition, b: Condition): Condition {
  const alternatives = [...a, ...b];
  const singles = new Set(alternatives.flatMap((terms) => (terms.length === 1 ? terms : [])));
  const exhaustive = isAlways(alternatives) || [...singles].some((one) => singles.has(`!${one}`));
  return exhaustive ? ALWAYS : alternatives.slice(0, MAX_ALTERNATIVES);
}

function opposite(condition: Condition): Condition {
  const flipped = condition.map((terms) => terms.map((one) => [one.startsWith("!") ? one.slice(1) : `!${one}`]));
  return flipped.reduce(both, ALWAYS);
}

function comparison(left: SyntaxNode, options: readonly SyntaxNode[], negated: boolean): Condition {
  const terms = options.map((option) => term(`${canonical(left)} == ${canonical(option)}`, negated));
  return negated ? [terms] : terms.map((one) => [one]);
}

function term(text: string, negated: boolean): string {
  return negated ? `!${text}` : text;
}
