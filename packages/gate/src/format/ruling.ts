import { counted, printable } from "@proofmark/core";
import type { RuleList } from "../rules/list";
import type { Judged } from "../tribunal/judge";
import { colorsFor, type TextOptions } from "./findings";
import { formatNotMeasured, page } from "./not-measured";

export function formatRuling(judged: Judged & { markedIn?: string }, options: TextOptions = {}): string {
  const { verdict, banner, judges, classification, notMeasured, markedIn } = judged;
  const { bold, green, yellow, red } = colorsFor(options);
  const color = { PASS: green, WARN: yellow, VETO: red }[verdict];
  const rewrite = judges.flatMap((one) => ("rewrite_template" in one && one.rewrite_template?.split("\n")) || []);
  const summary = [
    `${bold(color(verdict))}: ${classification.action_class}, ${classification.risk_class} risk.`,
    ...judges.map(({ judge, score, reason }) =>
      printable(
        `  ${judge} ${score === null ? "abstains" : `${score}/100`}${banner.includes(printable(reason)) ? "" : `: ${reason}`}`,
      ),
    ),
    ...formatNotMeasured(notMeasured),
    ...(markedIn ? [`Recorded in ${markedIn}, for a person to review. It changes no verdict.`] : []),
  ];
  return page([banner, verdict === "VETO" ? "" : rewrite.map(printable).join("\n"), summary.join("\n")]);
}

/** Rows for the rules in guides, the enforced ones first. */
export function writtenRows({ written }: RuleList): { rows: string[][]; total: string } {
  const enforced = written.filter(({ enforcedBy }) => enforcedBy.length > 0);
  const rows = [...enforced, ...written.filter((rule) => !enforced.includes(rule))].map(
    ({ file, lines, text, enforcedBy }) => {
      const by = enforcedBy.map(
        ({ act, names, force }) =>
          `${act}${names.length > 0 ? ` ${names.join(" ")}` : ""}${force === "veto" ? "" : ` (${force})`}`,
      );
      return [
        "",
        `${file}:${lines[0]}`,
        by.join(", ") || "not enforced",
        text.length > 90 ? `${text.slice(0, 89)}…` : text,
      ];
    },
  );
  return {
    rows,
    total: `${enforced.length} of ${counted(written.length, "written rule")} ${enforced.length === 1 ? "is" : "are"} enforced on commands and messages.`,
  };
}
