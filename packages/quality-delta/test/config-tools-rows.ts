import { editsOf, judge } from "./judge";

export const BLOCKS = "blocking config-weakened";
export const WARNS = "important config-weakened";

/** Rows whose snippets stand between `head` and `tail` in the file at `path`. */
export function settingsOf(path, [head, tail = ""], rows, others = {}) {
  editsOf(path, (text) => `${head}\n${text}\n${tail}\n`, rows, others);
}

export async function messagesOf(files, edits) {
  const { findings } = await judge(files, edits, { wantsStanding: () => false });
  return findings.map(({ path, line, message }) => `${path}:${line} ${message}`);
}
