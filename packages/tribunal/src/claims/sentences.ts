import { readStatements, sentencesOf } from "@proofmark/registry-discovery";
import { readablePart } from "../draft/limit";
import { voiceOf } from "./wording";

const MAX_SENTENCE_LENGTH = 1000;
const QUOTATION = /`[^`]*`|"[^"]{0,300}"|“[^“”]{0,300}”|«[^«»]{0,300}»/g;
const LOG_LINE = /^(?:\w*Error|error|warning|FAIL|PASS|npm ERR!|at \S+ \()(?::| |\S+:\d)/;

export interface Sentence {
  text: string;
  /** The nearest heading and the line that introduces it, as `voiceOf` gives them. */
  context: string;
}

/** What a draft says in its own voice: no fences, block quotes, quotations, struck text or open tasks. */
export async function ownSentences(draft: string): Promise<Sentence[]> {
  const text = readablePart(draft)
    .replace(/^[ \t]{0,8}(?:>|[-*+] \[ \]).*/gm, "")
    .replace(/~~[^~\n]{1,300}~~/g, "");
  const statements = await readStatements(text);
  return statements
    .filter(({ kind, text }) => kind !== "code" && !LOG_LINE.test(text))
    .flatMap(({ text, headings, leadIn = "" }) => {
      const context = voiceOf(`${headings.at(-1)?.slice(0, 200) ?? ""} ${leadIn.slice(-300)}`);
      return sentencesOf(text.replace(QUOTATION, (span) => (span.startsWith("`") ? span : "QUOTE")))
        .filter((sentence) => sentence.length <= MAX_SENTENCE_LENGTH)
        .map((sentence) => ({ text: sentence, context }));
    });
}

export function isQuestion(sentence: string): boolean {
  return /[?¿]/.test(sentence.replace(/`[^`]*`/g, ""));
}

export function clausesOf(sentence: string): string[] {
  const masked = sentence.replace(/`[^`]*`/g, (span) => "X".repeat(span.length));
  const starts = [
    0,
    ...[...masked.matchAll(/; |, (?=(?:so|and|but|which|así que|y|pero) )| (?=because |porque )/g)].map(
      ({ index }) => index,
    ),
  ];
  return starts.map((start, at) => sentence.slice(start, starts[at + 1]).replace(/^[;, ]+/, ""));
}
