import { type CallShape, type Shape, shapeAs, stringOf } from "../../shape";
import * as build from "../../shape-builders";
import type { SyntaxNode } from "../../tree";

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", s: " ", "\n": "" };
const LIST_FACTORY =
  /^(?:(?:Arrays\.)?asList|(?:Immutable)?(?:List|Set)\.of|(?:Int|Long|Double)?Stream\.of|(?:Collections\.)?(?:singleton(?:List)?|empty(?:List|Set|Array))|(?:list|set|sequence|array|\w+Array)Of)$/;
const CATCHES_FAILURES = /\b(?:Throwable|Error|AssertionError|AssertionFailedError|ComparisonFailure)\b/;

/** Without the suffix that gives its type. */
export const number: build.ShapeOf = ({ text }) => {
  const suffix = /^0x/i.test(text) ? /u?l?$/i : /(?:u?l?|[fd])$/i;
  const value = Number(text.replaceAll("_", "").replace(suffix, ""));
  return Number.isNaN(value) ? undefined : { is: "literal", value };
};

/** Escapes are undone, so that a string equals the text block or raw string that replaces it. */
export function escaped(content: string): Shape {
  const value = content.replace(/\\(?:u([\da-f]{4})|(.))/gis, (_, code: string | undefined, letter: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPES[letter] ?? letter),
  );
  return { is: "literal", value };
}

/** A formatter may split a long string anywhere, so joined literals are one literal. */
export const binary: build.ShapeOf = (node) => {
  const shape = build.binary(node);
  if (shape?.is !== "binary" || shape.operator !== "+") return shape;
  const right = stringOf(shape.right);
  const left = right === undefined ? undefined : stringOf(shape.left);
  return left === undefined ? shape : { is: "literal", value: left + right };
};

/** The call, or what the standard library makes of it: a list, or the end of the process. */
export function meaningOfCall(call: CallShape): Shape {
  const { name, receiver, args } = call;
  const owner = receiver && (shapeAs(receiver, "name") ?? shapeAs(receiver, "member"))?.name;
  if (receiver && !owner) return call;
  const callee = owner ? `${owner}.${name}` : name;
  if (/^(System\.exit|exitProcess)$/.test(callee) && args[0]?.text === "0") return { is: "exit", how: "halt" };
  if (!LIST_FACTORY.test(callee) || (callee === "asList" && args.length === 0)) return call;
  // An array given to a variadic factory is spread.
  const spread = args.length === 1 && args[0]?.type === "array_creation_expression";
  return (spread && shapeAs(args[0], "list")) || { is: "list", items: args };
}

/** A failed assertion is an `Error`, so it passes through `catch (Exception e)`. */
export function catchesFailures(types: SyntaxNode | undefined): boolean {
  return CATCHES_FAILURES.test(types?.text ?? "");
}

/** The `Foo` of `Foo.class`, `Foo::class` and `Foo::class.java`; any other node as it is. */
export function withoutClassSuffix(node: SyntaxNode): SyntaxNode {
  if (node.type === "class_literal") return node.children[0] ?? node;
  const member = shapeAs(node, "member");
  return member && /^(class|java)$/.test(member.name) ? withoutClassSuffix(member.object) : node;
}

/** The last statement of a block, or of a lambda; any other node as it is. */
export function lastStep(code: SyntaxNode | undefined): SyntaxNode | undefined {
  const body = shapeAs(code, "function")?.body ?? code;
  const last = body?.shape?.is === "block" ? body.namedChildren.at(-1) : body;
  return last?.type === "expression_statement" ? last.namedChildren[0] : last;
}

/** Whether nothing uses the expression's value. */
export function isStatement({ parent }: SyntaxNode): boolean {
  return parent?.type === "expression_statement" || parent?.type === "block" || parent?.type === "lambda_literal";
}

/** Importing `a.b.C` is importing `C` from `a.b`. */
export function importOf(path: string, wildcard: boolean, alias?: string): Shape {
  if (wildcard) return { is: "import", from: path };
  const dot = path.lastIndexOf(".");
  const name = path.slice(dot + 1);
  return { is: "import", from: path.slice(0, Math.max(0, dot)), names: { [alias ?? name]: name } };
}
