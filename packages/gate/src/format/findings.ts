import { blocks, type Finding, groupBy, printable, type Severity } from "@proofmark/core";
import picocolors from "picocolors";

export interface TextOptions {
  /** Default: false. */
  color?: boolean;
}

export type Colors = ReturnType<typeof picocolors.createColors>;

export function colorsFor({ color = false }: TextOptions): Colors {
  return picocolors.createColors(color);
}

/** Of one kind and severity: this many in full, then a line each up to the second limit, then a count. */
const SHOWN_IN_FULL = 3;
const SHOWN = 10;

const SEVERITY_COLOR = { blocking: "red", important: "yellow", suggestion: "cyan" } as const;

interface Extras {
  /** More labelled lines. */
  noteOn?: (finding: Finding) => [label: string, text: string][];
  /** The command that accepts it. Only what shares its change and rules with `check` can name one. */
  acceptWith?: (finding: Finding) => string | undefined;
}

/** Paragraphs: open findings by severity and kind, then excused ones. */
export function formatFindings(findings: readonly Finding[], colors: Colors, extras: Extras = {}): string[] {
  const open = findings.filter(({ excusedBy }) => !excusedBy);
  const excused = findings.filter(({ excusedBy }) => excusedBy);
  const runs = [...groupBy(open, ({ severity, kind }) => `${severity} ${kind}`).values()];
  return [
    ...runs.flatMap((run) => {
      const inFull = run[0]?.severity === "suggestion" ? 0 : SHOWN_IN_FULL;
      return [
        ...run.slice(0, inFull).map((finding) => diagnostic(finding, extras, colors)),
        oneLineEach(run.slice(inFull), SHOWN - inFull, colors),
      ];
    }),
    oneLineEach(excused, SHOWN, colors),
  ].filter(Boolean);
}

function diagnostic(finding: Finding, { noteOn, acceptWith }: Extras, colors: Colors): string {
  const { kind, severity, line, excerpt, message, help } = finding;
  const margin = " ".repeat(String(line).length);
  const bar = colors.dim(`${margin} |`);
  const quoted = excerpt ? [bar, `${colors.dim(`${line} |`)} ${printable(excerpt.replaceAll("\t", "  "))}`, bar] : [];
  const labelled: [string, string][] = [...sideBySide(finding), ...(noteOn?.(finding) ?? []), ["help", help]];
  if (finding.judgedBy) labelled.unshift(["judged by", finding.judgedBy.join(", ")]);
  const accept = acceptWith?.(finding);
  if (accept) labelled.push(["if intended", accept]);
  labelled.push(["more", `proofmark explain ${kind}`]);
  return [
    `${heading(severity, kind, colors)}: ${colors.bold(printable(message))}`,
    `${margin}${colors.dim("-->")} ${placeOf(finding)}`,
    ...quoted,
    ...labelled.map(([label, text]) => `${colors.bold(`${label}:`)} ${printable(text)}`),
  ].join("\n");
}

function sideBySide({ assertions }: Finding): [string, string][] {
  const lines = (label: string, texts: readonly string[] = []) => texts.map((text): [string, string] => [label, text]);
  return [...lines("old", assertions?.before), ...lines("new", assertions?.after)];
}

function oneLineEach(findings: readonly Finding[], limit: number, colors: Colors): string {
  const lines = findings.slice(0, limit).map((finding) => {
    const { kind, severity, message, excusedBy } = finding;
    const summary = `${placeOf(finding)}: ${printable(message)}`;
    if (!excusedBy) return `${heading(severity, kind, colors)} ${summary}${blocks(finding) ? ` (${finding.id})` : ""}`;
    const until = excusedBy.expiry ? `until ${excusedBy.expiry}: ` : "";
    return `${colors.dim(`excused[${kind}]`)} ${summary} (${printable(until + excusedBy.reason)})`;
  });
  const hidden = findings.length - limit;
  return [...lines, ...(hidden > 0 ? [`… and ${hidden} more; --json has all.`] : [])].join("\n");
}

function heading(severity: Severity, kind: string, colors: Colors): string {
  return colors.bold(colors[SEVERITY_COLOR[severity]](`${severity}[${kind}]`));
}

function placeOf({ path, line, side }: Finding): string {
  return `${printable(path)}:${line}${side === "base" ? " (before the change)" : ""}`;
}
