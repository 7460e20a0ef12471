import type { Inertness } from "../../facts";
import { resolve } from "../../model/bindings";
import { type Link, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";

/** Ways particular to JavaScript in which a well-formed assertion cannot fail its test. */
export function inertnessOf(node: SyntaxNode, [first]: readonly Link[]): Inertness | undefined {
  if (first && isStub(first.args ? first.node.child("function") : first.node)) return "redefined";
  return runsAfterTheTest(node) ? "unawaited" : undefined;
}

/** A promise that nothing awaits or returns cannot fail the test in time. */
export function isDropped({ parent }: SyntaxNode): boolean {
  return parent?.type === "expression_statement" || parent?.child("operator")?.text === "void";
}

/** `const expect = () => ({ toBe() {} })`: functions that neither throw nor call anything. */
function isStub(name: SyntaxNode | undefined): boolean {
  if (!name || !/^(expect|assert)$/.test(name.text)) return false;
  const value = resolve(name);
  if (value.shape?.is !== "function" && value.shape?.is !== "record") return false;
  return (
    value.all(({ type }) => /^(call_expression|throw_statement|spread_element|shorthand_\w+)$/.test(type)).length === 0
  );
}

/** In a timer or a dropped `then`, in a test that takes no `done` and waits for nothing afterwards. */
function runsAfterTheTest(node: SyntaxNode): boolean {
  const callback = node.closest(isFunction);
  const call = callback?.parent?.parent;
  if (!call || !/^(then|setTimeout|setImmediate)$/.test(shapeAs(call, "call")?.name ?? "") || !isDropped(call))
    return false;
  const outer = call.closest(isFunction);
  const isLast = call.parent?.parent?.namedChildren.at(-1) === call.parent;
  const declaration = shapeAs(outer?.parent?.parent, "call");
  return isLast && shapeAs(outer, "function")?.parameters.length === 0 && /^(it|test)$/.test(declaration?.name ?? "");
}

function isFunction({ shape }: SyntaxNode): boolean {
  return shape?.is === "function";
}
