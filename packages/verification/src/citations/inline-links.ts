import type { Token } from "markdown-it";
import { parseAddress } from "../sources/address";
import { bestMatch } from "../sources/match";
import { SECONDARY } from "../sources/tiers";

export interface InlineLink {
  url: string;
  /** The tokens at which its text starts and its address stands. */
  from: Token;
  to: Token;
  /** Further lines down, inside a tag that spans several. */
  below?: number;
  /** Of the definition that it refers to. */
  label?: string | undefined;
}

const HOST = "[\\w.@:%[\\]\\u00c0-\\u052f-]";
const REST = '[^\\s<>"`|\\u2018-\\u201f\\u3000-\\u303f\\uff01-\\uff0f]';
const WITHOUT_SCHEME = "(?<![\\w./@-])(?:www\\.(?=[\\w-]+\\.)|(?=[\\w.-]{1,80}\\.(?:com|org|net|dev|to|ai|ly|be)/\\S))";
const BARE = new RegExp(`(?:https?://|${WITHOUT_SCHEME})${HOST}+(?:[/?#]${REST}*)?`, "gi");
const ATTRIBUTE = /\s(?:href|to|cite|url|link)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/gi;
const CODE_TAG = /^<(\/?)(?:code|pre|kbd|samp|tt|script|style|textarea)\b/i;
const PAIRS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

/** The links among one block's tokens. Pictures, comments and code are no citations. */
export function inlineLinks(tokens: readonly Token[]): InlineLink[] {
  const links: InlineLink[] = [];
  let open: Token | undefined;
  let isCode = false;
  for (const token of tokens) {
    const tag = token.type === "html_inline" ? CODE_TAG.exec(token.content) : null;
    if (tag) isCode = tag[1] === "";
    if (isCode) continue;
    if (token.type === "link_open") open = token;
    if (token.type === "link_close" && open) {
      links.push({ url: String(open.attrGet("href")), from: open, to: token, label: labelOf(open) });
      open = undefined;
    }
    if (token.type === "text" && !open) {
      for (const url of bareLinks(token.content)) links.push({ url, from: token, to: token });
    }
    if (token.type === "html_inline") for (const link of attributeLinks(token)) links.push(link);
  }
  return links;
}

function attributeLinks(tag: Token): InlineLink[] {
  let [below, counted] = [0, 0];
  return [...tag.content.matchAll(ATTRIBUTE)].map(({ 1: double, 2: single, 3: bare, index }) => {
    for (; counted <= index; counted++) if (tag.content[counted] === "\n") below++;
    return { url: (double ?? single ?? bare ?? "").replaceAll("&amp;", "&"), from: tag, to: tag, below };
  });
}

export function labelOf({ meta }: Token): string | undefined {
  return typeof meta?.label === "string" ? meta.label : undefined;
}

function bareLinks(text: string): string[] {
  // Cut first, so that `a,https://b` gives two links. An archive's `/https://` stays whole.
  return text.split(/(?<=[,;)\]])(?=\(?https?:\/\/)/i).flatMap((part) =>
    [...part.matchAll(BARE)].flatMap(([found]) => {
      const url = withoutPunctuation(found);
      if (/^(https?:|www\.)/i.test(url)) return /^https?:\/*$/i.test(url) ? [] : url;
      // `example.com/a` may be a package or a route, so it counts only on a site that is listed as secondary.
      const address = parseAddress(`https://${url}`);
      return address && SECONDARY.some(({ entries }) => bestMatch(address, entries)) ? `https://${url}` : [];
    }),
  );
}

/** An address ends at a bracket that it did not open, and before the sentence's own punctuation. */
function withoutPunctuation(found: string): string {
  const awaited: string[] = [];
  let end = 0;
  for (; end < found.length; end++) {
    const char = found.charAt(end);
    if (char in PAIRS) awaited.push(PAIRS[char] ?? "");
    else if (")]}".includes(char) && awaited.pop() !== char) break;
  }
  while (end > 0 && ".,:;!?*_~'([{".includes(found.charAt(end - 1))) end--;
  return found.slice(0, end);
}
