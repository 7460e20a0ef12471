/** Whether the pieces stand in `text` in this order. When `whole`, the first starts it and the last ends it. */
export function matchesInOrder(text: string, pieces: readonly string[], whole = false): boolean {
  if (whole && pieces.length === 1) return text === pieces[0];
  if (whole && !(text.startsWith(pieces[0] ?? "") && text.endsWith(pieces.at(-1) ?? ""))) return false;
  let offset = 0;
  for (const piece of pieces) {
    const found = text.indexOf(piece, offset);
    if (found === -1) return false;
    offset = found + piece.length;
  }
  return true;
}

/**
 * Runners read a path as a prefix, a glob or a regular expression. All three come down to literal pieces in order,
 * which also keeps a user's pattern from being compiled.
 */
export function looseMatcher(pattern: string): (path: string) => boolean {
  const choices = pattern
    .replace(/\(\?x\)|<rootDir>|\s/g, "")
    .replace(/\{[^{}]*\}|\[[^[\]]*\]|(?<=[\w.?@+])\([^()]*\)/g, "*")
    .split(/[|,]/)
    .map((choice) =>
      choice
        .replace(/^\.(?:\/|$)|\.\.\.$|[\\^$()]/g, "")
        .split(/\*\*\/?|\.[*+](?![\w.])|[*?+]/)
        .filter((piece) => piece !== ""),
    );
  return (path) => choices.some((pieces) => matchesInOrder(`/${path}/`, pieces));
}
