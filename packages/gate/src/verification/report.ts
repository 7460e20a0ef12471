import { decodeText, type NotMeasured, ProofmarkError } from "@proofmark/core";
import {
  historyOf,
  invalidates,
  openDocument,
  parseVerificationReport,
  type ReportProblem,
  type VerificationReport,
  validateVerificationReport,
} from "@proofmark/verification";
import { readInputFile } from "../input-file";
import { type RepositoryOptions, withRepository } from "../open";
import { today } from "../today";
import { artifactPath, digester, recordedEntries, worktreePolicy } from "./subject";

export interface VerifyReportOptions extends RepositoryOptions {
  file: string;
  /** Default: the one that the report names. */
  artifact?: string | undefined;
  /** Today, as YYYY-MM-DD. Default: today in UTC. */
  asOf?: string | undefined;
}

export interface ReportValidation {
  schemaVersion: 1;
  file: string;
  /** Whether no problem is CRITICAL or HIGH. A valid report may ask for changes. */
  valid: boolean;
  problems: ReportProblem[];
  /** As it is now. */
  artifact?: { path: string; sha256: string } | undefined;
  report: VerificationReport;
  notMeasured: NotMeasured[];
}

/** Holds a report, in Markdown or JSON, to every invariant that can be computed. */
export async function verifyReport(options: VerifyReportOptions): Promise<ReportValidation> {
  const { file } = options;
  const help = "Name a verification review, in Markdown or JSON.";
  const bytes = await readInputFile(file, { code: "REPORT_INVALID", what: "the report", help });
  const written = decodeText(bytes);
  if (written === undefined)
    throw new ProofmarkError("REPORT_INVALID", `Cannot read the report ${file}: it is not text.`, { help });
  const report = await parseVerificationReport(written, file);
  return withRepository(options, async (repository) => {
    const policy = await worktreePolicy(repository);
    const named = options.artifact ?? report.artifact?.path ?? report.design?.adr;
    const path = named === undefined ? undefined : artifactPath(repository, named);
    const text = path && openDocument(repository.root, path).text;
    const artifact =
      path && text !== undefined
        ? { path, sha256: await digester(repository, report.domain, policy)(text) }
        : undefined;
    const history = artifact && historyOf(await recordedEntries(repository), { ...artifact, domain: report.domain });
    const isRecorded = history?.last !== undefined && history.last.sha256 === report.artifact?.sha256;
    // A report that the chain does not hold comes after the rounds that it does.
    const recordedRounds = isRecorded ? history.last?.round : history?.rounds ? history.rounds + 1 : undefined;
    const problems = await validateVerificationReport(report, {
      config: policy.verification,
      artifact: artifact && { ...artifact, text },
      recordedRounds,
      recorded: isRecorded ? history.last : undefined,
      earlierTier: history?.tier,
      today: today(options.asOf),
    });
    const notMeasured = [
      !artifact && { what: "the artifact", reason: "the report names none; give --artifact FILE" },
      !isRecorded && { what: "the number of rounds", reason: "this worktree's record does not hold the report" },
      !report.critic.toolsObserved && { what: "the Critic's tools", reason: "they are its own account" },
    ].filter((entry) => entry !== false);
    return { schemaVersion: 1, file, valid: !problems.some(invalidates), problems, artifact, report, notMeasured };
  });
}
