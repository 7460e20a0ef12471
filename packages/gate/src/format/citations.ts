import { counted, type Finding, groupBy, printable } from "@proofmark/core";
import { CONFIG_FILE } from "@proofmark/verification";
import type { CitationReport } from "../verification/citations";
import { type Colors, colorsFor, formatFindings, type TextOptions } from "./findings";
import { formatNotMeasured, page, someOf } from "./not-measured";

/** More suggestions of one kind than this are summed up. */
const LISTED = 5;
const HOSTS_SHOWN = 10;

export function formatCitations(report: CitationReport, options: TextOptions = {}): string {
  const colors = colorsFor(options);
  const suggestions = report.findings.filter(({ severity, excusedBy }) => severity === "suggestion" && !excusedBy);
  const crowds = [...groupBy(suggestions, ({ kind }) => kind)].filter(([, crowd]) => crowd.length > LISTED);
  const summed = new Set(crowds.flatMap(([, crowd]) => crowd));
  return page([
    ...formatFindings(
      report.findings.filter((finding) => !summed.has(finding)),
      colors,
    ),
    ...crowds.map(([kind, crowd]) => `${colors.bold(colors.cyan(`suggestion[${kind}]`))}: ${summary(crowd)}`),
    [verdictLine(report, colors), ...formatNotMeasured(report.notMeasured)].join("\n"),
  ]);
}

function summary(crowd: readonly Finding[]): string {
  const commonest = (keyOf: (finding: Finding) => string) =>
    [...groupBy(crowd, keyOf)].sort(([, a], [, b]) => b.length - a.length);
  const help = `help: ${printable(crowd[0]?.help ?? "")}; --json has each place`;
  if (crowd[0]?.kind === "citation-undated") {
    const documents = commonest(({ path }) => path).map(([path, { length }]) => `${path} (${length})`);
    return `${crowd.length} links lack a sound retrieval date, in ${someOf(documents)}\n${help}`;
  }
  // Such a message starts with its host.
  const hosts = commonest(({ message }) => message.replace(/ .*/s, "")).map(([host]) => printable(host));
  const more = hosts.length > HOSTS_SHOWN ? ` and ${hosts.length - HOSTS_SHOWN} more` : "";
  return `cannot tell the tier of links to ${hosts.slice(0, HOSTS_SHOWN).join(", ")}${more}\n${help}`;
}

function verdictLine(
  { verdict, findings, enabled, paths, documents, links, alive }: CitationReport,
  colors: Colors,
): string {
  if (documents.length === 0) {
    const where = paths.length > 0 ? someOf(paths) : "the usual ADR and spec folders, such as docs/adr";
    const why = `no document was read in ${where}. Name a PATH, or set citation_discipline.paths in ${CONFIG_FILE}.`;
    return `${colors.bold(colors.yellow("Nothing checked:"))} ${enabled ? why : "citation discipline is off."}`;
  }
  const listed = (counts: [number, string][]) => counts.flatMap(([count, text]) => (count > 0 ? text : [])).join(", ");
  const open = findings.filter(({ excusedBy }) => !excusedBy);
  const of = (severity: string, noun: string): [number, string] => {
    const { length } = open.filter((finding) => finding.severity === severity);
    return [length, counted(length, noun)];
  };
  const excused = findings.length - open.length;
  const tally = listed([
    of("blocking", "blocking finding"),
    of("important", "important finding"),
    of("suggestion", "suggestion"),
    [excused, `${excused} excused`],
  ]);
  const tiers = listed(Object.entries(links).map(([tier, count]) => [count, `${count} ${tier}`]));
  const total = Object.values(links).reduce((sum, count) => sum + count);
  return [
    `${colors.bold(verdict === "pass" ? colors.green("Pass:") : colors.red("Blocked:"))} ${tally || "no findings"}.`,
    `Read ${counted(documents.length, "document")} with ${counted(total, "link")}${tiers && `: ${tiers}`}.`,
    ...(alive === undefined ? [] : [`${counted(alive, "address is", "addresses are")} alive.`]),
  ].join(" ");
}
