import { blankMarkdownCode, type LanguageId, type SourceComment } from "@proofmark/core";
import { coverageFinder } from "./covers";
import { FAMILIES } from "./families";
import type { Token } from "./tokens";

interface Span {
  kind: Token["kind"];
  start: number;
  end: number;
}

const EMBEDDING: readonly LanguageId[] = ["html", "vue", "svelte"];

/**
 * A file's comments, without a grammar: strings are skipped by the rules of the language's family, and `covers`
 * follows brackets and indentation. Without a language, the common comment and string styles are all read.
 */
export function lexComments(file: { path?: string; text: string; language?: LanguageId }): SourceComment[] {
  const { text } = file;
  const language = file.language && file.language !== "unknown" ? file.language : guessLanguage(file.path ?? "");
  const spans = spansOf(language === "markdown" ? blankMarkdownCode(text) : text, language);
  const coverageOf = coverageFinder(codeOnly(text, spans).split("\n"), language);

  let line = 1;
  let lineStart = 0;
  let nextBreak = text.indexOf("\n");
  return spans
    .filter(({ kind }) => kind === "comment")
    .map(({ start, end }) => {
      for (; nextBreak >= 0 && nextBreak < start; nextBreak = text.indexOf("\n", lineStart)) {
        line++;
        lineStart = nextBreak + 1;
      }
      const written = text.slice(start, end).trimEnd();
      const range = { line, endLine: line + written.split("\n").length - 1 };
      return { text: written, ...range, column: start - lineStart, covers: coverageOf(range) };
    });
}

/** Only prose needs telling apart: what looks like a comment there is a heading or an example. */
function guessLanguage(path: string): LanguageId {
  if (/\.(?:md[cx]?|markdown)$/i.test(path)) return "markdown";
  return /\.(?:txt|rst|adoc|org|patch|diff|snap|log|csv|jsonl)$/i.test(path) ? "text" : "unknown";
}

function spansOf(text: string, language: LanguageId): Span[] {
  const tokens = FAMILIES[language];
  const embeds = EMBEDDING.includes(language);
  const openers = [...tokens.map(({ opens }) => opens), embeds ? "<(?:script|style)\\b[^<>]{0,500}>" : "(?!)"];
  const next = new RegExp(openers.map((opens) => `(${opens})`).join("|"), "gm");
  const spans: Span[] = [];
  const falseStarts = new Map<Token, number>();
  for (let match = next.exec(text); match; match = next.exec(text)) {
    const token = tokens[match.slice(1).findIndex((group) => group !== undefined)];
    const from = next.lastIndex;
    if (!token) {
      next.lastIndex = addEmbedded(text, from, match[0], spans);
      continue;
    }
    const failed = falseStarts.get(token) ?? 0;
    if (failed === token.maxFalseStarts) continue;
    const end = token.end(text, from, match[0]);
    if (end === undefined) falseStarts.set(token, failed + 1);
    else spans.push({ kind: token.kind, start: match.index, end });
    next.lastIndex = end ?? from;
  }
  return spans;
}

/** Adds the spans of a `<script>` or `<style>` element, and returns where its content ends. */
function addEmbedded(text: string, from: number, tag: string, spans: Span[]): number {
  const isScript = tag.startsWith("<script");
  const closing = tag.endsWith("/>") ? from : text.indexOf(isScript ? "</script" : "</style", from);
  const end = closing < 0 ? text.length : closing;
  for (const span of spansOf(text.slice(from, end), isScript ? "javascript" : "css")) {
    spans.push({ kind: span.kind, start: from + span.start, end: from + span.end });
  }
  return end;
}

/** Comments become spaces. Strings become quotes, and each line that one runs on to begins with a NUL. */
function codeOnly(text: string, spans: readonly Span[]): string {
  const pieces = spans.map(({ kind, start, end }, index) => {
    const blanked = text
      .slice(start, end)
      .replace(/[^\n]+/g, (run) => (kind === "comment" ? " " : '"').repeat(run.length));
    const marked = kind === "string" ? blanked.replace(/\n(?!$)/g, "\n\0") : blanked;
    return text.slice(spans[index - 1]?.end ?? 0, start) + marked;
  });
  return pieces.join("") + text.slice(spans.at(-1)?.end ?? 0);
}
