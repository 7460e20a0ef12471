import type { LanguageId, LineRange } from "@proofmark/core";

interface CodeLine {
  line: number;
  /** Trimmed, with strings and comments blanked. */
  code: string;
  indent: number;
  /** Brackets opened, less those closed. */
  opened: number;
}

/** Past this a bracket is taken to be unbalanced, and the statement to be its first line. */
const MAX_STATEMENT_LINES = 3000;

const CLOSES = /^(?:[)\]}]|<\/|(?:end|fi|done|esac)\b(?!\s*[=:(]))/;
const CARRIES_ON = /^(?:[{.]|(?:else|elif|elsif|except|finally|catch|rescue|ensure|when|then|do|where)\b)/;
const ATTRIBUTE = /^(?:@(?!interface|implementation|end)[\w.:]+(?:\(.*)?|#\[.*|\[[A-Z].*\])$/;
const DATA: readonly LanguageId[] = ["yaml", "toml", "ini", "json", "markdown"];

/** Given a file's lines without their comments, finds the lines that a comment at some place covers. */
export function coverageFinder(lines: readonly string[], language: LanguageId): (comment: LineRange) => LineRange {
  const code = lines.flatMap(describe);
  const occupied = new Set(code.filter((line) => !/^\{\s*\}$/.test(line.code)).map(({ line }) => line));
  const statements = code.filter(({ line }) => occupied.has(line));
  const ends = new Map<number, number>();
  let next = 0;
  // Comments are asked about from the top down, so the search for the next statement never goes back.
  return ({ line, endLine }) => {
    if (occupied.has(line) || occupied.has(endLine)) return { line, endLine };
    while ((statements[next]?.line ?? Number.POSITIVE_INFINITY) < endLine) next++;
    const first = statements[next];
    if (!first || CLOSES.test(first.code)) return { line, endLine };
    if (!ends.has(next))
      ends.set(next, lastLine(first, statements.slice(next + 1, next + MAX_STATEMENT_LINES), language));
    return { line, endLine: ends.get(next) ?? endLine };
  };
}

function describe(text: string, index: number): CodeLine[] {
  const code = text.trim();
  if (code === "") return [];
  const opened = code.replace(/[^([{]/g, "").length - code.replace(/[^)\]}]/g, "").length;
  return [{ line: index + 1, code, indent: text.search(/\S/), opened }];
}

function lastLine(first: CodeLine, following: readonly CodeLine[], language: LanguageId): number {
  let last = first;
  let depth = first.opened;
  let awaitsDeclaration = !DATA.includes(language) && ATTRIBUTE.test(first.code);
  for (const line of following) {
    if (depth <= 0) {
      if (!awaitsDeclaration && !belongs(line, first, last, language)) return last.line;
      awaitsDeclaration &&= ATTRIBUTE.test(line.code);
    }
    depth = Math.max(0, depth) + line.opened;
    last = line;
  }
  return depth > 0 ? first.line : last.line;
}

/** Whether a line outside all brackets is still part of the statement. */
function belongs(line: CodeLine, first: CodeLine, last: CodeLine, language: LanguageId): boolean {
  if (line.code.startsWith("\0") || last.code.endsWith("\\")) return true;
  const adjacent = line.line === last.line + 1;
  if (language === "sql")
    return (
      !last.code.endsWith(";") &&
      !first.code.endsWith(",") &&
      line.indent >= first.indent &&
      line.opened >= 0 &&
      (adjacent || line.indent > first.indent)
    );
  if (language === "markdown") return adjacent;
  if (language === "toml" || language === "ini")
    return first.code.startsWith("[") ? !line.code.startsWith("[") : language === "ini" && line.indent > first.indent;
  if (line.indent !== first.indent) return line.indent > first.indent;
  if (language === "yaml") return /^[^-].*:$/.test(first.code) && /^-(?: |$)/.test(line.code);
  if (/[;,]$/.test(last.code) && last === first) return false;
  return CARRIES_ON.test(line.code) || (CLOSES.test(line.code) && last !== first && last.indent > first.indent);
}
