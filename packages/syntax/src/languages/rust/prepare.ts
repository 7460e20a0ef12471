import { ASSERT, TAKES_PATTERN } from "./matchers";
import { scan, split, type Tokens } from "./tokens";

/** One use of a macro, by offsets: its path starts at `start`, and its brackets are at `open` and `close`. */
interface Use {
  name: string;
  start: number;
  bang: number;
  open: number;
  close: number;
}

type Write = (at: number, text: string) => void;

const USE_OR_BRACE = /(?<![\w$])(?:\w{1,80}::){0,8}(\w{1,80})!\s{0,8}(?:\w{1,80}\s{0,8})?[([{]|[{}]/g;
const KEYWORD = /^(if|while|match|return|in|else)$/;
const NO_EXPRESSION = /^(let\b|\w+\s?:[^:]|\{\s*"+\s*=>)/;
const SIMPLE_PATTERN = /^[\w:"]+$/;
const NAMED_BODY =
  /^\s*(?<name>[a-z_]\w*)\s*,\s*(?:"+\s*,\s*){0,4}(?:async\s+)?(?:move\s+)?(?:\|[^|{]*\|\s*)?(?:async\s+)?(?:move\s+)?\{/;

/**
 * The grammar leaves a macro's arguments as bare tokens. This respells the macros that matter to tests as the calls,
 * lists, functions and modules that they stand for. Nodes still show the original text, so a name keeps its `!`.
 */
export function prepare(text: string): string {
  if (!/assert|test|eq/.test(text)) return text;
  const tokens = scan(text);
  const out = text.split("");
  const write: Write = (at, spelling) => {
    for (let index = 0; index < spelling.length; index++) out[at + index] = spelling.charAt(index);
  };
  const finder = new RegExp(USE_OR_BRACE);
  /** For each open brace, whether items and not statements are written in it. */
  const holdsItems: boolean[] = [];
  for (let match = finder.exec(tokens.code); match; match = finder.exec(tokens.code)) {
    const { 0: found, 1: name, index: start } = match;
    const open = finder.lastIndex - 1;
    if (found === "}") holdsItems.pop();
    else if (!name || KEYWORD.test(name)) {
      if (found.endsWith("{"))
        holdsItems.push(/\bmod\s+\w+\s*$/.test(tokens.code.slice(Math.max(0, open - 100), open)));
    } else {
      const use = { name, start, bang: start + found.indexOf("!"), open, close: tokens.closers.get(open) ?? open };
      const isItem =
        (holdsItems.at(-1) ?? true) && /(^|[;{}\]])\s*$/.test(tokens.code.slice(Math.max(0, start - 200), start));
      const respelt = use.close > open && (isItem ? respellItem : respellExpression)(use, tokens, write);
      if (!respelt) finder.lastIndex = use.close + 1;
      else if (found.endsWith("{")) holdsItems.push(true);
    }
  }
  return out.join("");
}

function respellExpression({ name, start, bang, open, close }: Use, tokens: Tokens, write: Write): boolean {
  if (tokens.code[open] === "[" && (name === "vec" || name === "str")) {
    write(start, " ".repeat(open - start));
    return true;
  }
  if (tokens.code[open] !== "(" || !(ASSERT(name) || TAKES_PATTERN.test(name))) return false;
  write(bang, "_");
  for (const [index, [from, to]] of split(tokens, open + 1, close, ",").entries()) {
    if (index === 1 && TAKES_PATTERN.test(name)) respellPattern(from, to, tokens, write);
    // insta marks an inline snapshot with `@`.
    else if (tokens.code[from] === "@") write(from, " ");
    else if (NO_EXPRESSION.test(tokens.code.slice(from, to))) write(from, "x".repeat(to - from));
  }
  return true;
}

/** Each alternative becomes one long name, and together they read as `a | b`. */
function respellPattern(start: number, end: number, tokens: Tokens, write: Write): void {
  const hasGuard = /\bif\b|=>/.test(tokens.code.slice(start, end));
  const alternatives = hasGuard ? [[start, end] as const] : split(tokens, start, end, "|");
  if (tokens.code[start] === "|") write(start, " ");
  for (const [from, to] of alternatives) {
    if (!SIMPLE_PATTERN.test(tokens.code.slice(from, to))) write(from, "x".repeat(to - from));
  }
}

function respellItem(use: Use, tokens: Tokens, write: Write): boolean {
  if (use.name === "macro_rules") return false;
  return (tokens.code[use.open] === "{" ? respellAsModule : respellAsFunction)(use, tokens, write);
}

/** `proptest! { #[test] fn holds(n in 0..9) { .. } }`. */
function respellAsModule({ start, open, close }: Use, { code, closers }: Tokens, write: Write): boolean {
  const inside = code.slice(open, close);
  if (open - start < "mod x".length || !/#\[[\w:]{0,60}test\b/.test(inside) || inside.includes("$")) return false;
  write(start, "mod ".padEnd(open - start, "x"));
  for (const { 0: head, index } of inside.matchAll(/\bfn \w{1,200} ?\(/g)) {
    const from = open + index + head.length;
    write(from, " ".repeat((closers.get(from - 1) ?? from) - from));
  }
  return true;
}

/** `some_test!(name, |dir| { .. });`. */
function respellAsFunction({ name: macro, start, open, close }: Use, { code, closers }: Tokens, write: Write): boolean {
  const declaresTests = /test/.test(macro) || definitionOf(macro, { code, closers }).includes("#[test]");
  const match = declaresTests ? NAMED_BODY.exec(code.slice(open + 1, Math.min(close, open + 400))) : null;
  const name = match?.groups?.name;
  if (!match || !name) return false;
  const nameStart = open + 1 + match[0].indexOf(name);
  const nameEnd = nameStart + name.length;
  const body = open + match[0].length;
  const bodyEnd = (closers.get(body) ?? close) + 1;
  if (body - nameEnd < 2 || !/^[\s,]*$/.test(code.slice(bodyEnd, close))) return false;
  write(start, "fn".padEnd(nameStart - start));
  write(nameEnd, "()".padEnd(body - nameEnd));
  write(bodyEnd, " ".repeat(close + 1 - bodyEnd));
  return true;
}

function definitionOf(macro: string, { code, closers }: Pick<Tokens, "code" | "closers">): string {
  const start = code.indexOf(`macro_rules! ${macro} {`);
  return start === -1 ? "" : code.slice(start, closers.get(code.indexOf("{", start)));
}
