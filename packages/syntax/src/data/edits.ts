import { groupBy } from "@proofmark/core";
import { bindingOf } from "../model/bindings";
import { chainOf } from "../shape";
import type { SourceFile } from "../source-file";
import type { SyntaxNode } from "../tree";

/** A statement that changes part of a variable's value: `config.test.retry = 3`, `ignores.push("src")`. */
export interface Edit {
  node: SyntaxNode;
  /** The variable's declaration. */
  target: SyntaxNode | undefined;
  keys: string[];
  how: "assign" | "push" | "delete";
  operands: SyntaxNode[];
}

export function editsOf(binding: SyntaxNode): Edit[] {
  return binding.file.memo(collectEdits).get(binding) ?? [];
}

/** Whether the node runs whenever the function or module around `origin` does. */
export function runsAlways(node: SyntaxNode, origin: SyntaxNode): boolean {
  const guard = node.closest(({ shape }) => /^(?:if|loop|case|try|function)$/.test(shape?.is ?? ""));
  return guard === undefined || guard.contains(origin);
}

function collectEdits(file: SourceFile): Map<SyntaxNode | undefined, Edit[]> {
  const edits = file.root.all(({ named }) => named).flatMap((node) => editAt(node) ?? []);
  return groupBy(edits, ({ target }) => target);
}

function editAt(node: SyntaxNode): Edit | undefined {
  const { shape } = node;
  if (shape?.is === "call" && shape.name === "push") return edit(node, shape.receiver, "push", shape.args);
  if (node.type === "unary_expression" && node.children[0]?.text === "delete") {
    return edit(node, node.child("argument"), "delete", []);
  }
  const right = node.type === "assignment_expression" && !shape ? node.child("right") : undefined;
  return right && edit(node, node.child("left"), "assign", [right]);
}

function edit(node: SyntaxNode, place: SyntaxNode | undefined, how: Edit["how"], operands: SyntaxNode[]): Edit {
  const [start, ...steps] = place ? chainOf(place) : [];
  return { node, target: start && bindingOf(start.node), keys: steps.map(({ name }) => name), how, operands };
}
