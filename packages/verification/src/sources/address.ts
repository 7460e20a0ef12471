/** A web address, reduced to what decides its tier. */
export interface Address {
  url: URL;
  /** In lower case, without `www.` or a final dot. */
  host: string;
  /** The path's names, decoded and in lower case. */
  names: string[];
}

const TRACKING = /^(utm_\w+|fbclid|gclid|dclid|msclkid|mc_[ce]id|igshid|ref_src|_ga|_gl|wt\.mc_id|highlight|hl)$/i;

/** Undefined for a relative link, and for any scheme but http and https. */
export function parseAddress(written: string): Address | undefined {
  const text = written
    .trim()
    .replace(/^(?=\/\/)/, "https:")
    .replace(/^(?=www\.[^/.]+\.)/i, "https://");
  if (!/^https?:/i.test(text) || !URL.canParse(text)) return undefined;
  const url = new URL(text);
  const host = url.hostname.replace(/\.$/, "").replace(/^www\d?\.(?=.+\.)/, "");
  return { url, host, names: pathNames(url).map((name) => name.toLowerCase()) };
}

export function pathNames({ pathname }: URL): string[] {
  return pathname.split("/").filter(Boolean).map(decoded);
}

function decoded(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** Equal for two spellings of one page. */
export function sourceKey(written: string): string {
  const address = parseAddress(written);
  if (!address) return written.trim().replace(/#.*/s, "").replace(/\/$/, "");
  const { url, host } = address;
  const query = [...url.searchParams].filter(([name]) => !TRACKING.test(name)).sort();
  return JSON.stringify([host, url.port, pathNames(url), query]);
}

/** Whether two links are equal but for their fragment, scheme, `www.`, final slash, and parameters that only track or style. */
export function sameSource(a: string, b: string): boolean {
  return sourceKey(a) === sourceKey(b);
}

/** Such a host means something only inside one machine or network. */
export function isInternalHost(host: string): boolean {
  if (host.startsWith("[")) return /^\[(::1?\]|f[cde])/.test(host);
  if (/^[\d.]+$/.test(host)) return /^(0|10|127|169\.254|192\.168|172\.(1[6-9]|2\d|3[01]))\./.test(host);
  return !host.includes(".") || /\.(localhost|local|internal|lan|home\.arpa)$/.test(host);
}

/** The link that a redirector or the Wayback Machine wraps. */
export function wrapped({ url, host, names }: Address): { inner: string; archived: boolean } | undefined {
  if (host === "web.archive.org") {
    const inner = /^\/web\/(?:[\d*]+[a-z_]*\/)?(?:https?:\/*)?(.+)/i.exec(url.pathname + url.search)?.[1];
    return inner === undefined ? undefined : { inner: `https://${inner}`, archived: true };
  }
  const redirects =
    (/^google\.[a-z.]{2,6}$/.test(host) && names[0] === "url") ||
    /(^|\.)safelinks\.protection\.outlook\.com$|^lm?\.facebook\.com$|^out\.reddit\.com$/.test(host);
  const targets = redirects ? ["url", "q", "u"].map((name) => url.searchParams.get(name) ?? "") : [];
  const inner = targets.find((target) => parseAddress(target));
  return inner === undefined ? undefined : { inner, archived: false };
}
