import { counted, printable } from "@proofmark/core";
import type { Accepted, Pruned } from "../acceptances/commands";
import type { Begun, Cleared } from "../baseline/commands";
import { formatNotMeasured, page } from "./not-measured";

export function formatBegun({ session, tree, notMeasured }: Begun): string {
  const done = `Took a baseline for session ${session} (tree ${tree.slice(0, 8)}). \`proofmark check\` now judges what changes from here.`;
  return page([[done, ...formatNotMeasured(notMeasured)].join("\n")]);
}

export function formatCleared({ session, cleared }: Cleared): string {
  return cleared ? `Cleared the baseline of session ${session}.\n` : `Session ${session} has no baseline.\n`;
}

export function formatAccepted({ accepted }: Accepted): string {
  const lines = accepted.map(({ finding: { kind, path, message }, path: file }) =>
    printable(`${file ? "Accepted" : "Already excused:"} ${kind} in ${path}: ${message}`),
  );
  const files = accepted.flatMap(({ path }) => path ?? []);
  return page([[...lines, ...files.map((file) => `Commit ${file} with the change.`)].join("\n")]);
}

export function formatPruned({ removed }: Pruned): string {
  if (removed.length === 0) return "Nothing was removed: no acceptance has reached the target.\n";
  return `Removed ${counted(removed.length, "acceptance")} that the target already has. Commit the deletion.\n`;
}
