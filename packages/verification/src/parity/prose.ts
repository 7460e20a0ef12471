import { blankMarkdownCode } from "@proofmark/core";
import type { Token } from "markdown-it";
import { boundedMarkdown, isTooDeep, TooMuchMarkdown } from "../bounded-markdown";

export interface ProseLine {
  text: string;
  line: number;
  isHeading: boolean;
}

/** The lines that a reader sees as the author's own: no code, comments or quotations. Throws `TooMuchMarkdown`. */
export async function readProse(body: string): Promise<ProseLine[]> {
  // A `---` under a block is meant as a rule, but would turn the block's fields into a heading.
  const markdown = (await boundedMarkdown()).disable(["lheading", "table", "reference", "inline"]);
  const tokens = markdown.parse(body.replace(/[\ufeff\u200b]/g, "").replaceAll("\u00a0", " "), {});
  const deep = tokens.find(isTooDeep)?.map;
  if (deep) throw new TooMuchMarkdown(`its lists or quotations are nested too deeply at line ${deep[0] + 1}`);
  const lines: ProseLine[] = [];
  const html = new HiddenHtml();
  let quoteDepth = 0;
  for (const [index, token] of tokens.entries()) {
    if (token.tag === "blockquote") quoteDepth += token.nesting;
    if (quoteDepth > 0 || !token.map || !["inline", "html_block"].includes(token.type)) continue;
    const isHeading = tokens[index - 1]?.type === "heading_open";
    for (const [offset, text] of html.visible(token).split("\n").entries()) {
      lines.push({ text, line: token.map[0] + offset + 1, isHeading: isHeading || /^\s*<h[1-6]\b/i.test(text) });
    }
  }
  return lines;
}

/** Keeps state, because a comment or a quotation in HTML can span several Markdown blocks. */
class HiddenHtml {
  private closer: string | undefined;

  visible({ type, content }: Token): string {
    const isHtml = type === "html_block";
    const text = isHtml && !this.closer && !content.includes("<!--") ? blankMarkdownCode(content) : content;
    const lastCommentEnd = text.lastIndexOf("-->");
    let [shown, at] = ["", 0];
    // Code spans are matched too, so that a `<!--` inside one opens nothing.
    for (const part of text.split(/(`[^`\n<>]{0,80}<[^`\n]{0,80}`|<!--|-->|<\/?(?:pre|blockquote)\b)/i)) {
      const mark = part.toLowerCase();
      if (mark === "<!--" && (isHtml || at < lastCommentEnd)) this.closer ??= "-->";
      if (isHtml && (mark === "<pre" || mark === "<blockquote")) this.closer ??= mark.replace("<", "</");
      shown += this.closer ? part.replace(/[^\n]+/g, "") : part;
      if (mark === this.closer) this.closer = undefined;
      at += part.length;
    }
    return shown;
  }
}
