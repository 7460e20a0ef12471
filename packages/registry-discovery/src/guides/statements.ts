import type { Token } from "markdown-it";
import { bodyStart } from "../frontmatter";

/** One paragraph, list item, table row, heading or line of a fence. */
export interface Statement {
  /** Plain and on one line, with inline code kept in backticks. A row's cells are joined by " | ". */
  text: string;
  line: number;
  endLine: number;
  kind: "paragraph" | "item" | "row" | "heading" | "code";
  /** The headings above it, outermost first. */
  headings: string[];
  /** A numbered rule's own number as written, such as "8" or "20b". */
  label?: string;
  /** The parent item, the line that introduces its list, fence or paragraph, or a row's header. */
  leadIn?: string;
}

/** Markdown takes `20b.`, `•` and `1、` for the rest of the paragraph above. */
const OWN_MARKER = /^(?:(\d{1,4}[a-z]?)(?:[.)]\s+|、\s*)|[•◦▪·]\s*|(?=[✅❌🚫⛔]))/u;
const INTRODUCES = /[:：]$/;
const MAX_LABEL_LENGTH = 40;

/** Frontmatter, HTML comments and struck-out text are skipped. */
export async function readStatements(text: string): Promise<Statement[]> {
  const { default: MarkdownIt } = await import("markdown-it");
  const markdown = new MarkdownIt({ html: true });
  const lines = withoutColours(text.replace(/^\ufeff/, ""))
    .normalize("NFC")
    .split(/\r\n?|\n/);
  const body = lines.fill("", 0, bodyStart(lines)).map(withPlainSpaces).join("\n");
  // Guides wrap Markdown in tags such as <rules>, which would otherwise hide it.
  markdown.block.ruler.disable("html_block");
  const reader = new Reader((line) => plainText(markdown.parseInline(line, {})[0]?.children ?? []));
  for (const token of markdown.parse(withoutComments(body), {})) reader.take(token);
  return reader.statements;
}

/** Text that was copied from a terminal. */
export function withoutColours(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code begins with ESC.
  return text.replace(/\u001b\[[\d;]{0,40}m/g, "");
}

function withPlainSpaces(line: string): string {
  return /^\s*<\/?[\w-]{1,40}(?: [^<>]{0,200})?>\s*$/.test(line) ? "" : line.replaceAll("\u00a0", " ");
}

/** Code is matched too, so that a `<!--` inside it opens nothing. */
function withoutComments(text: string): string {
  const codeOrComment =
    /^[ \t]*(`{3,}|~{3,})[^`\n]*\n[\s\S]*?(?:^[ \t]*\1|(?![\s\S]))|`[^`\n]+`|<!--[\s\S]*?(?:-->[ \t]*|(?![\s\S]))/gm;
  return text.replace(codeOrComment, (found) => (found.startsWith("<!--") ? found.replace(/[^\n]+/g, "") : found));
}

function plainText(tokens: readonly Token[]): string {
  const parts = withoutStruck(tokens).map(({ type, content }) => {
    if (type === "code_inline") return `\`${content}\``;
    if (type === "html_inline")
      return /^<\/?(?:a|b|i|p|em|br|img|kbd|code|strong|summary)\b/.test(content) ? " " : content;
    if (type.endsWith("break")) return " ";
    return type === "text" ? content : "";
  });
  return parts.join("").replace(/\s+/g, " ").trim();
}

/** What is struck out is no longer said. A tag that is never closed, as in `<s>` for a string, strikes nothing. */
function withoutStruck(tokens: readonly Token[]): Token[] {
  const kept: Token[] = [];
  const starts: number[] = [];
  for (const token of tokens) {
    const tag = token.type === "html_inline" ? /^<(\/?)(?:s|del|strike)>/i.exec(token.content) : null;
    if (token.type === "s_open" || tag?.[1] === "") starts.push(kept.length);
    kept.push(token);
    if (token.type === "s_close" || tag?.[1] === "/") kept.length = starts.pop() ?? kept.length;
  }
  return kept;
}

interface OpenItem {
  label: string | undefined;
  leadIn: string | undefined;
  text?: string;
}

class Reader {
  readonly statements: Statement[] = [];
  private headings: { level: number; text: string }[] = [];
  private readonly listLeadIns: (string | undefined)[] = [];
  private readonly items: OpenItem[] = [];
  private introduction: string | undefined;
  private opener: Token | undefined;
  private row: { line: number; cells: string[] } | undefined;
  private header: string | undefined;

  constructor(private readonly plain: (markdown: string) => string) {}

  take(token: Token): void {
    const { type } = token;
    const line = (token.map?.[0] ?? 0) + 1;
    if (type === "inline") this.takeInline(token, line);
    else if (type === "fence" || type === "code_block") this.takeCode(token, type === "fence" ? line + 1 : line);
    else if (type.endsWith("_list_open")) this.listLeadIns.push(this.introduction ?? this.items.at(-1)?.text);
    else if (type.endsWith("_list_close")) this.listLeadIns.pop();
    else if (type === "list_item_open") this.items.push({ label: token.info, leadIn: this.listLeadIns.at(-1) });
    else if (type === "list_item_close") this.items.pop();
    else if (type === "table_open") this.header = undefined;
    else if (type === "tr_open") this.row = { line, cells: [] };
    else if (type === "tr_close") this.closeRow();
    if (type !== "inline" && type !== "paragraph_close" && type !== "paragraph_open") this.introduction = undefined;
    this.opener = token;
  }

  private takeInline({ content, children }: Token, line: number): void {
    if (this.row) {
      this.row.cells.push(plainText(children ?? []));
    } else if (this.opener?.type === "heading_open") {
      const [level, text] = [Number(this.opener.tag.slice(1)), plainText(children ?? [])];
      this.headings = this.headings.filter((heading) => heading.level < level);
      this.add({ kind: "heading", text, line, endLine: line, label: OWN_MARKER.exec(text)?.[1] });
      this.headings.push({ level, text });
    } else {
      this.takeParagraph(content.split("\n"), line);
    }
  }

  private takeParagraph(lines: readonly string[], firstLine: number): void {
    const item = this.items.at(-1);
    const starts = [...lines.keys()].filter((at) => at === 0 || OWN_MARKER.test(lines[at]?.trim() ?? ""));
    let leadIn = item?.text ?? item?.leadIn ?? this.introduction;
    for (const [index, start] of starts.entries()) {
      const end = starts[index + 1] ?? lines.length;
      const written = lines.slice(start, end).join("\n").trim();
      const marker = OWN_MARKER.exec(written);
      const text = this.plain(written.slice(marker?.[0].length ?? 0)).replace(/^\[[ xX]\] /, "");
      const opensItem = item !== undefined && item.text === undefined;
      const label = marker?.[1] ?? (opensItem ? item.label : undefined);
      const kind = marker || opensItem ? "item" : "paragraph";
      this.add({ kind, text, line: firstLine + start, endLine: firstLine + end - 1, label, leadIn });
      if (item && kind === "item") item.text = text;
      const isLabel = text.length <= MAX_LABEL_LENGTH && /^(\*\*|__)[^*_]+\1$/.test(written);
      this.introduction = INTRODUCES.test(text) || isLabel ? text : undefined;
      if (kind === "paragraph") leadIn = this.introduction;
    }
  }

  private takeCode({ content }: Token, firstLine: number): void {
    for (const [at, text] of content.split("\n").entries()) {
      const line = firstLine + at;
      this.add({ kind: "code", text: text.trim(), line, endLine: line, leadIn: this.introduction });
    }
  }

  private closeRow(): void {
    const { line = 0, cells = [] } = this.row ?? {};
    const text = cells.join(" | ");
    this.add({ kind: "row", text, line, endLine: line, leadIn: this.header });
    this.header ??= text;
    this.row = undefined;
  }

  private add({ label, leadIn, ...statement }: Omit<Statement, "headings">): void {
    if (statement.text === "") return;
    const headings = this.headings.map(({ text }) => text);
    this.statements.push({ ...statement, headings, ...(label && { label }), ...(leadIn && { leadIn }) });
  }
}
