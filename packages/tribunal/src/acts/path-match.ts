const PART = /\*\*\/|\*\*|\*|\{[^{}]*\}|[^*{]+|\{/g;

/**
 * As people mean a path in a sentence: a folder stands for all in it, and a bare name for that name anywhere, unless
 * `isWhole`. It has no library behind it, since it runs before tool calls, and it never backtracks.
 */
export function pathMatches(written: string, name: string, isWhole = false): boolean {
  const glob = written.normalize("NFC").replace(/^\.?\/|\/(\*\*?)?$/g, (part) => (isWhole ? part : ""));
  const path = name.normalize("NFC");
  if (path.startsWith("../")) return false;
  let ends = [0];
  for (const part of (isWhole || glob.includes("/") ? glob : `**/${glob}`).match(PART) ?? []) {
    ends = endsAfter(part, ends, path);
    if (ends.length === 0) return false;
  }
  return ends.some((end) => end === path.length || (!isWhole && path[end] === "/"));
}

/** Every place where a part of the glob can end, given every place where it can start. */
function endsAfter(part: string, starts: readonly number[], path: string): number[] {
  if (!part.startsWith("*")) {
    const choices = /^\{.*\}$/s.test(part) ? part.slice(1, -1).split(",") : [part];
    const after = (start: number) => choices.flatMap((one) => (path.startsWith(one, start) ? start + one.length : []));
    return [...new Set(starts.flatMap(after))];
  }
  const [isStart, ends] = [new Set(starts), [] as number[]];
  for (let at = 0, isOpen = false; at <= path.length; at++) {
    const followsSlash = path[at - 1] === "/";
    isOpen = isStart.has(at) || (isOpen && !(part === "*" && followsSlash));
    if (part === "**/" ? isStart.has(at) || (isOpen && followsSlash) : isOpen) ends.push(at);
  }
  return ends;
}
