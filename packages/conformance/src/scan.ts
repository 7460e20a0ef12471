import { createFinding, type Finding, type SourceComment, shorten } from "@proofmark/core";
import { compilePattern, type SelectedRule } from "@proofmark/registry-discovery";

interface Line {
  line: number;
  text: string;
}

export interface ScannedFile {
  path: string;
  /** The lines to scan: those that the change adds. */
  lines: readonly Line[];
  comments: readonly SourceComment[];
}

/** Runs the pattern of each `scan` rule on each line in its scope, with the comments taken out. */
export async function scanRules(selected: readonly SelectedRule[], files: readonly ScannedFile[]): Promise<Finding[]> {
  const rules = selected.filter(isScanned);
  if (rules.length === 0) return [];
  const codeByPath = new Map(files.map((file) => [file.path, codeLines(file).map(composed)]));
  const findings: Finding[][] = [];
  for (const entry of rules) {
    const matches = await compilePattern(entry.rule.pattern ?? "");
    // A registry spells out its own patterns.
    const paths = entry.paths.filter((path) => path !== entry.registry.path);
    for (const path of paths) {
      const hits = (codeByPath.get(path) ?? []).filter(({ code }) => matches(code));
      if (hits.length > 0) findings.push(hits.map((line) => violation(entry, path, line)));
    }
  }
  return findings.flat();
}

function isScanned({ rule }: SelectedRule): boolean {
  return rule.enforcement === "scan" && rule.pattern !== undefined;
}

function violation({ rule, registry }: SelectedRule, path: string, at: Line & { code: string }): Finding {
  return createFinding({
    kind: "rule-violated",
    severity: rule.severity,
    path,
    line: at.line,
    ruleId: rule.id,
    message: `this line breaks ${rule.id}: ${shorten(rule.title, 200)}`,
    help: `change the code to follow the rule (${registry.path}:${rule.line})`,
    excerpt: at.text,
    subject: rule.id,
    value: at.code.replace(/\s+/g, ""),
  });
}

/** A registry's patterns are in NFC, whatever the file's editor saved. */
function composed<T extends { code: string }>(line: T): T {
  return { ...line, code: line.code.normalize("NFC") };
}

function codeLines({ lines, comments }: ScannedFile): (Line & { code: string })[] {
  const spans = commentSpans(comments);
  return lines.flatMap((line) => {
    const cuts = spans.get(line.line);
    if (!cuts) return [{ ...line, code: line.text }];
    const pieces = cuts.map(([start], index) => line.text.slice(cuts[index - 1]?.[1] ?? 0, start));
    const code = [...pieces, line.text.slice(cuts.at(-1)?.[1])].join("").trimEnd();
    return code === "" ? [] : [{ ...line, code }];
  });
}

/** For each line, the columns at which comments start and end, from the left. */
function commentSpans(comments: readonly SourceComment[]): Map<number, [number, number][]> {
  const spans = new Map<number, [number, number][]>();
  for (const comment of comments.toSorted((a, b) => a.line - b.line || a.column - b.column)) {
    for (const [offset, text] of comment.text.split("\n").entries()) {
      const start = offset === 0 ? comment.column : 0;
      const onLine = spans.get(comment.line + offset) ?? [];
      onLine.push([start, start + text.length]);
      spans.set(comment.line + offset, onLine);
    }
  }
  return spans;
}
