import { readJsonReport } from "./json";
import { readMarkdownReport } from "./markdown/read";
import { type Refuse, refusing } from "./refuse";
import type { VerificationReport } from "./schema";

const MAX_BYTES = 1024 * 1024;
const MAX_ITEMS = 1000;
/** With a comment above it, it is still meant as JSON, and gets JSON's message. */
const JSON_START = /^(?:\/\/.*\n\s*)?(?:\{|\[\s*[{\]"])/;

/** Reads a report in JSON or in the Markdown template, whatever `file` is called. Throws `REPORT_INVALID`. */
export async function parseVerificationReport(text: string, file: string): Promise<VerificationReport> {
  const refuse: Refuse = refusing(file);
  if (Buffer.byteLength(text) > MAX_BYTES) refuse("it is larger than 1 MiB", "Move logs and traces out of the report.");
  const content = text.trim();
  if (content === "") refuse("it is empty", "Give the file that the Critic wrote.");
  const report = JSON_START.test(content) ? readJsonReport(content, refuse) : await readMarkdownReport(text, refuse);

  const sources = [...report.sources, ...report.findings.flatMap((finding) => finding.sources)];
  const lists = { findings: report.findings, claims: report.research?.claims ?? [], sources };
  for (const [name, items] of Object.entries(lists)) {
    if (items.length > MAX_ITEMS) refuse(`it has more than ${MAX_ITEMS} ${name}`, "Split the review by topic.");
  }
  return report;
}
