import type { Condition } from "../../facts";
import type { SkipMark } from "../../language";
import { ALWAYS, both, either } from "../../model/conditions";
import type { SyntaxNode } from "../../tree";

/** By convention, no build sets these. */
const NEVER_SET = /^(ignored?|never|none|disabled?|skip|exclude|false)$/;
const MAX_TOKENS = 200;

/** The builds that leave this file out, going by the constraint above its package clause. */
export function buildConstraint(clause: SyntaxNode): SkipMark | undefined {
  const header = clause.file.comments.filter(({ end }) => end <= clause.start);
  const node =
    header.find(({ text }) => text.startsWith("//go:build ")) ??
    header.find(({ text }) => /^\/\/ ?\+build /.test(text));
  if (!node) return undefined;
  const written = node.text.slice(node.text.indexOf("build") + "build".length).trim();
  const expression = node.text.startsWith("//go:") ? written : written.replace(/\s+/g, "||").replaceAll(",", "&&");
  const tokens = expression.match(/[\w.]+|&&|\|\||[!()]/g) ?? [];
  return { node, effect: "skip", when: disjunction(tokens.slice(0, MAX_TOKENS), true) };
}

/** Each of these three takes its tokens off the front of the list. */
function disjunction(tokens: string[], negated: boolean): Condition {
  const left = conjunction(tokens, negated);
  return take(tokens, "||") ? (negated ? both : either)(left, disjunction(tokens, negated)) : left;
}

function conjunction(tokens: string[], negated: boolean): Condition {
  const left = operand(tokens, negated);
  return take(tokens, "&&") ? (negated ? either : both)(left, conjunction(tokens, negated)) : left;
}

function operand(tokens: string[], negated: boolean): Condition {
  if (take(tokens, "!")) return operand(tokens, !negated);
  if (take(tokens, "(")) {
    const inner = disjunction(tokens, negated);
    take(tokens, ")");
    return inner;
  }
  const tag = tokens.shift() ?? "";
  if (NEVER_SET.test(tag)) return negated ? ALWAYS : [];
  return [[negated ? `!${tag}` : tag]];
}

function take(tokens: string[], token: string): boolean {
  return tokens[0] === token && tokens.shift() !== undefined;
}
