import { MAX_FILE_BYTES } from "@proofmark/core";
import { type Block, readOutline, textOf } from "../outline";
import { refusingArtifact } from "../refuse";
import { linksIn, spelling } from "../values";

export interface AdrSections {
  frontMatter: string;
  /** All that is outside the counter-proposals. */
  own: Block[];
  /** Each without its heading. */
  counterProposals: Block[][];
}

const PARTS = {
  alternative: /^(?:selected|rejected)*alternative(?!s)|^(?:選択した|選んだ)?代替案/,
  context: /^(?:same|shared)?(?:context|constraints|background)|^(?:背景|文脈|コンテキスト|コンテクスト|制約|前提)/,
  decision: /^(?:alternative|proposed)?decision(?!drivers?|makers?|record|log|date)|^(?:決定|決断|判断)(?!要因|者|日)/,
  positive:
    /^(?:positive|good|pros$|benefits|advantages)|^(?:ポジティブ|肯定|良い|よい|好ましい|利点|長所|メリット|プラス|正の)/,
  negative:
    /^(?:negative|bad|cons$|drawbacks|disadvantages)|^(?:ネガティブ|否定|悪い|好ましくない|欠点|短所|デメリット|マイナス|負の)/,
  neutral: /^neutral|^(?:ニュートラル|中立)/,
  consequences: /^consequences|^(?:結果|影響|帰結)/,
  evidence:
    /^(?:independent|primary)?(?:evidence|citations?|sources|references)|^(?:独立)?(?:根拠|証拠|引用|出典|参照|参考)/,
  recommendation: /^recommendation|^推奨/,
};
export type Part = keyof typeof PARTS;

const COUNTER_PROPOSAL =
  /^(?:(?:architecture)?critics?)?counterproposal|^(?:対案|反対提案|反対案|対抗案|対抗提案|逆提案|カウンター(?:プロポーザル|提案))/;
const ANSWER = /^(?:s?(?:response|reply|rebuttal|answer|location)|への|に対する)/;

function start(title: string): string {
  return spelling(title.slice(0, 100)).replace(/^\d+/, "");
}

/** Which part of a decision record a heading or a label names, also with "Counter-" before it. */
export function partNamed(title: string): Part | undefined {
  const name = start(title).replace(/^(?:counter(?:proposal)?|反対|対案の?|対抗)/, "");
  // "Alternative decision" is a decision.
  return PARTS.decision.test(name) ? "decision" : (Object.keys(PARTS) as Part[]).find((part) => PARTS[part].test(name));
}

export async function readAdrSections(text: string): Promise<AdrSections> {
  const refuse = refusingArtifact("the ADR");
  if (Buffer.byteLength(text) > MAX_FILE_BYTES)
    refuse(`it is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB`, "Move its attachments into files of their own.");
  const { frontMatter, blocks } = await readOutline(text, refuse);
  const sections: AdrSections = { frontMatter, own: [], counterProposals: [] };
  let open: { level: number; blocks: Block[]; parts: Set<Part | undefined>; hasSubheadings: boolean } | undefined;
  let hasDecided = false;
  for (const block of blocks) {
    if (block.kind === "heading" && !block.isQuoted) {
      const part = partNamed(textOf(block));
      if (opensCounterProposal(block, sections.own.length === 0) && !(open && part && block.depth > open.level)) {
        open = { level: block.depth, blocks: [], parts: new Set(), hasSubheadings: false };
        sections.counterProposals.push(open.blocks);
        continue;
      }
      if (open && block.depth > open.level) open.hasSubheadings ||= open.parts.size === 0;
      else if (open && hasDecided && block.depth === open.level && !open.hasSubheadings && continues(open.parts, part))
        open.parts.add(part);
      else open = undefined;
      hasDecided ||= !open && part === "decision";
    }
    (open?.blocks ?? sections.own).push(block);
  }
  return sections;
}

/** An ADR's title may be about counter-proposals, and its author's answer to one is not another. */
function opensCounterProposal(heading: Block, isFirst: boolean): boolean {
  const name = start(textOf(heading));
  return (
    !(isFirst && heading.depth === 1) && COUNTER_PROPOSAL.test(name) && !ANSWER.test(name.replace(COUNTER_PROPOSAL, ""))
  );
}

/** Some write the parts at the counter-proposal's own depth. They then begin as a decision record does. */
function continues(seen: ReadonlySet<Part | undefined>, part: Part | undefined): boolean {
  if (!part || seen.has(part)) return false;
  return seen.size > 0 || ["alternative", "context", "decision"].includes(part);
}

export function linksOf(blocks: readonly Block[]): string[] {
  return [...new Set(blocks.flatMap((block) => linksIn(textOf(block))))];
}
