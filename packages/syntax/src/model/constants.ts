import type { Literal } from "../shape";
import type { SyntaxNode } from "../tree";
import { resolveConstant } from "./bindings";

const MAX_DEPTH = 12;

const ON_NUMBERS: Readonly<Record<string, (left: number, right: number) => Literal>> = {
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "**": (left, right) => left ** right,
};

/** The value that an expression has on every run, if its text settles that. */
export function constantOf(node: SyntaxNode | undefined, depth = 0): Literal | undefined {
  if (!node || depth > MAX_DEPTH) return undefined;
  const { shape } = resolveConstant(node);
  if (shape?.is === "literal") return shape.value;
  if (shape?.is === "not") {
    const operand = constantOf(shape.operand, depth + 1);
    return operand === undefined ? undefined : !operand;
  }
  if (shape?.is !== "binary") return undefined;
  return combine(shape.operator, constantOf(shape.left, depth + 1), constantOf(shape.right, depth + 1));
}

export function numberOf(node: SyntaxNode | undefined): number | undefined {
  const value = constantOf(node);
  return typeof value === "number" ? value : undefined;
}

function combine(operator: string, left: Literal | undefined, right: Literal | undefined): Literal | undefined {
  if (left === undefined || right === undefined) return undefined;
  if (operator === "==") return left === right;
  if (operator === "!=") return left !== right;
  if (operator === "&&") return left && right;
  if (operator === "||") return left || right;
  return typeof left === "number" && typeof right === "number" ? ON_NUMBERS[operator]?.(left, right) : undefined;
}
