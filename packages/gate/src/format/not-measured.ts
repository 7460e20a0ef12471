import { groupBy, type NotMeasured, printable, shorten } from "@proofmark/core";

const REASONS_SHOWN = 8;
const NAMES_SHOWN = 3;
const NAME_LENGTH = 120;

/** Lines that group the entries by reason, and stay short however many there are. */
export function formatNotMeasured(entries: readonly NotMeasured[]): string[] {
  const groups = [...groupBy(entries, ({ reason }) => reason)];
  const lines = groups
    .slice(0, REASONS_SHOWN)
    .map(([reason, group]) => `${someOf(group.map(({ what }) => what))} (${printable(reason)})`);
  if (lines.length <= 1) return lines.map((line) => `Not checked: ${line}.`);
  const hidden = groups.slice(REASONS_SHOWN).flatMap(([, group]) => group).length;
  if (hidden > 0) lines.push(`… and ${hidden} more; --json has all.`);
  return ["Not checked:", ...lines.map((line) => `  - ${line}`)];
}

/** "a, b, c and 7 more". */
export function someOf(names: readonly string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => printable(shorten(name, NAME_LENGTH)));
  return shown.join(", ") + (names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "");
}

export function page(paragraphs: readonly string[]): string {
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}
