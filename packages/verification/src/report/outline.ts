import type { Token } from "markdown-it";
import { boundedMarkdown, TooMuchMarkdown } from "../bounded-markdown";
import type { Refuse } from "./refuse";

/** A heading, a paragraph or a table's row, as a reader sees it. A link's target follows its text in brackets. */
export interface Block {
  kind: "heading" | "bullet" | "paragraph" | "table-head" | "row";
  /** A heading's level, or else how many lists are around it. */
  depth: number;
  /** The lines of a paragraph, or the cells of a row. They hold `LITERAL` marks until `plain` takes them out. */
  parts: string[];
  isQuoted: boolean;
  /** From 1. */
  line: number;
}

interface Outline {
  frontMatter: string;
  blocks: Block[];
}

const MAX_NESTING = 20;

/** Stands before a character that was escaped, so that it is never read as a placeholder, a checkbox or a separator. */
export const LITERAL = "\0";

const FRONT_MATTER = /^---[ \t]*\n((?:#.*\n|\n)*[\w-]+:[\s\S]*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const TOML_FRONT_MATTER = /^\+\+\+[ \t]*\n([\s\S]*?)\n\+\+\+[ \t]*(?:\n|$)/;
const STATUS_BADGE = /shields\.io\/badge\/status-([a-z_]{1,30})/i;
const FORMATTING_TAG = /^<\/?(?:b|i|u|em|strong|code|br|p|span|div|sub|sup|details|summary)(?:\s[^<>]*)?\/?>$/i;
const LIST_DEPTH = /^(?:bullet|ordered)_list_/;

export function plain(text: string): string {
  return text.replaceAll(LITERAL, "").trim();
}

export function textOf(block: Block): string {
  return plain(block.parts.join(" "));
}

/** Code blocks, comments and struck-out words are left out. */
export async function readOutline(source: string, refuse: Refuse): Promise<Outline> {
  const { frontMatter, tokens } = await tokensOf(source).catch((error) => {
    if (!(error instanceof TooMuchMarkdown)) throw error;
    return refuse(error.message, "Move logs and data into files of their own.");
  });
  // A list takes two levels: its own and its item's.
  const deep = tokens.find(({ level, map }) => level > 2 * MAX_NESTING + 1 && map)?.map;
  if (deep) refuse(`its lists or quotations are nested more than ${MAX_NESTING} deep`, "Flatten them.", deep[0] + 1);
  return { frontMatter, blocks: blocksOf(tokens) };
}

async function tokensOf(source: string): Promise<{ frontMatter: string; tokens: Token[] }> {
  const create = async (...without: string[]) => {
    const markdown = (await boundedMarkdown()).disable(["text_join", ...without]);
    markdown.normalizeLink = markdown.normalizeLinkText = (url) => url;
    return markdown;
  };
  const [outer, inner] = [await create(), await create("html_block", "code")];
  const text = source
    .replace(/\r+\n?/g, "\n")
    .replace(/[\ufeff\u200b]/g, "")
    .replaceAll("\u00a0", " ");
  const [matched = "", frontMatter = ""] = FRONT_MATTER.exec(text) ?? TOML_FRONT_MATTER.exec(text) ?? [];
  const references = {};
  const tokens = outer.parse(matched.replace(/.+/g, "") + text.slice(matched.length), references).flatMap((token) => {
    if (token.type !== "html_block") return token;
    // Markdown that touches a tag such as <details> is still meant to be read.
    return inner.parse(visibleHtml(token.content), references).map((one) => Object.assign(one, { map: token.map }));
  });
  return { frontMatter, tokens };
}

function visibleHtml(html: string): string {
  return html
    .replace(/<!--[\s\S]*?(?:-->|$)|<(pre|script|style|textarea)\b[\s\S]*?(?:<\/\1>|$)/gi, "")
    .replace(/^ *<h([1-6])\b[^<>]*>([^<>]*)<\/h\1>/gim, (_, level, title) => `${"#".repeat(Number(level))} ${title}`);
}

function blocksOf(tokens: readonly Token[]): Block[] {
  const blocks: Block[] = [];
  let [depth, quotes, line] = [0, 0, 1];
  for (const [index, token] of tokens.entries()) {
    if (token.map) line = token.map[0] + 1;
    if (LIST_DEPTH.test(token.type)) depth += token.nesting;
    if (token.tag === "blockquote") quotes += token.nesting;
    const place = { depth, isQuoted: quotes > 0, line };
    const opener = tokens[index - 1];
    if (token.type === "tr_open")
      blocks.push({ ...place, kind: opener?.type === "thead_open" ? "table-head" : "row", parts: [] });
    if (token.type !== "inline" || !opener) continue;
    const parts = linesOf(token.children ?? []);
    if (opener.tag === "td" || opener.tag === "th") blocks.at(-1)?.parts.push(parts.join(" "));
    else if (isHeading(opener, parts)) blocks.push({ ...place, kind: "heading", depth: Number(opener.tag[1]), parts });
    else if (parts[0]?.startsWith("|"))
      for (const row of parts) blocks.push({ ...place, kind: "row", parts: cellsOf(row) });
    else if (parts.length > 0) {
      blocks.push({ ...place, kind: tokens[index - 2]?.type === "list_item_open" ? "bullet" : "paragraph", parts });
    }
  }
  return blocks;
}

/** A `---` right under fields is meant as a rule. */
function isHeading(opener: Token, lines: readonly string[]): boolean {
  const isUnderlined = opener.markup === "-";
  return opener.type === "heading_open" && !(isUnderlined && (lines.length > 1 || lines[0]?.includes(": ")));
}

/** Of a row that a blank line or a comment has cut off from its table. */
function cellsOf(row: string): string[] {
  const cells = row.split(new RegExp(`(?<!${LITERAL})\\|`)).map((cell) => cell.trim());
  return cells.slice(1, cells.at(-1) === "" ? -1 : undefined);
}

function linesOf(children: readonly Token[]): string[] {
  let [text, struck, target] = ["", 0, ""];
  for (const { type, tag, nesting, content, markup, attrs } of children) {
    if (tag === "s") struck += nesting;
    if (type === "softbreak" || type === "hardbreak") text += "\n";
    else if (struck > 0) continue;
    else if (type === "text") text += content;
    else if (type === "image") text += badgeText(String(attrs?.[0]?.[1])) ?? content;
    else if (type === "text_special") text += markup === content ? content : specialText(content);
    else if (type === "code_inline") text += content.replace(/[<|]/g, `${LITERAL}$&`);
    else if (type === "html_inline") text += inlineHtml(content);
    else if (type === "link_open") target = markup === "autolink" ? "" : String(attrs?.[0]?.[1] ?? "");
    else if (type === "link_close" && /^[^#]/.test(target) && !text.endsWith(target)) text += ` (${target})`;
  }
  return text
    .split("\n")
    .map((line) => line.replace(/[ \t]+/g, " ").trim())
    .filter((line) => line !== "");
}

function badgeText(source: string): string | undefined {
  const status = STATUS_BADGE.exec(source)?.[1];
  return status && `Status: ${status.replaceAll("_", " ")}`;
}

function specialText(character: string): string {
  return character.trim() === "" ? " " : LITERAL + character;
}

/** Anything but a comment or formatting is a placeholder or a type, such as `Promise<string>`. */
function inlineHtml(html: string): string {
  if (html.startsWith("<!--")) return "";
  if (!FORMATTING_TAG.test(html)) return html.replace(/\s+/g, " ");
  return /^<br/i.test(html) ? "\n" : "";
}
