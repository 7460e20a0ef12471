import { type Entry, type Shape, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";

export interface Arguments {
  args: SyntaxNode[];
  named: Entry[];
}

/** A pragma may stand between any two tokens. */
export function codeIn(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.namedChildren.filter(({ type }) => !type.startsWith("preproc_")) ?? [];
}

/** The last part of a name, without type arguments. */
export function simpleName(node: SyntaxNode | undefined): string {
  if (node?.type === "generic_name") return simpleName(node.children[0]);
  const last = node?.child("name");
  return last ? simpleName(last) : (node?.text.replace(/^@/, "") ?? "");
}

/** `name: value` is named, and so is an attribute's `Name = value`. */
export function argumentsIn(list: SyntaxNode | undefined): Arguments {
  const given: Arguments = { args: [], named: [] };
  for (const argument of codeIn(list)) {
    const sole = codeIn(argument).at(-1);
    const isSetting = argument.type === "attribute_argument" && sole?.type === "assignment_expression";
    const parts = codeIn(isSetting ? sole : argument);
    const [key, value] = [parts[0], parts.at(-1)];
    if (key && value && key !== value) given.named.push({ key: key.text, value });
    else if (value) given.args.push(value);
  }
  return given;
}

export function member(node: SyntaxNode): Shape | undefined {
  const [object, binding] = codeIn(node);
  if (!object || (node.type !== "member_access_expression" && binding?.type !== "member_binding_expression")) {
    return undefined;
  }
  return { is: "member", object, name: simpleName(binding) };
}

export function call(node: SyntaxNode): Shape | undefined {
  const callee = node.child("function");
  const given = argumentsIn(node.child("arguments"));
  const method = shapeAs(callee, "member");
  if (!method) {
    const name = shapeAs(callee, "name")?.name;
    return { is: "call", name: name ?? "", receiver: name ? undefined : callee, ...given };
  }
  const { name, object } = method;
  if (name === "ConfigureAwait") return { is: "wrapper", inner: object };
  if (name === "Pass" && object.text === "Assert") return { is: "exit", how: "return" };
  const halts = name === "Exit" && simpleName(object) === "Environment" && given.args[0]?.text === "0";
  return halts ? { is: "exit", how: "halt" } : { is: "call", name, receiver: object, ...given };
}

/** The `E` of `Throws<E>(...)`. */
export function typeArgumentsOf(invocation: SyntaxNode): SyntaxNode[] {
  return codeIn(methodNameOf(invocation)?.childOfType("type_argument_list"));
}

export function methodNameOf(invocation: SyntaxNode): SyntaxNode | undefined {
  const callee = invocation.child("function");
  return (callee?.childOfType("member_binding_expression") ?? callee)?.child("name") ?? callee;
}

/** The `E` of `typeof(E)`; anything else as it is. */
export function typeIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.type === "typeof_expression" ? node.child("type") : node;
}

/** What a lambda does; anything else as it is. */
export function actionIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return shapeAs(node, "function")?.body ?? node;
}
