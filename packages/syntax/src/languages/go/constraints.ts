import { posix } from "node:path";
import type { Condition } from "../../facts";
import type { SkipMark } from "../../language";
import { ALWAYS, both, either } from "../../model/conditions";
import type { SyntaxNode } from "../../tree";
import { nameSet } from "../../vocabulary";

/** By convention, no build sets these. */
const NEVER_SET = /^(ignored?|never|none|disabled?|skip|exclude|false)$/;
const MAX_TOKENS = 200;
const SYSTEMS = nameSet(`aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9
  solaris wasip1 windows zos`);
const PROCESSORS = nameSet(`386 amd64 amd64p32 arm arm64 arm64be armbe loong64 mips mips64 mips64le mips64p32
  mips64p32le mipsle ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm`);

/** `cart_linux_test.go` is built for Linux alone. The first word of a name never counts. */
export function leftOutByName(path: string): Condition {
  const [stem = ""] = posix.basename(path).split(".");
  const [last = "", previous = ""] = stem
    .replace(/_test$/, "")
    .split("_")
    .slice(1)
    .reverse();
  if (PROCESSORS.has(last) && SYSTEMS.has(previous)) return [[`!${previous}`], [`!${last}`]];
  return SYSTEMS.has(last) || PROCESSORS.has(last) ? [[`!${last}`]] : [];
}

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
