import type { SyntaxNode } from "../../tree";
import { nameSet } from "../../vocabulary";
import { foldConditionals } from "../swift-csharp/conditional-code";
import { grouped, nodeAt, withChildren } from "../swift-csharp/nodes";
import { reassociate } from "./operators";

const CONTAINERS = nameSet("statements class_body enum_class_body protocol_body");
const WITH_CONDITIONS = nameSet("if_statement guard_statement while_statement");
const WITH_BRACES = nameSet(
  "if_statement guard_statement while_statement for_statement repeat_while_statement do_statement catch_block",
);

export function regroup(root: SyntaxNode): void {
  regroupChildren(root);
  foldConditionals(root, CONTAINERS);
}

function regroupChildren(node: SyntaxNode): void {
  if (node.children.length === 0) return;
  let children = node.children.map(corrected);
  children = children.map((child, at) => widened(child, children[at - 1], children[at + 1]));
  if (WITH_BRACES.has(node.type)) children = withBodies(children);
  withChildren(node, WITH_CONDITIONS.has(node.type) ? withCondition(children) : children);
}

/** A replacement has no field, so shapes find expressions by their position. */
function corrected(node: SyntaxNode): SyntaxNode {
  if (node.type === "nil") return nodeAt(node, "nil", node.start, node.end);
  regroupChildren(node);
  return reassociate(node);
}

/** Statements reach from brace to brace, so that they take in a directive on their first or last line. */
function widened(node: SyntaxNode, previous: SyntaxNode | undefined, next: SyntaxNode | undefined): SyntaxNode {
  if (node.type !== "statements") return node;
  if (node.children.length === 0) return nodeAt(node, node.type, node.start, node.start);
  return withChildren(nodeAt(node, node.type, previous?.end ?? node.start, next?.start ?? node.end), node.children);
}

/** The grammar leaves braces loose among a statement's parts, and has no node for an empty pair. */
function withBodies(parts: readonly SyntaxNode[]): SyntaxNode[] {
  const open = parts.findIndex(({ type }) => type === "{");
  const close = parts.findIndex(({ type }) => type === "}");
  const brace = parts[open];
  if (!brace || close < open) return [...parts];
  const body = grouped("body", [brace, ...parts.slice(open + 1, close + 1)]);
  return [...parts.slice(0, open), body, ...withBodies(parts.slice(close + 1))];
}

/** `a, let b = c` becomes one node, in second place. */
function withCondition([keyword, ...parts]: readonly SyntaxNode[]): SyntaxNode[] {
  const end = parts.findIndex(({ type }) => type === "body" || type === "else");
  const condition = end > 0 ? conditionOf(parts.slice(0, end)) : undefined;
  return [keyword ?? [], condition ? [condition, ...parts.slice(end)] : parts].flat();
}

function conditionOf(parts: readonly SyntaxNode[]): SyntaxNode | undefined {
  let depth = 0;
  const comma = parts.findIndex(({ type }) => {
    depth += Number(type === "(") - Number(type === ")");
    return type === "," && depth === 0;
  });
  const [first, ...others] = comma === -1 ? parts : parts.slice(0, comma);
  const clause = first && others.length > 0 ? grouped("clause", [first, ...others]) : first;
  const [separator, rest] = [parts[comma], comma === -1 ? undefined : conditionOf(parts.slice(comma + 1))];
  return clause && separator && rest ? grouped("clauses", [clause, separator, rest]) : clause;
}
