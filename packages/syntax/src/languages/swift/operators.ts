import type { SyntaxNode } from "../../tree";
import { nameSet } from "../../vocabulary";
import { grouped } from "../swift-csharp/nodes";

// The grammar reads `a == b && c` as `a == (b && c)`, `!a.b` as `(!a).b`, and `a + f(1)` as `(a + f)(1)`.

const BINARY = nameSet(`equality_expression comparison_expression conjunction_expression disjunction_expression
  additive_expression multiplicative_expression infix_expression nil_coalescing_expression range_expression
  bitwise_operation`);
const SUFFIXED = nameSet("call_expression navigation_expression postfix_expression");
const PREFIXED = nameSet("prefix_expression try_expression await_expression");

/** Loosest first. An operator that is not listed binds tightest. */
const LEVELS = ["||", "&&", "== != === !== < <= > >= ~= ≈", "??", "... ..<", "+ - | ^", "* / % &"].map(nameSet);

/** The node as the language groups it. Its children must have been through here already. */
export function reassociate(node: SyntaxNode): SyntaxNode {
  const [first, second, third] = node.children;
  if (!first || !second) return node;
  if (BINARY.has(node.type)) return third && node.children.length === 3 ? joined(first, second, third) : node;
  if (SUFFIXED.has(node.type)) return suffixed(node.type, first, node.children.slice(1));
  return node.type === "prefix_expression" ? prefixed(first, second) : node;
}

function levelOf({ text }: SyntaxNode): number {
  const level = LEVELS.findIndex((operators) => operators.has(text));
  return level === -1 ? LEVELS.length : level;
}

function partsOf(node: SyntaxNode): [SyntaxNode, SyntaxNode, SyntaxNode] | undefined {
  const [left, operator, right] = node.children;
  return node.type === "binary" && left && operator && right ? [left, operator, right] : undefined;
}

function joined(left: SyntaxNode, operator: SyntaxNode, right: SyntaxNode): SyntaxNode {
  const [before, after] = [partsOf(left), partsOf(right)];
  const level = levelOf(operator);
  if (after && levelOf(after[1]) <= level && !(before && levelOf(before[1]) < levelOf(after[1]))) {
    return grouped("binary", [joined(left, operator, after[0]), after[1], after[2]]);
  }
  if (before && levelOf(before[1]) < level) {
    return grouped("binary", [before[0], before[1], joined(before[2], operator, right)]);
  }
  return grouped("binary", [left, operator, right]);
}

function prefixed(operator: SyntaxNode, operand: SyntaxNode): SyntaxNode {
  const parts = partsOf(operand);
  return parts
    ? grouped("binary", [prefixed(operator, parts[0]), parts[1], parts[2]])
    : grouped("prefix_expression", [operator, operand]);
}

function suffixed(type: string, target: SyntaxNode, suffix: SyntaxNode[]): SyntaxNode {
  const [first, ...others] = target.children;
  const last = others.pop();
  const bindsLooser = target.type === "binary" || (PREFIXED.has(target.type) && first?.text !== ".");
  if (first && last && bindsLooser) return grouped(target.type, [first, ...others, suffixed(type, last, suffix)]);

  // `f(a) { b }` is one call.
  const closures = suffix[0]?.children[0]?.type === "lambda_literal" ? suffix[0].children : undefined;
  const [written, ...more] = last?.type === "call_suffix" ? last.children : [];
  if (!first || !closures || !written) return grouped(type, [target, ...suffix]);
  return grouped(target.type, [first, ...others, grouped("call_suffix", [written, ...more, ...closures])]);
}
