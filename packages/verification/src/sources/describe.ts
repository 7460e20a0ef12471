import { printable, shorten } from "@proofmark/core";
import type { ExtraSources } from "./classify";
import { type Category, FORGES, ISSUERS, PRIMARY, SECONDARY, SECONDARY_PAGES } from "./tiers";

const EXAMPLES = 3;
const ENTRY_LENGTH = 120;

/** The tiers, as a short text for a Critic's prompt. */
export function describeSources(extra?: ExtraSources): string {
  const category = ({ is, entries }: Category) => `- ${is} (such as ${entries.slice(0, EXAMPLES).join(", ")})`;
  const own = (entries: readonly string[] = []) =>
    entries.length > 0
      ? [`- in this project: ${entries.map((one) => printable(shorten(one, ENTRY_LENGTH))).join(", ")}`]
      : [];
  const { blogPaths, lessonPaths } = SECONDARY_PAGES;
  return [
    "Tier 1, primary. Cite these, each with the day on which you read it:",
    ...PRIMARY.map(category),
    `- a vendor's repository (such as on ${FORGES[0]}) at a tag or commit, never a branch; its issues only to confirm a known bug`,
    ...own(extra?.primary),
    "Tier 1.5, a regulator's formal guidance. Only on its own topic, and only beside a Tier 1 source on the same item:",
    ...ISSUERS.map(({ name, documents, authority }) => `- ${name}: ${documents}, on ${authority}`),
    "Secondary. Never cite these:",
    ...SECONDARY.map(category),
    `- a vendor's own pages under ${[blogPaths[0], ...lessonPaths].map((name) => `/${name}/`).join(", ")}`,
    "- a regulator's news, speeches, slides and FAQ pages",
    ...own(extra?.secondary),
  ].join("\n");
}
