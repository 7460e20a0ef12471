import {
  createFinding,
  type Finding,
  messageOf,
  type NotMeasured,
  ProofmarkError,
  readText,
  sha256,
} from "@proofmark/core";
import type { Change, ChangedFile } from "@proofmark/diff-census";
import {
  type Artifact,
  invalidates,
  parseVerificationReport,
  readAdr,
  type VerificationConfig,
  type VerificationReport,
  validateVerificationReport,
} from "@proofmark/verification";
import { adrMatcher } from "./adr-paths";
import { REPORTS_DIRECTORY, reportPathOf } from "./subject";

const REVIEW_NAME = /(^|\/)[^/]*verification-review[^/]*\.(md|json)$/i;

interface Review {
  file: string;
  report: VerificationReport;
}

/** With the design domain on, each proposed ADR that a change adds or edits needs a valid review of that very text. */
export async function judgeDesign(
  change: Change,
  config: VerificationConfig,
  today: string,
): Promise<{ findings: Finding[]; notMeasured: NotMeasured[] }> {
  const [findings, notMeasured]: [Finding[], NotMeasured[]] = [[], []];
  if (!config.design.enabled) return { findings, notMeasured };
  const isDecision = adrMatcher(config.design.paths);
  const isAdr = (path: string | null) => path !== null && isDecision(path) && !REVIEW_NAME.test(path);

  for (const file of change.files.filter(({ newPath }) => isAdr(newPath))) {
    const [before, after] = [await change.read(file, "base"), await change.read(file, "head")];
    if (after.status === "unavailable")
      notMeasured.push({ what: file.newPath ?? "", reason: `no design review was looked for: ${after.reason}` });
    if (after.status !== "text" || (before.status === "text" && before.text === after.text && isAdr(file.oldPath)))
      continue;
    const read = await readAdr(after.text).catch((error) => {
      if (!(error instanceof ProofmarkError)) throw error;
      notMeasured.push({ what: after.path, reason: `no design review was looked for. ${withoutStop(error.message)}` });
    });
    if (!read?.proposed) continue;
    const adr = { path: after.path, text: after.text, sha256: sha256(after.text) };
    const fault = await faultOf(adr, await reviewsFor(adr.path, change), config, today);
    if (fault) findings.push(findingOn(adr, fault));
  }
  return { findings, notMeasured };
}

function withoutStop(sentence: string): string {
  return sentence.replace(/\.$/, "");
}

interface Reviews {
  reviews: Review[];
  /** Why the one in the usual place cannot be read. */
  unreadable: string | undefined;
}

interface Fault {
  severity: Finding["severity"];
  message: string;
}

async function faultOf(
  adr: Artifact,
  { reviews, unreadable }: Reviews,
  config: VerificationConfig,
  today: string,
): Promise<Fault | undefined> {
  const blocking = (message: string): Fault => ({ severity: "blocking", message });
  const faults: Fault[] = [];
  for (const { file, report } of reviews.filter(({ report }) => report.artifact?.sha256 === adr.sha256)) {
    const problem = (await validateVerificationReport(report, { config, artifact: adr, today })).find(invalidates);
    if (!problem && report.verdict === "PASS") return undefined;
    const open = `has a review, ${file}, whose verdict is ${report.verdict}`;
    if (problem) faults.push(blocking(`has a review, ${file}, that is not valid: ${withoutStop(problem.message)}`));
    else faults.push({ severity: report.escalation?.action === "block" ? "blocking" : "important", message: open });
  }
  const older = reviews.find(({ report }) => report.artifact?.path === adr.path);
  const missing = older ? `is not the text that ${older.file} reviewed` : "has no review that is bound to its text";
  return faults[0] ?? blocking(unreadable ? `${missing}. ${withoutStop(unreadable)}` : missing);
}

/** The one in the usual place, and any that the change brings. */
async function reviewsFor(adr: string, change: Change): Promise<Reviews> {
  const usual = reportPathOf("design", adr);
  const texts = new Map([[usual, change.trees && (await readText(change.trees.head, usual).catch(() => undefined))]]);
  for (const file of change.files.filter(isReview)) {
    const content = await change.read(file, "head");
    if (content.status === "text") texts.set(content.path, content.text);
  }
  const reviews: Review[] = [];
  let unreadable: string | undefined;
  for (const [file, text] of texts) {
    const report =
      text &&
      (await parseVerificationReport(text, file).catch((error) => {
        if (file === usual) unreadable = messageOf(error);
      }));
    if (report && report.domain === "design") reviews.push({ file, report });
  }
  return { reviews, unreadable };
}

function isReview({ newPath }: ChangedFile): boolean {
  return newPath !== null && (newPath.startsWith(`${REPORTS_DIRECTORY}/`) || REVIEW_NAME.test(newPath));
}

function findingOn({ path, text, sha256 }: Artifact, { severity, message }: Fault): Finding {
  return createFinding({
    kind: "verification-missing",
    severity,
    path,
    line:
      Math.max(
        0,
        text.split("\n").findIndex((line) => /propos|提案/i.test(line)),
      ) + 1,
    subject: "design",
    value: sha256,
    message: `this proposed ADR ${message}`,
    help: "run `proofmark verify run design` on it, settle what the Critic finds, and commit the report with it",
  });
}
