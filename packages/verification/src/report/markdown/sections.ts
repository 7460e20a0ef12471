import { type Block, plain, textOf } from "../outline";
import { isPlaceholder, spelling } from "../values";

/** By the start of a heading's `spelling`. The first that fits counts. */
const HEADINGS = {
  constraints: /^headerconstraints/,
  header: /^header|^verificationreview/,
  selfCheck: /^generatorselfcheck/,
  research: /^researchdomain|^research$|^generator(?!log|final|position|output)/,
  claims: /^claims(?!\d)/,
  implementation: /^implementationdomain|^implementation$/,
  criteria: /^(?:spec)?acceptancecriteria/,
  delta: /^behaviou?raldelta/,
  performance: /^performancedelta/,
  blocked: /^verificationblocked/,
  design: /^designdomain|^design$|^adrunderreview/,
  alternative: /^selected(?:rejected)?alternative/,
  location: /^counterproposallocation/,
  seriousness: /^seriousnessbar/,
  findings: /^(?:round\d+)?(?:critics?)?findings/,
  sources: /^(?:critics?(?:primary)?|primary)sources/,
  verdict: /^(?:round\d+|final)?verdict/,
  escalation: /^escalation/,
  audit: /^audittrail/,
};

export type SectionName = keyof typeof HEADINGS | "other";

export interface Section {
  name: SectionName;
  title: string;
  line: number;
  /** Deeper headings that the template does not have are among them. */
  blocks: Block[];
}

/** What comes before the first known heading belongs to the header. */
export function sectionsOf(blocks: readonly Block[]): Section[] {
  let open: Section = { name: "header", title: "", line: 1, blocks: [] };
  const sections = [open];
  let level = 0;
  for (const block of blocks) {
    const title = block.kind === "heading" && !block.isQuoted ? block.parts.join(" ") : undefined;
    const name = title === undefined ? undefined : nameOf(title, open.name === "findings" && block.depth > level);
    if (title === undefined || (!name && block.depth > level)) open.blocks.push(block);
    else {
      open = { name: name ?? "other", title, line: block.line, blocks: [] };
      sections.push(open);
      level = block.depth;
    }
  }
  return sections;
}

/** A finding's own heading may well begin like a section's. */
function nameOf(title: string, isAmongFindings: boolean): SectionName | undefined {
  if (isAmongFindings && /\b(?:CRITICAL|HIGH|MEDIUM|LOW)\b/.test(title) && !/^verdict/i.test(title)) return undefined;
  const start = spelling(title.slice(0, 100)).replace(/^\d+/, "");
  return (Object.keys(HEADINGS) as (keyof typeof HEADINGS)[]).find((name) => HEADINGS[name].test(start));
}

export function blocksIn(sections: readonly Section[], ...names: SectionName[]): Block[] {
  return sections.filter(({ name }) => names.includes(name)).flatMap(({ blocks }) => blocks);
}

export type Row<Column extends string> = Record<Column, string> & { line: number };

/** The rows of each table that has the `required` column. A row of nothing but placeholders is left out. */
export function rowsIn<Column extends string>(
  blocks: readonly Block[],
  columns: Record<Column, RegExp>,
  required: NoInfer<Column>,
): Row<Column>[] {
  const names = Object.keys(columns) as Column[];
  const rows: Row<Column>[] = [];
  let places: number[] = [];
  for (const block of blocks) {
    if (block.kind === "table-head") {
      const heads = block.parts.map((head) => spelling(plain(head).replace("#", "number")));
      places = names.map((name) => heads.findIndex((head) => columns[name].test(head)));
    }
    if (block.kind !== "row" || (places[names.indexOf(required)] ?? -1) < 0 || /^[-: ]*$/.test(textOf(block))) continue;
    const cells = places.map((place) => block.parts[place] ?? "");
    const isBlank = cells.every(
      (cell, index) => names[index] === "number" || /^\p{Pd}*$/u.test(cell) || isPlaceholder(cell),
    );
    const row = Object.fromEntries(names.map((name, index) => [name, cells[index]])) as Record<Column, string>;
    if (!isBlank) rows.push({ ...row, line: block.line });
  }
  return rows;
}
