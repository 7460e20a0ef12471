import type { Literal, Shape } from "./shape";
import type { SyntaxNode } from "./tree";

// Pieces that most grammars' shape tables need.

export type ShapeOf = (node: SyntaxNode) => Shape | undefined;

const OPERATOR_SPELLINGS: Readonly<Record<string, string>> = { "===": "==", "!==": "!=", and: "&&", or: "||" };

/** Gives several node types, separated by white space, the same reader. */
export function forTypes<T>(types: string, reader: T): Record<string, T> {
  return Object.fromEntries(
    types
      .trim()
      .split(/\s+/)
      .map((type) => [type, reader]),
  );
}

export const name: ShapeOf = (node) => ({ is: "name", name: node.text });
export const block: ShapeOf = () => ({ is: "block" });
export const switchCase: ShapeOf = () => ({ is: "case" });
export const list: ShapeOf = (node) => ({ is: "list", items: node.namedChildren });

export function literal(value: Literal): ShapeOf {
  return () => ({ is: "literal", value });
}

export function exit(how: Extract<Shape, { is: "exit" }>["how"]): ShapeOf {
  return () => ({ is: "exit", how });
}

export const number: ShapeOf = (node) => {
  const digits = node.text.replace(/[_']/g, "");
  const value = Number.isNaN(Number(digits)) ? Number.parseFloat(digits) : Number(digits);
  return Number.isNaN(value) ? undefined : { is: "literal", value };
};

/** The text between the quotes, with escaped quotes undone so that the choice of quote makes no difference. */
export function quoted(content: string): Shape {
  return { is: "literal", value: content.replace(/\\(["'`])/g, "$1") };
}

/** Has the value of its first named child. */
export const wrapper: ShapeOf = (node) => {
  const inner = node.children.find((child) => child.named);
  return inner && { is: "wrapper", inner };
};

/** For grammars with the fields `left`, `operator` and `right`. */
export const binary: ShapeOf = (node) => {
  const [left, operator, right] = [node.child("left"), node.child("operator")?.text, node.child("right")];
  if (!left || !operator || !right) return undefined;
  return { is: "binary", operator: OPERATOR_SPELLINGS[operator] ?? operator, left, right };
};

/** `!x`, `not x` and a negative number. */
export const unary: ShapeOf = (node) => {
  const [operator, operand] = node.children;
  if (!operator || !operand) return undefined;
  if (operator.text === "!" || operator.text === "not") return { is: "not", operand };
  const value = operand.shape?.is === "literal" ? operand.shape.value : undefined;
  return operator.text === "-" && typeof value === "number" ? { is: "literal", value: -value } : undefined;
};

/** For grammars with the fields `condition`, `consequence` and `alternative`. */
export const conditional: ShapeOf = (node) => {
  const condition = node.child("condition");
  return (
    condition && { is: "if", condition, whenTrue: node.child("consequence"), whenFalse: node.child("alternative") }
  );
};

/** For grammars with the fields `condition` and `body`. */
export const conditionalLoop: ShapeOf = (node) => ({
  is: "loop",
  condition: node.child("condition"),
  body: node.child("body"),
});

/** For grammars with the field `name`. */
export const namedType: ShapeOf = (node) => {
  const declared = node.child("name");
  return declared && { is: "type", name: declared.text };
};
