import {
  type Decision,
  decisionSchema,
  decisionsIn,
  disagreementsOf,
  sortFindings,
  type Triage,
} from "@proofmark/conformance";
import { decodeText, orderFindings, ProofmarkError, parseYaml, writeFileAtomic } from "@proofmark/core";
import { checkComparison } from "../check";
import { readInputFile } from "../input-file";
import { holdAll } from "./hold";
import { type ReviewOptions, withReviews } from "./open";
import { gapsOf, noReview, recordReview } from "./validate";

export interface TriageOptions extends ReviewOptions {
  reviews: readonly string[];
  decisions?: readonly Decision[] | undefined;
  /** JSON or YAML: a list of decisions, alone or under `decisions`. */
  decisionsFile?: string | undefined;
  /** Where to write the result, for `check --review`. Default: nowhere. */
  out?: string | undefined;
}

const CODE = "DECISIONS_INVALID";
const DECISION_FORM = "Write a list of { id, decision, reason }, where the decision is accepted, deferred or rejected.";

/** Sorts what was measured and what reviewers found. Throws `REVIEW_INVALID` unless every review is valid. */
export async function triageReviews(options: TriageOptions): Promise<Triage> {
  const { decisionsFile, decisions = [], out } = options;
  const filed = decisionsFile === undefined ? [] : await readDecisions(decisionsFile);
  const triage = await withReviews(options, async (documents, file, subject): Promise<Triage> => {
    const held = await holdAll(documents, file, subject, [decisionsFile, out]);
    if (held.length === 0) throw noReview();
    for (const {
      file: name,
      problems: [problem],
    } of held) {
      if (!problem) continue;
      throw new ProofmarkError("REVIEW_INVALID", `${name} is not a valid review: ${problem.message}.`, {
        help: "`proofmark review validate` lists all that is wrong with it.",
      });
    }
    const { root, repository } = subject;
    const report = await checkComparison(subject.comparison, {
      root,
      repository,
      asOf: options.asOf,
      static: true,
      // Triage reads findings about the code, so it asks for no other job's results, in CI either.
      env: {},
      measure: false,
      held,
    });
    // The manifest has what its toolchains found, and the rules that only this machine has.
    const known = new Set(report.findings.map(({ id }) => id));
    const findings = orderFindings([...report.findings, ...file.manifest.findings.filter(({ id }) => !known.has(id))]);
    const earlier = documents.triages
      .filter(({ manifestSha256 }) => manifestSha256 === file.sha256)
      .flatMap(decisionsIn);
    const standing = earlier.filter(({ id }) => findings.some((finding) => finding.id === id));
    const sorted = sortFindings(findings, [...standing, ...filed, ...decisions]);
    await recordReview(subject, file, {
      action: "triaged",
      verdict: sorted.verdict,
      decisions: [...filed, ...decisions],
    });
    return {
      schemaVersion: 1,
      manifestSha256: file.sha256,
      ...sorted,
      disagreements: disagreementsOf(held),
      notMeasured: gapsOf(file),
    };
  });
  if (out !== undefined) await writeFileAtomic(out, `${JSON.stringify(triage, null, 2)}\n`);
  return triage;
}

async function readDecisions(file: string): Promise<Decision[]> {
  const text = decodeText(await readInputFile(file, { code: CODE, what: "the decisions", help: DECISION_FORM })) ?? "";
  // Without its quotes, an id such as 12345678 or 1234e567 would be a number.
  const quoted = text.replaceAll("\t", " ").replace(/\b(id: *)([0-9a-f]{8})\b/gi, '$1"$2"');
  const { value, lineOf } = parseYaml(quoted, file, CODE);
  const at = Array.isArray(value) ? [] : ["decisions"];
  const list = Array.isArray(value) ? value : (value as { decisions?: unknown } | null)?.decisions;
  const lowered = (one: { decision?: unknown }) => ({ ...one, decision: String(one?.decision).trim().toLowerCase() });
  const parsed = decisionSchema.array().safeParse(Array.isArray(list) ? list.map(lowered) : list);
  if (parsed.success) return parsed.data;
  const { path = [] } = parsed.error.issues[0] ?? {};
  const cause = path.length > 1 ? `\`${String(path[1])}\` is missing or wrong` : "this is not a list of decisions";
  throw new ProofmarkError(CODE, `${file}:${lineOf([...at, ...path])}: ${cause}.`, { help: DECISION_FORM });
}
