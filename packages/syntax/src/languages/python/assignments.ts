import { groupBy } from "@proofmark/core";
import type { Shape } from "../../shape";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { isInFunction } from "./definitions";

const WRITES = /^(assignment|augmented_assignment|for_statement|for_in_clause)$/;
const BINDS = /^(as_pattern_target|global_statement|nonlocal_statement|parameters)$/;

export function assignment(node: SyntaxNode): Shape | undefined {
  const target = node.child("left") ?? node.child("name");
  // Outside a function, `a.b = c` changes another module's state and declares nothing.
  if (!target || (target.type !== "identifier" && !isInFunction(node))) return undefined;
  const value = node.type === "augmented_assignment" ? undefined : (node.child("right") ?? node.child("value"));
  return { is: "binding", name: target.text, value, constant: isConstant(target, value) };
}

/** Python has no constants, so this is a name that is written once in the code that can see it. */
function isConstant(target: SyntaxNode, value: SyntaxNode | undefined): boolean {
  const scope = target.closest(({ type }) => type === "function_definition" || type === "class_definition");
  // A subclass may override an attribute, and `before = count` is there because `count` will change.
  if (scope?.type === "class_definition" || (scope && value?.type === "identifier")) return false;
  // Under an `except` or an `if`, it is the fallback for an import or a definition.
  if (target.parent?.parent?.parent !== (scope?.child("body") ?? target.file.root)) return false;
  const writes = target.file.memo(collectWrites).get(target.text) ?? [];
  return writes.every((write) => write === target || (scope !== undefined && !scope.contains(write)));
}

function collectWrites(file: SourceFile): Map<string, SyntaxNode[]> {
  const targets = file.root.all(
    ({ type, field, parent }) =>
      BINDS.test(type) ||
      (field === "left" && WRITES.test(parent?.type ?? "")) ||
      (field === "name" && parent?.type === "named_expression"),
  );
  return groupBy(
    targets.flatMap((target) => target.all(({ type }) => type === "identifier")),
    ({ text }) => text,
  );
}
