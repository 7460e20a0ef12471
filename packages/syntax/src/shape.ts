import type { SyntaxNode } from "./tree";

export type Literal = string | number | boolean | null;

export interface Entry {
  key: string;
  value: SyntaxNode;
}

export interface CallShape {
  is: "call";
  /** Empty when the result of `receiver` is itself called. */
  name: string;
  receiver?: SyntaxNode | undefined;
  /** Positional arguments; a trailing block or closure comes last. */
  args: SyntaxNode[];
  named?: Entry[] | undefined;
  /** It makes a new object. */
  constructs?: boolean;
}

export interface IfShape {
  is: "if";
  /** Runs first, as in Go's `if x := f(); x`. */
  setup?: SyntaxNode | undefined;
  condition: SyntaxNode;
  /** An `unless` or a `guard` has only `whenFalse`. */
  whenTrue?: SyntaxNode | undefined;
  whenFalse?: SyntaxNode | undefined;
}

export interface TryShape {
  is: "try";
  body: SyntaxNode;
  /** `catchesFailures`: whether a failed assertion would end up in this handler. */
  handlers: { body: SyntaxNode | undefined; catchesFailures: boolean }[];
  /** `finally` and `else` parts. */
  rest?: (SyntaxNode | undefined)[];
}

export interface FunctionShape {
  is: "function";
  name?: string | undefined;
  parameters: string[];
  /** A decorator, or a caller elsewhere, may run it without naming it. */
  exposed?: boolean;
  body: SyntaxNode | undefined;
}

/**
 * What a node means, whatever its language. Reachability, assertion strength and the rest are worked out on shapes,
 * once. A node with no shape is simply walked through.
 */
export type Shape =
  | { is: "name"; name: string }
  | { is: "literal"; value: Literal }
  | { is: "pattern"; source: string }
  | { is: "member"; object: SyntaxNode; name: string }
  | CallShape
  /** Operators are spelt `== != < <= > >= && || in !in instanceof matches`; any other is kept as written. */
  | { is: "binary"; operator: string; left: SyntaxNode; right: SyntaxNode }
  | { is: "not"; operand: SyntaxNode }
  /** Has the value of `inner`: parentheses, `await`, a cast, a reference. */
  | { is: "wrapper"; inner: SyntaxNode }
  | { is: "list"; items: SyntaxNode[] }
  | { is: "record"; entries: Entry[] }
  | FunctionShape
  /** A class, struct, interface, enum or module. */
  | { is: "type"; name: string }
  /** A declaration or an assignment. `constant`: the language, or its convention, rules out another value later. */
  | { is: "binding"; name: string; value: SyntaxNode | undefined; constant?: boolean }
  /** Its children are statements that run in order. */
  | { is: "block" }
  | IfShape
  /** An arm of a `switch` or `match`: its children run in order, on some inputs only. */
  | { is: "case" }
  | { is: "loop"; over?: SyntaxNode | undefined; condition?: SyntaxNode | undefined; body: SyntaxNode | undefined }
  | TryShape
  /** `jump` is `break` or `continue`; `halt` ends the process with success. */
  | { is: "exit"; how: "return" | "throw" | "jump" | "halt" }
  /** `names` maps each local name to the imported one, which is `*` for the module itself. */
  | { is: "import"; from: string; names?: Record<string, string> };

/** The node without the wrappers around its value. */
export function unwrap(node: SyntaxNode): SyntaxNode {
  let inner = node;
  while (inner.shape?.is === "wrapper") inner = inner.shape.inner;
  return inner;
}

/** The node's shape, through wrappers, if it is of that kind. */
export function shapeAs<K extends Shape["is"]>(
  node: SyntaxNode | undefined,
  is: K,
): Extract<Shape, { is: K }> | undefined {
  const shape = node && unwrap(node).shape;
  return shape?.is === is ? (shape as Extract<Shape, { is: K }>) : undefined;
}

export function stringOf(node: SyntaxNode | undefined): string | undefined {
  const value = shapeAs(node, "literal")?.value;
  return typeof value === "string" ? value : undefined;
}

export function entryOf(entries: readonly Entry[] | undefined, key: string): SyntaxNode | undefined {
  return entries?.find((entry) => entry.key === key)?.value;
}

/** One step of `a.b(c).d`. */
export interface Link {
  /** Empty for a start that is no name, such as a list, and for calling a result. */
  name: string;
  /** Undefined when the step is not called. */
  args: SyntaxNode[] | undefined;
  named: Entry[] | undefined;
  /** The expression up to and including this step. */
  node: SyntaxNode;
}

/** `expect(x).not.toBe(1)` as `expect(x)`, `not`, `toBe(1)`. */
export function chainOf(node: SyntaxNode): Link[] {
  const links: Link[] = [];
  for (let next: SyntaxNode | undefined = node; next; ) {
    const current = unwrap(next);
    const { shape } = current;
    const call = shape?.is === "call" ? shape : undefined;
    const name = shape?.is === "member" || shape?.is === "name" ? shape.name : (call?.name ?? "");
    links.push({ name, args: call?.args, named: call?.named, node: current });
    next = shape?.is === "member" ? shape.object : call?.receiver;
  }
  return links.reverse();
}
