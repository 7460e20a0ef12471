import { groupBy } from "@proofmark/core";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";

/** The declaration of a type's field, property or method, from the type around `use` if that has one. */
export function memberNamed(name: string, use: SyntaxNode): SyntaxNode | undefined {
  const candidates = use.file.memo(membersOf).get(name) ?? [];
  return candidates.find((member) => member.parent?.contains(use)) ?? candidates[0];
}

function membersOf(file: SourceFile): Map<string, SyntaxNode[]> {
  const members: SyntaxNode[] = [];
  file.root.each((node) => {
    const isMember = node.shape?.is === "function" || node.shape?.is === "binding";
    if (isMember) members.push(node);
    return !isMember;
  });
  return groupBy(members, ({ shape }) =>
    shape?.is === "function" || shape?.is === "binding" ? (shape.name ?? "") : "",
  );
}
