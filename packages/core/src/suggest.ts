import { distance } from "fastest-levenshtein";

const MAX_TYPED_LENGTH = 100;

/** "Did you mean `x`? ", to put before a help sentence; empty when no candidate is close. */
export function didYouMean(typed: string, candidates: readonly string[]): string {
  const word = plain(typed.slice(0, MAX_TYPED_LENGTH));
  const [best] = candidates
    .map((candidate) => ({ candidate, edits: distance(word, plain(candidate)) }))
    .filter(({ candidate, edits }) => edits <= Math.max(2, word.length / 3) || plain(candidate).startsWith(word))
    .filter(({ candidate, edits }) => word !== "" && edits < plain(candidate).length)
    .sort((a, b) => a.edits - b.edits);
  return best ? `Did you mean \`${best.candidate}\`? ` : "";
}

/** `max_days`, `Max-Days` and `maxDays` are the same word. */
function plain(word: string): string {
  return word.toLowerCase().replace(/[-_ ]/g, "");
}
