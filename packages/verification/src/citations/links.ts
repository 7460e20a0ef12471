import { blankMarkdownCode } from "@proofmark/core";
import type { Token } from "markdown-it";
import { parseAddress } from "../sources/address";
import { inlineLinks, labelOf } from "./inline-links";
import { parseMarkdown } from "./markdown";

/** A list item with all that is under it, a table's row, or else a paragraph. Lines count from 1. */
interface Item {
  first: number;
  last: number;
  /** The line of its table's header. */
  header?: number;
}

export interface Place {
  /** Where the link's text starts, and where its address or label stands. */
  first: number;
  line: number;
  item: Item;
}

interface Link {
  url: string;
  /** Where the address is written. */
  at: Place;
  /** Where a definition is referred to. */
  uses: Place[];
}

export interface FoundLinks {
  links: Link[];
  /** The lines, with code turned to spaces. */
  prose: string[];
  isWhole: boolean;
}

/** Every link to a web address, in the order of its lines. */
export async function findLinks(lines: readonly string[], isMdx: boolean): Promise<FoundLinks> {
  const { tokens, references, linesDown, isWhole } = await parseMarkdown(lines, isMdx);
  const links = new Map<string, Link>();
  const defined = new Map<string, Link>();
  const uses: [label: string, place: Place][] = [];
  const pictures = new Set<string | undefined>();
  const prose = [...lines];
  for (const { token, item } of withItems(tokens)) {
    const first = token.map ? token.map[0] + 1 : item.first;
    if (token.map && ["fence", "code_block"].includes(token.type)) prose.fill("", ...token.map);
    const label = token.type === "reference_definition" ? labelOf(token) : undefined;
    if (label !== undefined && !defined.has(label)) {
      const line = /\]:\s*$/.test(lines[first - 1] ?? "") ? first + 1 : first;
      defined.set(label, { url: references[label]?.href ?? "", at: { first, line, item }, uses: [] });
    }
    if (!token.children || (isMdx && /^(import|export)\s/.test(token.content))) continue;
    for (const child of token.children) if (child.type === "image") pictures.add(labelOf(child));
    for (const { url, from, to, below = 0, label: used } of inlineLinks(token.children)) {
      const at = { first: first + linesDown(from), line: first + linesDown(to) + below, item };
      if (used === undefined) links.set(`${at.line} ${url}`, { url, at, uses: [] });
      else uses.push([used, at]);
    }
  }
  for (const [label, place] of uses) defined.get(label)?.uses.push(place);
  const definitions = [...defined].flatMap(([label, link]) =>
    link.uses.length > 0 || !pictures.has(label) ? link : [],
  );
  return {
    links: [...links.values(), ...definitions]
      .filter(({ url }) => parseAddress(url))
      .sort((a, b) => a.at.line - b.at.line),
    prose: prose.map((line) => blankMarkdownCode(line)),
    isWhole,
  };
}

function* withItems(tokens: readonly Token[]): Generator<{ token: Token; item: Item }> {
  let [listItem, row]: (Item | undefined)[] = [];
  let depth = 0;
  let header = 0;
  for (const token of tokens) {
    const own = { first: (token.map?.[0] ?? 0) + 1, last: token.map?.[1] ?? 0 };
    if (token.tag === "li") depth += token.nesting;
    if (token.tag === "li") listItem = depth === 0 ? undefined : (listItem ?? own);
    if (token.type === "table_open") header = own.first;
    if (token.tag === "tr") row = token.nesting > 0 ? { ...own, header } : undefined;
    yield { token, item: row ?? listItem ?? own };
  }
}
