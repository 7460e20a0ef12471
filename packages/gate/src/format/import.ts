import { counted, printable, shorten } from "@proofmark/core";
import type { ImportedRule } from "@proofmark/registry-discovery";
import type { RuleImport } from "../rules/import";
import { formatNotMeasured, page, someOf } from "./not-measured";

const TITLE_LENGTH = 90;

const LISTED = {
  added: "Drafted",
  updated: "Changed with the guide",
  diverged: "Changed in the guide, but kept as you edited them",
  orphaned: "No longer in the guide, and kept; delete each, or remove its `source` to make it your own",
} as const;

export function formatImport(result: RuleImport): string {
  const { guides, rules, leftOut, notes, notMeasured } = result;
  const having = (status: string) => rules.filter((rule) => rule.status === status);
  const [kept, deleted] = [having("kept").length, having("deleted").length];
  const summary = [
    `Read ${counted(guides.length, "guide")}: ${someOf(guides)}.`,
    `Drafted ${counted(having("added").length, "rule")}, and kept ${kept} unchanged.`,
    deleted > 0 && `Left out ${counted(deleted, "rule")} that you deleted.`,
    leftOut.length > 0 &&
      `Left out ${counted(leftOut.length, "directive")} on git, commands or conversation, which a diff cannot answer. --json lists them.`,
    ...formatNotMeasured(notMeasured),
  ];
  return page([
    ...Object.entries(LISTED).map(([status, heading]) => section(heading, having(status))),
    summary.filter(Boolean).join("\n"),
    [...notes, ...ending(result)].map(printable).join("\n"),
  ]);
}

function section(heading: string, rules: readonly ImportedRule[]): string {
  const width = Math.max(0, ...rules.map(({ id }) => id.length));
  const rows = rules.map(
    ({ id, title, source }) => `  ${id.padEnd(width)}  ${shorten(title, TITLE_LENGTH)}  (${source})`,
  );
  return rows.length > 0 ? [`${heading}:`, ...rows.map(printable)].join("\n") : "";
}

function ending({ rules, changed, dryRun, registry }: RuleImport): string[] {
  if (rules.length === 0) return ["No directive about code was found, so nothing was written."];
  if (changed.length === 0) return [`${registry} is up to date.`];
  if (dryRun) return [`Would write ${changed.join(" and ")}. Nothing was changed.`];
  return [
    `Wrote ${changed.join(" and ")}. No drafted rule blocks until you raise its severity.`,
    "Next: read the rules, delete those that you do not want, and commit. Then run `proofmark review run`, or `proofmark review prompt`.",
  ];
}
