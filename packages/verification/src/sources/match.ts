import { type Address, parseAddress } from "./address";
import { SECONDARY_PAGES } from "./tiers";

/** The parts of an address that an entry does not name. */
export interface Rest {
  labels: string[];
  names: string[];
  /** The language that the path starts with, if the entry leaves it out. */
  locale?: string | undefined;
}

export interface Match extends Rest {
  /** Higher for an entry that names more. */
  precision: number;
}

const LOCALE = /^([a-z]{2})(?:[-_][a-z]{2,4})?$/;
const parsed = new Map<string, Address | undefined>();

/** An entry as a project may write it: with a scheme, `*.` or a final `*`. */
function parseEntry(entry: string): Address | undefined {
  if (!parsed.has(entry)) {
    const bare = entry
      .trim()
      .replace(/^(https?:\/\/)?(\*?\.)?/i, "")
      .replace(/\/\*{1,2}$/, "");
    parsed.set(entry, parseAddress(`https://${bare}`));
  }
  return parsed.get(entry);
}

export function isForeignLocale(name: string | undefined): boolean {
  return SECONDARY_PAGES.languages.includes(LOCALE.exec(name ?? "")?.[1] ?? "");
}

/** The most precise of the entries that the address falls under. Only whole labels and whole names match. */
export function bestMatch(address: Address, entries: readonly string[]): Match | undefined {
  return entries.flatMap((entry) => matchOf(address, parseEntry(entry)) ?? []).sort(byPrecision)[0];
}

export function byPrecision(a: Match, b: Match): number {
  return b.precision - a.precision;
}

function matchOf({ host, names }: Address, entry: Address | undefined): Match | undefined {
  if (!entry || (host !== entry.host && !host.endsWith(`.${entry.host}`))) return undefined;
  const depth = entry.host.split(".").length;
  const labels = host.split(".").slice(0, -depth);
  const [first = ""] = names;
  const isLocale = (LOCALE.exec(first)?.[1] === "en" || isForeignLocale(first)) && entry.names[0] !== first;
  const path = isLocale ? names.slice(1) : names;
  if (
    !entry.names.every(
      (name, at) => name === path[at] || `${name}.html` === path[at] || (name === "*" && at < path.length),
    )
  )
    return undefined;
  const precision = depth + entry.names.length;
  return { labels, names: path.slice(entry.names.length), locale: isLocale ? first : undefined, precision };
}
