import { type DateReading, groupBy, type NotMeasured } from "@proofmark/core";
import { TooMuchMarkdown } from "../bounded-markdown";
import { type Escape, findEscapes } from "./escapes";
import { findLinks } from "./links";
import { retrievalDates } from "./retrieval";

export interface Citation {
  url: string;
  /** Where the address is written: for a reference-style link, its definition. */
  line: number;
  excerpt: string;
  /** The links of each item that cites it, its own among them. */
  items: (readonly string[])[];
  retrieved: DateReading | undefined;
  allowedBy: Escape | undefined;
}

export interface CitedDocument {
  path: string;
  wasRead: boolean;
  /** Without its code. */
  prose: string;
  citations: Citation[];
  /** The lines of escapes that stand beside no link. */
  strayEscapes: number[];
  notMeasured: NotMeasured[];
}

const MAX_LENGTH = 2 ** 20;
const MAX_LINKS = 10_000;
const EXCERPT_LENGTH = 1000;

/** The web addresses that a Markdown or MDX document cites. */
export async function readCitations(path: string, text: string, escapePattern: string): Promise<CitedDocument> {
  if (text.length > MAX_LENGTH) return unreadDocument(path, "over 1 MiB of text, so its citations were not read");
  try {
    return await citationsOf(path, text, escapePattern);
  } catch (error) {
    if (!(error instanceof TooMuchMarkdown)) throw error;
    return unreadDocument(path, `${error.message}, so its citations were not read`);
  }
}

async function citationsOf(path: string, text: string, escapePattern: string): Promise<CitedDocument> {
  const lines = text
    .replace(/^\ufeff/, "")
    .replaceAll("\u00a0", " ")
    .split(/\r\n?|\n/);
  const { links, prose, isWhole } = await findLinks(lines, /\.mdx$/i.test(path));
  const places = links.flatMap(({ url, at, uses }) => [at, ...uses].map((place) => ({ url, ...place })));
  if (places.length > MAX_LINKS) return unreadDocument(path, `over ${MAX_LINKS} links, so its citations were not read`);

  const linked = new Set(places.flatMap(({ first, line }) => [first, line]));
  const hasLink = (line: number) => linked.has(line);
  const escapes = findEscapes({ lines, prose }, escapePattern, hasLink);
  const byLine = new Map([...groupBy(escapes, ({ covers }) => covers)].map(([line, on]) => [line, best(on)]));
  const byItem = new Map(
    [...groupBy(places, ({ item }) => item)].map(([item, on]) => [item, on.map(({ url }) => url)]),
  );
  const dateAt = retrievalDates(prose, hasLink);
  const escapeAt = ({ first, line }: { first: number; line: number }) => best([byLine.get(first), byLine.get(line)]);

  const citations = links.map(({ url, at, uses }): Citation => {
    const atUses = uses.map(escapeAt);
    const atEveryUse = atUses.every(Boolean) ? (atUses.find((one) => !one?.reason) ?? atUses[0]) : undefined;
    return {
      url,
      line: at.line,
      excerpt: lines[at.line - 1]?.slice(0, EXCERPT_LENGTH) ?? "",
      items: (uses.length > 0 ? uses : [at]).map(({ item }) => byItem.get(item) ?? []),
      retrieved: [at, ...uses].map(dateAt).find(Boolean),
      allowedBy: best([escapeAt(at), atEveryUse]),
    };
  });
  return {
    path,
    wasRead: true,
    prose: prose.join("\n"),
    citations,
    strayEscapes: escapes.filter(({ covers }) => !hasLink(covers)).map(({ line }) => line),
    notMeasured: isWhole ? [] : [{ what: path, reason: "part of it is nested too deeply, or in unclosed fences" }],
  };
}

export function unreadDocument(path: string, reason: string): CitedDocument {
  return { path, wasRead: false, prose: "", citations: [], strayEscapes: [], notMeasured: [{ what: path, reason }] };
}

function best(escapes: readonly (Escape | undefined)[]): Escape | undefined {
  return escapes.find((one) => one?.reason) ?? escapes.find(Boolean);
}
