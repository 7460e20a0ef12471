const MAX_STARS = 6;

/**
 * As people mean a path in a sentence: a folder stands for all in it, and a bare name for that name anywhere, unless
 * `isWhole`. It has no library behind it, since it runs before tool calls.
 */
export function pathMatches(written: string, path: string, isWhole = false): boolean {
  const glob = written.replace(/^\.?\/|\/(\*\*?)?$/g, (part) => (isWhole ? part : ""));
  if (path.startsWith("../") || glob.split("*").length > MAX_STARS) return false;
  const source = glob.replace(/\*\*\/|\*\*|\*|\{([^{}]*)\}|[.+?^$()[\]|\\{}]/g, (token, choices?: string) => {
    if (choices !== undefined) return `(?:${choices.replace(/[^\w,-]/g, "\\$&").replaceAll(",", "|")})`;
    return { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*" }[token] ?? `\\${token}`;
  });
  if (isWhole) return new RegExp(`^${source}$`).test(path);
  return new RegExp(`${glob.includes("/") ? "^" : "(?:^|/)"}${source}(?:/|$)`).test(path);
}
