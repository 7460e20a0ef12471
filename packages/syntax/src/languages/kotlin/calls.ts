import { type CallShape, type Entry, type Shape, shapeAs, stringOf } from "../../shape";
import type { SyntaxNode } from "../../tree";

import { meaningOfCall } from "../jvm/values";

/** `f<T>(x) { }` is one call, though the grammar has a node for each of its three parts. */
export function call(node: SyntaxNode): Shape | undefined {
  if (node.parent?.children[0] === node && continuesCall(node.parent)) return undefined;
  const suffixes: SyntaxNode[] = [];
  let callee = node;
  for (let more = true; more && callee.children[0]; callee = callee.children[0]) {
    suffixes.unshift(...callee.children.slice(1));
    more = continuesCall(callee);
  }
  const member = shapeAs(callee, "member");
  const name = member?.name ?? shapeAs(callee, "name")?.name ?? "";
  const receiver = member?.object ?? (name === "" ? callee : undefined);
  const shape: CallShape = { is: "call", name, receiver, constructs: /^[A-Z]/.test(name), ...argumentsIn(suffixes) };
  return trimmed(shape) ?? caught(shape, node) ?? meaningOfCall(shape);
}

function continuesCall({ type, children: [head, suffix] }: SyntaxNode): boolean {
  if (type !== "call_expression" || head?.type !== "call_expression") return false;
  const last = head.children.at(-1);
  return last?.type !== "annotated_lambda" && (suffix?.type === "annotated_lambda" || isTypeArguments(last));
}

function isTypeArguments(node: SyntaxNode | undefined): boolean {
  return node?.file.text[node.start] === "<";
}

function argumentsIn(suffixes: readonly SyntaxNode[]): Pick<CallShape, "args" | "named"> {
  const args: SyntaxNode[] = [];
  const named: Entry[] = [];
  const takesType = /^(assert|should|expect|is|has|be)/.test(calleeName(suffixes[0]));
  for (const suffix of suffixes) {
    if (suffix.type === "annotated_lambda") args.push(...suffix.namedChildren.slice(-1));
    else if (isTypeArguments(suffix) && !takesType) continue;
    else {
      for (const argument of suffix.namedChildren) {
        const value = argument.children.at(-1) ?? argument;
        if (argument.childOfType("=")) named.push({ key: argument.children[0]?.text ?? "", value });
        else args.push(value);
      }
    }
  }
  return { args, named };
}

function calleeName(firstSuffix: SyntaxNode | undefined): string {
  const callee = firstSuffix?.parent?.children[0];
  return (shapeAs(callee, "member") ?? shapeAs(callee, "name"))?.name ?? "";
}

/** A raw string with its indentation or margin trimmed is still a literal. */
function trimmed({ name, receiver, args }: CallShape): Shape | undefined {
  const text = /^trim(Indent|Margin)$/.test(name) && args.length === 0 ? stringOf(receiver) : undefined;
  if (text === undefined) return undefined;
  const margin = name === "trimMargin" ? /^[ \t]*\|?/gm : /^[ \t]+/gm;
  return { is: "literal", value: text.replace(/^[ \t]*\n|\n[ \t]*$/g, "").replace(margin, "") };
}

/** A `runCatching` whose result is dropped is a `try` with an empty handler. */
function caught({ name, args }: CallShape, node: SyntaxNode): Shape | undefined {
  const body = name === "runCatching" ? shapeAs(args[0], "function")?.body : undefined;
  const { parent } = node;
  // The last statement of a lambda is its result.
  const isDropped =
    parent?.type === "block" || (parent?.type === "lambda_literal" && parent.namedChildren.at(-1) !== node);
  return body && isDropped ? { is: "try", body, handlers: [{ body: undefined, catchesFailures: true }] } : undefined;
}

export function infixCall(node: SyntaxNode): Shape | undefined {
  const [receiver, name, argument] = node.namedChildren;
  return name && argument && { is: "call", name: name.text, receiver, args: [argument] };
}
