import { ProofmarkError } from "@proofmark/core";
import { TooMuchMarkdown } from "../bounded-markdown";
import { type ProseLine, readProse } from "./prose";
import { MAX_LINE, parsePersona, type Review, readReview } from "./values";

export interface ReviewBlock extends Review {
  /** Of the title, from 1. */
  line: number;
}

interface Section {
  title: ProseLine;
  /** The title's words other than "Self-review". */
  subject: string;
  lines: string[];
}

const MAX_BODY_BYTES = 1024 * 1024;
const TITLE = /^[^\p{L}]{0,12}self[\p{Pd} ]?review\b(.*)/iu;
const PERSONA_FIRST =
  /^[^\p{L}]{0,12}((?:\p{L}+[\p{Pd} ])?(?:architect|security))[\p{Pd} :]{1,3}self[\p{Pd} ]?review\b(.*)/iu;
const REMARK = /\(.*|\b(?:(?:final|last|first|second|third) )?round\b.*/i;
const ROUND = /\bround[ :#]{0,3}(-?\d+(?:\.\d+)?)(?: ?(?:of|\/) ?\d+)?/i;
const FIELD = /^[^\p{L}\p{N}]{0,8}(score|severity) ?(?:[:：=|]|\p{Pd}{1,2} |[–—])(.*)/iu;
const NEXT_FIELD = /\b(?=(?:score|severity|covered|missing|changes) ?[:：=])/i;
const LIST = /^[^\p{L}]{0,8}(?:covered|missing|changes)\b/iu;

/** In the order written. `Skipped` and `Exhausted` notes are not reviews, and are left out. */
export async function readReviewBlocks(body: string): Promise<ReviewBlock[]> {
  if (Buffer.byteLength(body) > MAX_BODY_BYTES) throw tooLarge("it is larger than 1 MiB");
  const prose = await readProse(body).catch((error) => {
    throw error instanceof TooMuchMarkdown ? tooLarge(error.message) : error;
  });
  return sectionsOf(prose).flatMap((section) => blockOf(section) ?? []);
}

function tooLarge(cause: string): ProofmarkError {
  return new ProofmarkError("BODY_TOO_LARGE", `Cannot read the pull request's body: ${cause}.`, {
    help: "Pass only the body's text, and move long logs out of it.",
  });
}

function sectionsOf(prose: readonly ProseLine[]): Section[] {
  const sections: Section[] = [];
  let open: Section | undefined;
  for (const line of prose) {
    const text = plain(line.text);
    const subject = TITLE.exec(text)?.[1] ?? PERSONA_FIRST.exec(text)?.slice(1).join(" ");
    const isCode = !line.isHeading && line.text.trimStart().startsWith("`");
    if (subject !== undefined && !isCode && (line.isHeading || /\bround|architect|security/i.test(subject))) {
      open = { title: line, subject, lines: [] };
      sections.push(open);
    } else if (line.isHeading && !FIELD.test(text)) open = undefined;
    else open?.lines.push(text);
  }
  return sections;
}

/** Cut first, which also bounds the work of every later pattern. */
function plain(text: string): string {
  return text
    .trimStart()
    .slice(0, MAX_LINE)
    .replace(/<\/?[a-z][^<>]*>|&nbsp;|_/gi, " ")
    .replace(/&[mn]dash;/g, "—")
    .replace(/[*`\\]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

function blockOf({ title, subject, lines }: Section): ReviewBlock | undefined {
  const round = ROUND.exec(subject);
  const persona = personaIn(subject, round);
  if (/^(?:skipped|exhausted)\b/.test(persona)) return undefined;
  const fields = fieldsIn(lines);
  const isKnown = /^(?:code-|impl-)?(?:architect|security)$/.test(persona);
  // With no field, only a whole heading claims a review; less is a section's title or a sentence about one.
  const isClaimed = title.isHeading && isKnown && round !== null && !/skipped|exhausted/i.test(subject);
  const isRated = fields.score.length + fields.severity.length > 0 && (isKnown || round !== null);
  if (!isClaimed && !isRated) return undefined;

  const review = readReview({ persona, round: round?.[1], score: fields.score[0], severity: fields.severity[0] });
  for (const name of ["score", "severity"] as const) {
    const differs = fields[name].slice(1).some((value) => readReview({ [name]: value })[name] !== review[name]);
    if (differs) review.malformed.push(`gives more than one ${name}`);
  }
  return { ...review, line: title.line };
}

function personaIn(subject: string, round: RegExpExecArray | null): string {
  if (!round) return parsePersona(subject.replace(REMARK, "")) ?? parsePersona(subject) ?? "";
  return (
    parsePersona(subject.slice(0, round.index)) ?? parsePersona(subject.slice(round.index + round[0].length)) ?? ""
  );
}

function fieldsIn(lines: readonly string[]): Record<"score" | "severity", string[]> {
  const fields = { score: [] as string[], severity: [] as string[] };
  let isInLists = false;
  for (const line of lines) {
    isInLists ||= LIST.test(line);
    if (!FIELD.test(line)) continue;
    for (const part of line.split(NEXT_FIELD)) {
      const [, name, value = ""] = FIELD.exec(part) ?? [];
      if (!name) continue;
      const values = name.toLowerCase() === "score" ? fields.score : fields.severity;
      // An item under MISSING may have a severity of its own.
      if (!isInLists || values.length === 0) values.push(value);
    }
  }
  return fields;
}
