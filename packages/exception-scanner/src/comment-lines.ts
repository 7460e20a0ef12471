import type { LineRange, SourceComment } from "@proofmark/core";

export interface CommentLine {
  line: number;
  /** As written. */
  text: string;
  /** Without delimiters. */
  body: string;
  covers: LineRange;
  /** Whether it carries on from the comment line above. */
  continues: boolean;
  /** Whether the comment is showing it, and not saying it. */
  isExample: boolean;
}

/** No more of a line than this is read. */
const MAX_LINE_LENGTH = 1000;

const OPENER = /^(?:\{?\/\*[*!]*|\/\/[/!]*|<!--|<#|#[#=]*|--\[=*\[|--+|\{-|\(\*+|;+|%+(?![\w-]+%)|\*+(?!\/))/;
const CLOSER = /(?:\*\/\}?|-->|#>|\]=*\]$(?<=^--.*)|-\}|\*\))$/;
const DIRECTIVE =
  /^(?:@ts-|eslint|oxlint|tslint|stylelint|biome-ignore|deno-lint|prettier-ignore|istanbul |[cv]8 |node:coverage|noqa|nosec|nolint|nosonar|type: ?ignore|pragma:|shellcheck |(?:pylint|pyright|mypy|ruff|rubocop|swiftlint|lint):)/i;
const ANNOUNCES_EXAMPLE =
  /(?:\b(?:e\.g\.|for example|for instance|such as|like this|like so|as in)[:,]?|\b(?:examples?|usage|syntax|format|form|like|write|markers?):)$/i;

export function stripDelimiters(line: string): string {
  return line
    .replace(CLOSER, "")
    .replace(OPENER, "")
    .replace(/(?<=\s)\*+$/, "")
    .trim();
}

/** Another tool's comment, which has to stay on its line and so may carry a marker after it. */
export function startsWithDirective(body: string): boolean {
  return DIRECTIVE.test(body);
}

export function commentLines(comments: readonly SourceComment[]): CommentLine[] {
  const lines: CommentLine[] = [];
  let previous: SourceComment | undefined;
  let examples = exampleTracker();
  for (const comment of comments.toSorted((a, b) => a.line - b.line || a.column - b.column)) {
    const joined = previous !== undefined && isSameRun(previous, comment);
    if (!joined) examples = exampleTracker();
    for (const [offset, whole] of comment.text.split("\n").entries()) {
      const text = whole.trim().slice(0, MAX_LINE_LENGTH).normalize("NFC");
      // Inside a block, a second comment opener belongs to quoted code.
      const body = offset === 0 || text.startsWith("*") ? stripDelimiters(text) : text.replace(CLOSER, "").trim();
      const continues = joined || offset > 0;
      const isExample = examples(body, text.slice(0, text.indexOf(body)).endsWith("    "));
      lines.push({ line: comment.line + offset, text, body, covers: comment.covers, continues, isExample });
    }
    previous = comment;
  }
  return lines;
}

/** Line comments, one under the other, read as one text. */
function isSameRun(above: SourceComment, below: SourceComment): boolean {
  const isBlock = ({ text }: SourceComment): boolean => /^(?:\/\*|<!--)/.test(text);
  return below.line === above.endLine + 1 && below.column === above.column && !isBlock(above) && !isBlock(below);
}

/** Fed a comment's lines in order, says which are in a fence, under `@example`, set in as code, or announced. */
function exampleTracker(): (body: string, indented: boolean) => boolean {
  let fenced = false;
  let tagged = false;
  let announced = false;
  let inProse = false;
  return (body, indented) => {
    if (/^(?:```|~~~)/.test(body)) fenced = !fenced;
    if (/^<\/?(?:pre|code|example)>/.test(body)) fenced = !/<\/(?:pre|code|example)>/.test(body);
    if (/^@\w+(?:\s|$)/.test(body)) tagged = /^@(?:example|code)\b/.test(body);
    const isExample = fenced || tagged || announced || (indented && inProse);
    if (body !== "") announced = ANNOUNCES_EXAMPLE.test(body);
    inProse ||= body !== "" && !indented;
    return isExample;
  };
}
