const FENCE = /^[\s>]{0,40}(?:[-*+] +|\d{1,9}[.)] +)?(`{3,}|~{3,})(.*)/;
const CODE_SPAN = /(?<!`)(`{1,3})(?!`).{1,500}?(?<!`)\1(?!`)/g;

/** Markdown with its fenced blocks and code spans turned to spaces. Everything else keeps its line and column. */
export function blankMarkdownCode(text: string): string {
  const blank = (code: string): string => " ".repeat(code.length);
  let open: string | undefined;
  const lines = text.split("\n").map((line) => {
    const [, fence, rest = ""] = FENCE.exec(line) ?? [];
    if (open === undefined && (fence === undefined || rest.includes("`"))) return line.replace(CODE_SPAN, blank);
    if (open === undefined) open = fence;
    else if (fence?.startsWith(open) && rest.trim() === "") open = undefined;
    return blank(line);
  });
  return lines.join("\n");
}
