export interface PolicyEdit {
  path: string;
  line: number;
  /** Set when `line` is in a file as it was before the change. */
  side?: "base";
  subject: string;
  /** The resulting value. */
  value: unknown;
  description: string;
  /** False when the edit can only make the gate stricter. */
  loosens: boolean;
}

/** `at` is the key to point at. */
export type ConfigEdit = Omit<PolicyEdit, "path" | "line"> & { at: readonly PropertyKey[] };

export function setting(at: string[], before: unknown, after: unknown, loosens: boolean): ConfigEdit[] {
  if (before === after) return [];
  const subject = at.join(".");
  const description = `${subject} went from ${before ?? "the default"} to ${after ?? "the default"}`;
  return [{ at, subject, value: after, description, loosens }];
}

/** `permits` tells an entry that lets something through from one that asks for more. */
export function listEdits(
  at: readonly string[],
  before: readonly string[],
  after: readonly string[],
  permits = (entry: string) => entry.startsWith("!"),
): ConfigEdit[] {
  const key = at.join(".");
  const edit = (entry: string, added: boolean): ConfigEdit => ({
    at: [...at, after.indexOf(entry)],
    subject: `${key} ${entry}`,
    value: added,
    description: `"${entry}" was ${added ? "added to" : "removed from"} ${key}`,
    loosens: added === permits(entry),
  });
  return [
    ...onlyIn(after, before).map((entry) => edit(entry, true)),
    ...onlyIn(before, after).map((entry) => edit(entry, false)),
  ];
}

/** An accent is the same however it is encoded. */
function onlyIn(entries: readonly string[], others: readonly string[]): string[] {
  const known = new Set(others.map((entry) => entry.normalize()));
  return entries.filter((entry) => !known.has(entry.normalize()));
}
