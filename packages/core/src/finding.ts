import { sha256 } from "./digest";
import type { Finding } from "./finding-schema";
import { SEVERITIES } from "./kinds";
import { compareText } from "./order";
import { maskSecrets, shorten } from "./quoting";

export interface FindingInput extends Omit<Finding, "id"> {
  /** What the finding is about (a test's name, a setting). Never a line number: ids must survive a rebase. */
  subject: string;
  /** The resulting value, so that a further edit of the same subject gives a new id. */
  value?: string;
}

const EXCERPT_LENGTH = 200;

export function createFinding({ subject, value = "", excerpt, ...input }: FindingInput): Finding {
  const { kind, severity, path, line, message, help, ...optional } = input;
  return {
    id: shortDigest([kind, path, subject, value]),
    kind,
    severity,
    path,
    line,
    message: maskSecrets(message),
    help: maskSecrets(help),
    ...optional,
    ...(excerpt?.trim() ? { excerpt: shorten(excerpt.trimEnd(), EXCERPT_LENGTH) } : {}),
  };
}

/** Sorts by severity and place, and gives look-alikes in one file ids of their own, numbered from the top. */
export function orderFindings(findings: readonly Finding[]): Finding[] {
  const seen = new Map<string, number>();
  return findings
    .toSorted((a, b) => compareText(a.path, b.path) || a.line - b.line || compareText(a.kind + a.id, b.kind + b.id))
    .map((finding) => {
      const earlier = seen.get(finding.id) ?? 0;
      seen.set(finding.id, earlier + 1);
      return earlier === 0 ? finding : { ...finding, id: shortDigest([finding.id, String(earlier)]) };
    })
    .sort((a, b) => rankOf(a) - rankOf(b));
}

/** A tool that measured nothing matters more than any one fault that it would have found. */
function rankOf({ kind, severity }: Finding): number {
  return kind === "toolchain-unwired" ? -1 : SEVERITIES.indexOf(severity);
}

export function blocks(finding: Finding): boolean {
  return finding.severity === "blocking" && finding.excusedBy === undefined;
}

function shortDigest(parts: readonly string[]): string {
  return sha256(JSON.stringify(parts)).slice(0, 8);
}
