import type { Env, MarkdownIt, StateBlock, StateInline, Token } from "markdown-it";
import { boundedMarkdown, isTooDeep } from "../bounded-markdown";

export interface ParsedMarkdown {
  tokens: Token[];
  references: NonNullable<Env["references"]>;
  /** How many lines below its block's first an inline token is. */
  linesDown(token: Token): number;
  /** False when nesting or unclosed fences went past the limits, so that some text was not read. */
  isWhole: boolean;
}

const MAX_UNCLOSED_FENCES = 10;
/** What may hold blank lines and still is no prose. */
const SPANNING = /^(?:<!--|\{\/\*|<(pre|script|style|textarea)\b)/i;
const COMMENTS = [
  ["<!--", "-->"],
  ["{/*", "*/}"],
] as const;

const offsets = new WeakMap<Token, number>();
const parsers = new Map<boolean, MarkdownIt>();

/** A fence that is never closed would hide the rest of the file, so its opening line is dropped. */
export async function parseMarkdown(written: readonly string[], isMdx: boolean): Promise<ParsedMarkdown> {
  const markdown = await parserFor(isMdx);
  const lines = withPlainIndents(withFrontMatterAsList(written), isMdx);
  for (let dropped = 0; ; dropped++) {
    const env: Env = {};
    const tokens = markdown.parse(`${lines.join("\n")}\n`, env);
    const unclosed = tokens.filter(isUnclosedFence);
    if (unclosed.length === 0 || dropped === MAX_UNCLOSED_FENCES) {
      const isWhole = unclosed.length === 0 && !tokens.some(isTooDeep);
      return { tokens, references: env.references ?? {}, linesDown: (token) => offsets.get(token) ?? 0, isWhole };
    }
    for (const { map } of unclosed) lines[map?.[0] ?? 0] = "";
  }
}

function isUnclosedFence({ type, map, content }: Token): boolean {
  return type === "fence" && map !== null && map[1] - map[0] === content.split("\n").length;
}

async function parserFor(isMdx: boolean): Promise<MarkdownIt> {
  const known = parsers.get(isMdx);
  if (known) return known;
  // Without blocks of HTML, the Markdown inside <details> or a component is read. Emphasis would cut addresses in two.
  const markdown = await boundedMarkdown();
  markdown.disable(["html_block", "strip_references", "emphasis", "strikethrough", ...(isMdx ? ["code"] : [])]);
  markdown.normalizeLink = (url) => url;
  markdown.block.ruler.before("heading", "spanning", spanningBlock, { alt: ["paragraph", "reference", "blockquote"] });
  markdown.inline.ruler.before("autolink", "comment", comment);
  markdown.inline.State = class extends markdown.inline.State {
    private counted = 0;
    private breaks = 0;
    override pushPending() {
      return this.placed(super.pushPending());
    }
    override push(...shape: Parameters<StateInline["push"]>) {
      return this.placed(super.push(...shape));
    }
    private placed(token: Token): Token {
      for (; this.counted < this.pos; this.counted++) if (this.src[this.counted] === "\n") this.breaks++;
      offsets.set(token, this.breaks);
      return token;
    }
  };
  parsers.set(isMdx, markdown);
  return markdown;
}

const neverClosed = new WeakMap<object, Set<string>>();

/** Remembers a search in vain, so that a thousand openers do not cost a thousand searches. */
function endOf(state: StateBlock | StateInline, closer: string, from: number): number | undefined {
  const missing = neverClosed.get(state) ?? new Set();
  const at = missing.has(closer) ? -1 : state.src.indexOf(closer, from);
  if (at < 0) neverClosed.set(state, missing.add(closer));
  return at < 0 ? undefined : at + closer.length;
}

function spanningBlock(state: StateBlock, first: number, limit: number, silent: boolean): boolean {
  const start = (state.bMarks[first] ?? 0) + (state.tShift[first] ?? 0);
  const [opener, tag] = SPANNING.exec(state.src.slice(start, start + 12)) ?? [];
  const closer = tag ? `</${tag}>` : COMMENTS.find(([open]) => open === opener)?.[1];
  const end = closer === undefined ? undefined : endOf(state, closer, start);
  if (end === undefined || end > (state.eMarks[limit - 1] ?? 0)) return false;
  // What ends on its own line stays on one item with the lines around it, unless that would swallow a definition.
  const next = state.src.slice(state.bMarks[first + 1], state.eMarks[first + 1]);
  if (end <= (state.eMarks[first] ?? 0) && !/^\s*\[[^\]]+\]:/.test(next)) return false;
  if (silent) return true;
  state.line = first + 1;
  while ((state.eMarks[state.line - 1] ?? end) < end) state.line++;
  const content = state.getLines(first, state.line, state.blkIndent, false);
  Object.assign(state.push("inline", "", 0), { content, map: [first, state.line], children: [] });
  return true;
}

function comment(state: StateInline, silent: boolean): boolean {
  const closer = COMMENTS.find(([opener]) => state.src.startsWith(opener, state.pos))?.[1];
  const end = closer && endOf(state, closer, state.pos + 2);
  if (!end || end > state.posMax) return false;
  if (!silent) state.push("comment", "", 0);
  state.pos = end;
  return true;
}

/** Each line becomes an item, so that its indentation does not make it code. A picture is no source. */
function withFrontMatterAsList(lines: readonly string[]): string[] {
  const fence = /^(?:---|\+\+\+)(?=\s*$)/.exec(lines[0] ?? "")?.[0];
  const hasKeys = fence !== undefined && /^(#|[\w"' -]+[:=])/.test(lines[1] ?? "");
  const end = hasKeys ? lines.findIndex((line, at) => at > 0 && [fence, "..."].includes(line.trimEnd())) : -1;
  return lines.map((line, at) => {
    if (at > end) return line;
    if (at === end) return "***";
    return at === 0 || /^\s*(image|cover|thumbnail|avatar|icon|logo)/i.test(line) ? "" : `- ${line.trim()}`;
  });
}

/** The body of an admonition or a footnote is indented, and so is anything in an MDX component. None of it is code. */
function withPlainIndents(lines: readonly string[], isMdx: boolean): string[] {
  let isBody = false;
  return lines.map((line) => {
    if (/^\S/.test(line)) isBody = /^(!!!|\?\?\?\+?|===) +\S|^\[\^[^\]]+\]:/.test(line);
    if (isMdx && /^\s{4,}(```|~~~)/.test(line)) return line.trimStart();
    return isBody ? line.replace(/^( {4}|\t)/, "") : line;
  });
}
