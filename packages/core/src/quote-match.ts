/** How many lines away from its cited place a quote may be. */
export const MAX_DRIFT = 3;

/**
 * The line on which a quote starts, if that is near the cited one; the nearest when there are several. Whitespace is
 * ignored, and a quote may span lines. A cited line inside such a quote counts as its place.
 */
export function locateQuote(lines: readonly string[], quote: string, cited: number): number | undefined {
  const wanted = squeezed(quote);
  const first = Math.max(1, cited - MAX_DRIFT - (quote.trim().split("\n").length - 1));
  const starts = Array.from({ length: cited + MAX_DRIFT - first + 1 }, (_, offset) => first + offset);
  starts.sort((a, b) => Math.abs(a - cited) - Math.abs(b - cited));
  return wanted === "" ? undefined : starts.find((line) => startsOn(lines, line - 1, wanted));
}

function startsOn(lines: readonly string[], index: number, wanted: string): boolean {
  const own = squeezed(lines[index] ?? "");
  let text = own;
  for (let next = index + 1; next < lines.length && text.length < own.length + wanted.length; next++) {
    text += squeezed(lines[next] ?? "");
  }
  const at = text.indexOf(wanted);
  return at >= 0 && at < own.length;
}

export function squeezed(text: string): string {
  return text.normalize("NFC").replace(/\s+/g, "");
}
