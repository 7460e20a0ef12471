import type { Language } from "../../language";
import { block } from "../../shape-builders";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { buildCondition, conditionShapes } from "./build-conditions";
import { type Arm, type Conditional, conditionalsIn } from "./directives";
import { nodeAt, withChildren } from "./nodes";

export const conditionalShapes: Language["shapes"] = {
  ...conditionShapes,
  build_arm: block,
  build_if: ({ children: [condition, whenTrue, whenFalse] }) =>
    condition && { is: "if", condition, whenTrue, whenFalse },
};

export function conditionalsOf({ text, comments }: SourceFile): Conditional[] {
  const long = comments.filter((comment) => comment.line !== comment.endLine);
  return conditionalsIn(text, (offset) => !long.some(({ start, end }) => start < offset && offset < end));
}

/** Makes an `if` of each `#if` that holds whole statements or declarations of one of the `containers`. */
export function foldConditionals(root: SyntaxNode, containers: ReadonlySet<string>): void {
  for (const conditional of root.file.memo(conditionalsOf)) {
    const { start, end, arms } = conditional;
    const container = innermostAround(root, conditional);
    if (container !== root && !containers.has(container.type)) continue;
    const inside = container.children.filter((child) => child.end > start && child.start < end);
    if (!inside.every((child) => arms.some((arm) => holds(arm, child)))) continue;
    const before = container.children.filter((child) => child.end <= start);
    const after = container.children.filter((child) => child.start >= end);
    withChildren(container, [...before, ...fold(container, arms, inside, end), ...after]);
  }
}

function innermostAround(node: SyntaxNode, { start, end, arms }: Conditional): SyntaxNode {
  const closing = arms.at(-1)?.bodyEnd ?? end;
  const child = node.children.find((candidate) => candidate.start <= start && closing < candidate.end);
  return child ? innermostAround(child, { start, end, arms }) : node;
}

function holds(arm: Arm, node: SyntaxNode): boolean {
  return arm.end <= node.start && node.end <= arm.bodyEnd;
}

function fold(parent: SyntaxNode, [arm, ...others]: readonly Arm[], nodes: SyntaxNode[], end: number): SyntaxNode[] {
  if (!arm) return [];
  const own = nodes.filter((node) => holds(arm, node));
  const body = withChildren(nodeAt(parent, "build_arm", arm.end, arm.bodyEnd), own);
  // A node without children is read as its text.
  const filled = own.length > 0 ? body : nodeAt(parent, "build_arm", arm.end, arm.end);
  if (!arm.condition) return [filled];
  const condition = buildCondition(parent.file, arm.condition.start, arm.condition.end);
  const parts = [condition, filled, ...fold(parent, others, nodes, end)];
  return [withChildren(nodeAt(parent, "build_if", arm.start, end), parts)];
}
