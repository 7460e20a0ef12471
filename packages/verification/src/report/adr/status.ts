import { type Block, plain, textOf } from "../outline";
import { daysIn, isUnfilled, spelling } from "../values";
import { partNamed } from "./sections";

const MAX_LINE = 500;
const LABEL = /^(?:(?:adr|decision|current)?status(?:history)?|state|ステータス|状態)$/;
const STATUS_LINE = /(?:^\P{L}{0,6}|[|·•,;] ?)(?:(?:adr |decision |current )?status|ステータス|状態) ?[:：] ?(.*)/iu;
const PROPOSED = "(?:propos(?:ed|al)|pending|(?:in|under) review)\\b|提案|承認待ち|検討中|レビュー中";
const SETTLED =
  "(?:accepted|approved|adopted|decided|implemented|rejected|declined|withdrawn|deprecated|super[sc]eded|replaced|obsolete)\\b|承認|採択|採用|受理|受諾|却下|棄却|撤回|廃止|非推奨|置換|置き換え";
/** An emoji's name must hold a letter, or `:1:` could be matched in two ways, and a row of them in millions. */
const STATE = new RegExp(`^(?:\\P{L}|[年月日]|:[\\d_]*[a-z]\\w*:|(?:now|on|was) )*(?:(${PROPOSED})|${SETTLED})`, "iu");
const CHOICE_SEPARATOR = /[|/／]| or /;
const STEP_SEPARATOR = /[,;、。→⇒]|[-=]>|\. | and | then /;

interface Step {
  text: string;
  isProposed: boolean;
  day: string | undefined;
}

/** `status` is the line that decides, as written. A template's list of choices is no status. */
export function statusOf(
  frontMatter: string,
  blocks: readonly Block[],
): { status: string | undefined; proposed: boolean } {
  const declared = frontMatterValue(frontMatter, "status");
  const lines = (declared ? [declared] : statusLines(blocks))
    .map((line) =>
      line
        .slice(0, MAX_LINE)
        .replace(/^\[x\] ?/i, "")
        .trim(),
    )
    .filter((line) => !isUnfilled(line) && !line.startsWith("[ ]"));
  const isChoices = (line: string) =>
    line.split(CHOICE_SEPARATOR).filter((part) => STATE.test(part.replace(/^ ?draft/i, "proposed"))).length > 1;
  if (isChoices(lines[0] ?? "")) return { status: undefined, proposed: false };

  const steps = lines.flatMap(stepsIn);
  const [proposal, settled] = [true, false].map((wanted) =>
    latest(steps.filter(({ isProposed }) => isProposed === wanted)),
  );
  // Histories run in either direction, so only a later date reopens a settled decision.
  const isReopened = proposal?.day !== undefined && settled?.day !== undefined && proposal.day > settled.day;
  const step = settled && !isReopened ? settled : proposal;
  return { status: step?.text ?? lines[0], proposed: step?.isProposed ?? false };
}

export function frontMatterValue(frontMatter: string, key: string): string | undefined {
  const value = new RegExp(`^${key} ?[:=][ \\t]*(?:\\n[ \\t]+(?:- )?)?(.*)`, "im")
    .exec(frontMatter)?.[1]
    ?.slice(0, MAX_LINE);
  return (/^(["'])(.*)\1/.exec(value ?? "")?.[2] ?? value?.replace(/(?:^| )#.*/, ""))?.trim() || undefined;
}

function stepsIn(line: string): Step[] {
  // What stands in brackets after a state is a remark on it, often about another ADR.
  const steps = line.replace(/(?!^)\([^()]*\)/g, (remark) => remark.replace(/[,;]| and /g, " "));
  const parts = steps.split(STEP_SEPARATOR).flatMap((part) => {
    const state = STATE.exec(
      part.replace(/^\s*\p{L}{3,9} \d{1,2}\b|^\s*\d{1,2} \p{L}{3,9} (?=\d{4})/u, (date) =>
        STATE.test(date) ? date : "",
      ),
    );
    return state ? { part, isProposed: state[1] !== undefined } : [];
  });
  return parts.map(({ part, isProposed }) => ({
    text: line,
    isProposed,
    day: daysIn(parts.length > 1 ? part : line)[0],
  }));
}

function latest(steps: readonly Step[]): Step | undefined {
  return steps.toSorted((a, b) => (a.day ?? "").localeCompare(b.day ?? "")).at(-1);
}

/** The first place that gives a status. In the body, a table or a line is more often about something else. */
function statusLines(blocks: readonly Block[]): string[] {
  let [isBody, fallback]: [boolean, string[] | undefined] = [false, undefined];
  for (const [index, block] of blocks.entries()) {
    const text = textOf(block).slice(0, MAX_LINE);
    const isLabel =
      LABEL.test(spelling(text).replace(/^\d+/, "")) ||
      /^(?:ステータス ?\(status\)|status ?\(ステータス\))$/i.test(text);
    if (block.kind === "heading" && isLabel)
      return sectionLines(following(blocks, index, ({ kind }) => kind !== "heading"));
    if (block.kind === "heading")
      isBody = index > 0 && !/^(?:meta|メタ)/i.test(text) && (isBody || partNamed(text) !== undefined);
    const written = block.parts.flatMap((line) => STATUS_LINE.exec(plain(line).slice(0, MAX_LINE))?.[1] || []);
    if (written.length > 0 && (!isBody || block.kind === "heading")) return written;
    if (written.length > 0 && block.kind === "paragraph" && !block.isQuoted) fallback ??= written;
    if (isBody) continue;
    const below = isLabel && block.kind !== "row" ? blocks[index + 1] : undefined;
    if (below && block.kind !== "table-head")
      return sectionLines([below, ...following(blocks, index + 1, ({ depth }) => depth > block.depth)]);
    if (block.kind === "paragraph" && LABEL.test(spelling(block.parts[0] ?? "")))
      return block.parts.slice(1).map(plain);
    const cells = tableStatus(blocks, index);
    if (cells) return cells;
  }
  return fallback ?? [];
}

function tableStatus(blocks: readonly Block[], index: number): string[] | undefined {
  const block = blocks[index];
  if (block?.kind !== "row" && block?.kind !== "table-head") return undefined;
  const column = block.parts.findIndex((cell) => LABEL.test(spelling(cell)));
  if (column < 0) return undefined;
  const beside = plain(block.parts[column + 1] ?? "");
  if (block.kind === "row" || STATE.test(beside)) return [beside];
  const rows = following(blocks, index, ({ kind }) => kind === "row");
  return rows.map((row) => [plain(row.parts[column] ?? ""), ...daysIn(textOf(row)).slice(0, 1)].join(" "));
}

function following(blocks: readonly Block[], index: number, belongs: (block: Block) => boolean): Block[] {
  const end = blocks.findIndex((block, at) => at > index && !belongs(block));
  return blocks.slice(index + 1, end < 0 ? undefined : end);
}

/** A line that begins in lower case continues a sentence, and starts no step of a history. */
function sectionLines(blocks: readonly Block[]): string[] {
  return blocks.flatMap((block) => {
    if (block.kind === "table-head") return [];
    if (block.kind === "row") return plain(block.parts.join("; "));
    const lines = block.parts
      .map(plain)
      .join("\n")
      .replace(/\n(?=\p{Ll})/gu, " ")
      .split("\n");
    return lines.map((line) => STATUS_LINE.exec(line.slice(0, MAX_LINE))?.[1] ?? line);
  });
}
