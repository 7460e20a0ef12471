import type { Condition } from "../../facts";
import { canonical } from "../../model/canonical";
import { ALWAYS, both, either } from "../../model/conditions";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { argumentsOf } from "./macros";

export interface Attribute {
  node: SyntaxNode;
  /** As in `tokio::test`. */
  path: string;
  args: SyntaxNode[][];
  /** What follows `=`. */
  value: SyntaxNode | undefined;
  /** When it applies: always, unless it is inside a `cfg_attr`. */
  when: Condition;
}

const CONDITIONAL = /^(cfg_attr|(rustc|rustversion)::attr)$/;

/** By convention, no build sets these. */
const NEVER_SET = /^(false|FALSE|never|ignored?|disabled?|skip)$/;

/** The attributes above an item or a statement. */
export function attributesOf(node: SyntaxNode): readonly Attribute[] {
  return node.file.memo(collect).get(node) ?? [];
}

/** What one `#[..]` or `#![..]` says. */
export function attributesIn(item: SyntaxNode): Attribute[] {
  return read(item.childOfType("attribute")?.children ?? [], item, ALWAYS);
}

/** The test builds from which these attributes remove their item. */
export function leftOutWhen({ path, args }: Attribute): Condition {
  return path === "cfg" && args[0] ? predicate(args[0], true) : [];
}

function collect(file: SourceFile): Map<SyntaxNode, Attribute[]> {
  const attributes = new Map<SyntaxNode, Attribute[]>();
  file.root.each(({ children }) => {
    let pending: Attribute[] | undefined;
    for (const child of children) {
      if (child.type === "attribute_item") {
        pending ??= [];
        pending.push(...attributesIn(child));
      } else if (pending) {
        attributes.set(child, pending);
        pending = undefined;
      }
    }
  });
  return attributes;
}

function read(tokens: readonly SyntaxNode[], node: SyntaxNode, when: Condition): Attribute[] {
  const end = tokens.findIndex(({ type }) => type === "token_tree" || type === "=");
  const path = (end === -1 ? tokens : tokens.slice(0, end)).map(({ text }) => text).join("");
  const args = argumentsOf(tokens[end]);
  const [condition, ...inner] = args;
  if (!CONDITIONAL.test(path) || !condition)
    return [{ node, path, args, value: end === -1 ? undefined : tokens[end + 1], when }];
  const narrowed = both(when, predicate(condition, false));
  return narrowed.length === 0 ? [] : inner.flatMap((attribute) => read(attribute, node, narrowed));
}

function predicate(tokens: readonly SyntaxNode[], negated: boolean): Condition {
  const [word = "", operands] = [tokens[0]?.text, argumentsOf(tokens[1])];
  if (word === "not") return predicate(operands[0] ?? [], !negated);
  if (word === "all" || word === "any") {
    const parts = operands.map((operand) => predicate(operand, negated));
    return (word === "all") === negated ? parts.reduce(either, []) : parts.reduce(both, ALWAYS);
  }
  if (word === "test" || word === "true") return negated ? [] : ALWAYS;
  if (NEVER_SET.test(word)) return negated ? ALWAYS : [];
  return [[`${negated ? "!" : ""}${tokens.map((token) => canonical(token)).join(" ")}`]];
}
