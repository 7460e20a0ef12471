import type { CriteriaManifest } from "@proofmark/conformance";
import { counted, printable } from "@proofmark/core";
import type { Registry } from "@proofmark/registry-discovery";
import type { ExceptionEntry, ExceptionList } from "../exceptions";
import type { RuleLint, RuleList } from "../rules/list";
import { type Colors, colorsFor, formatFindings, type TextOptions } from "./findings";
import { formatNotMeasured, page, someOf } from "./not-measured";
import { writtenRows } from "./ruling";

export function formatExceptions(list: ExceptionList, options: TextOptions = {}): string {
  const { exceptions, findings, asOf, notMeasured } = list;
  const expired = exceptions.filter(({ status }) => status === "expired").length;
  const invalid = exceptions.filter(({ status }) => status !== "valid").length - expired;
  const total = `${counted(exceptions.length, "exception")} as of ${asOf}: ${expired} expired, ${invalid} invalid.`;
  return page([
    columns(exceptions.map(exceptionRow)),
    ...formatFindings(findings, colorsFor(options)),
    [total, ...formatNotMeasured(notMeasured)].join("\n"),
  ]);
}

function exceptionRow({ path, line, ruleIds, status, expiry, daysLeft = 0, reason = "" }: ExceptionEntry): string[] {
  const state = status === "valid" ? `${counted(daysLeft, "day")} left` : status;
  return [expiry ?? "no date", state, ruleIds.join(", "), `${path}:${line}`, reason];
}

const FIRST_RULES =
  "`proofmark rules import` drafts one from your guides, and `proofmark init --starter NAME` adds one.";

export function formatRules(list: RuleList, options: TextOptions = {}): string {
  const { registries, skillsRootsSearched, notMeasured } = list;
  const rules = registries.flatMap((registry) => registry.rules);
  const total =
    registries.length > 0
      ? `${counted(rules.length, "rule")} in ${counted(registries.length, "registry", "registries")}.`
      : `${printable(`No skill declares a registry. Searched: ${skillsRootsSearched.map(({ path }) => path).join(", ")}.`)}\n${FIRST_RULES}`;
  const written = writtenRows(list);
  const hasWritten = written.rows.length > 0;
  return page([
    ...registries.map((registry) => registryTable(registry, colorsFor(options))),
    hasWritten ? `${colorsFor(options).bold("Written rules")}\n${columns(written.rows)}` : "",
    [total, ...(hasWritten ? [written.total] : []), ...formatNotMeasured(notMeasured)].join("\n"),
  ]);
}

function registryTable({ path, mode, scope, rules }: Registry, colors: Colors): string {
  const reach = [...(scope?.languages ?? []), ...(scope?.paths ?? [])].join(", ") || "every file";
  const rows = rules.map(({ id, severity, enforcement, title }) => ["", id, severity, enforcement, title]);
  const title = `${colors.bold(printable(path))} (${printable(mode === "enforced" ? reach : mode)})`;
  return [title, columns(rows)].filter(Boolean).join("\n");
}

export function formatRuleLint(
  { counts, problems, warnings, notMeasured }: RuleLint,
  options: TextOptions = {},
): string {
  const { bold, red, yellow } = colorsFor(options);
  const entry = (label: string, message: string, help: string) =>
    `${bold(label)}: ${printable(message)}\n${bold("help:")} ${printable(help)}`;
  const tally = `${counted(problems.length, "error")}, ${counted(warnings.length, "warning")}`;
  const loaded = `Loaded ${counted(counts.rules, "rule")} from ${counted(counts.registries, "registry", "registries")}`;
  return page([
    ...problems.map(({ code, message, help }) => entry(red(`error[${code}]`), message, help)),
    ...warnings.map(({ path, line, message, help }) => entry(yellow("warning"), `${path}:${line}: ${message}`, help)),
    [`${tally}. ${loaded}.`, ...formatNotMeasured(notMeasured)].join("\n"),
  ]);
}

export function formatManifest(manifest: CriteriaManifest, options: TextOptions = {}): string {
  const { selectedRuleIds: ids, files, findings, coverageGaps, notMeasured } = manifest;
  const gaps = coverageGaps.flatMap(({ paths, reason }) => paths.map((what) => ({ what, reason })));
  const selected = `Selected ${counted(ids.length, "rule")} for ${counted(files.length, "changed file")}`;
  return page([
    ...formatFindings(findings, colorsFor(options)),
    [`${selected}${ids.length > 0 ? `: ${someOf(ids)}` : ""}.`, ...formatNotMeasured([...gaps, ...notMeasured])].join(
      "\n",
    ),
  ]);
}

const MAX_COLUMN_WIDTH = 60;

function columns(rows: readonly string[][]): string {
  const cells = rows.map((row) => row.map(printable));
  const widthOf = (at: number) => cells.reduce((widest, row) => Math.max(widest, row[at]?.length ?? 0), 0);
  const widths = (cells[0] ?? []).map((_, at) => Math.min(widthOf(at), MAX_COLUMN_WIDTH));
  return cells
    .map((row) =>
      row
        .map((cell, at) => cell.padEnd(widths[at] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}
