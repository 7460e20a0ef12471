import { type Block, plain, textOf } from "../outline";
import { isUnfilled } from "../values";
import { type Part, partNamed } from "./sections";

export interface Statement {
  text: string;
  /** A bullet of the part's own list, or a line that carries the part's label. */
  isItem: boolean;
}

export const KINDS = ["positive", "negative", "neutral"] as const satisfies Part[];

const LABEL = /^([^:：]{1,30})(?:[:：](?!\/\/)(.*)|$)/s;
const KIND_FIRST = /^\W{0,2}(good|bad|positive|negative|neutral)(?:,|[\])]| [—–-]) ?(.*)/is;
const SIGNS: Readonly<Record<string, Part>> = { "(+)": "positive", "(-)": "negative", "(0)": "neutral" };

interface Open {
  part: Part;
  /** Undefined for a label. */
  level?: number;
  /** Of a labelled bullet, whose part ends with its nested list. */
  within?: number;
  itemDepth?: number;
}

/** What stands under each part's heading or label. */
export function partsOf(blocks: readonly Block[]): Map<Part, Statement[]> {
  const parts = new Map<Part, Statement[]>();
  const stack: Open[] = [];
  const close = (ends: (open: Open) => boolean) => {
    while (stack.length > 0 && ends(stack.at(-1) as Open)) stack.pop();
  };
  const add = (text: string, isItem: boolean) => {
    const part = stack.at(-1)?.part;
    if (!part || isUnfilled(text)) return;
    if (!parts.has(part)) parts.set(part, []);
    parts.get(part)?.push({ text, isItem });
  };

  for (const block of blocks) {
    if (block.kind === "heading") {
      close(({ level }) => level === undefined || level >= block.depth);
      const part = partNamed(textOf(block));
      if (part) stack.push({ part, level: block.depth });
      if (part === "decision") add(LABEL.exec(textOf(block))?.[2]?.trim() ?? "", false);
      continue;
    }
    close(({ within }) => within !== undefined && block.depth < within + (block.kind === "bullet" ? 1 : 0));
    const labelOf = (line: string) => labelIn(line, stack);
    for (const [index, text] of statementsIn(block, labelOf).entries()) {
      const label = labelOf(text);
      const open = stack.at(-1);
      const isBullet = block.kind === "bullet" && index === 0;
      if (label) {
        close(({ level, within }) => level === undefined && (within === undefined || !isBullet));
        const hasText = label.rest !== "";
        stack.push({
          part: label.part,
          ...(isBullet && { within: block.depth }),
          ...(hasText && isBullet && { itemDepth: block.depth }),
        });
        add(label.rest, true);
      } else if (open) {
        if (isBullet) open.itemDepth ??= block.depth;
        add(text, isBullet && block.depth <= (open.itemDepth ?? 0));
      }
    }
  }
  return parts;
}

/** A paragraph is one statement, unless some of its lines carry labels. */
function statementsIn(block: Block, labelOf: (line: string) => unknown): string[] {
  if (block.kind === "row") return [plain(block.parts.join(": "))];
  if (block.kind === "table-head") return [];
  const statements: string[] = [];
  for (const line of block.parts.map(plain)) {
    const isNew = statements.length === 0 || (/[:：]/.test(line) && labelOf(line));
    statements.push(isNew ? line : `${statements.pop()} ${line}`);
  }
  return statements;
}

/** Under a heading, a label is only words, except for the three kinds under "Consequences". */
function labelIn(line: string, stack: readonly Open[]): { part: Part; rest: string } | undefined {
  const sign = SIGNS[line.slice(0, 3)];
  const [, name = "", rest = ""] = KIND_FIRST.exec(line) ?? LABEL.exec(line) ?? [];
  // "Good fit for the team" is a bullet's text.
  const isName =
    name.trim().split(" ").length === 1 || /(?:consequences|alternative|decision|citations|sources)$/i.test(name);
  const part =
    sign ?? (isName && (rest !== "" || name.length <= 8 || /^[ -~]+$/.test(name)) ? partNamed(name) : undefined);
  const heading = stack.findLast(({ level }) => level !== undefined)?.part;
  const isKind = KINDS.some((kind) => kind === part);
  if (!part || (heading && !(heading === "consequences" && isKind))) return undefined;
  return { part, rest: (sign ? line.slice(3) : rest).trim() };
}
