const MAX_LENGTH = 100_000;
const MAX_LINES = 5000;

/** As much of a message as the judges read. */
export function readablePart(draft: string): string {
  return draft.slice(0, MAX_LENGTH).split("\n", MAX_LINES).join("\n");
}
