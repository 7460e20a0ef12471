import { counted, printable, shorten } from "@proofmark/core";
import { type Claim, claimsIn } from "../claims/assertions";
import { checkNames } from "../claims/names";
import type { Fault, Outcome } from "../claims/outcome";
import { checkPath } from "../claims/paths";
import { mayMakeClaims, pathsIn } from "../claims/quick";
import { checkScript } from "../claims/scripts";
import { ownSentences } from "../claims/sentences";
import { checkStatus, statusClaimsIn } from "../claims/status";
import type { ClaimWorkspace } from "../claims/workspace";
import type { Fabrication, HallucinationResult } from "../results";

const MAX_CLAIMS = 50;
const STATUS_CEILING = { missing: 100, unsupported: 60, contradicted: 20 };

/** Holds what a draft says exists, or passes, against the tree. Nothing that the draft names is run. */
export async function judgeHallucination(draft: string, workspace: ClaimWorkspace): Promise<HallucinationResult> {
  const sentences = mayMakeClaims(draft, () => false) ? await ownSentences(draft) : [];
  const spelled = pathsIn(draft);
  const claims = claimsIn(sentences).filter(({ kind, name }) => kind !== "path" || spelled.has(name));
  const outcomes = await checkClaims(claims.slice(0, MAX_CLAIMS), listingOnce(workspace));

  const statuses = statusClaimsIn(sentences);
  const evidence = statuses.length > 0 ? await workspace.evidence() : [];
  const held = statuses.map((claim) => checkStatus(claim, evidence));
  const unmatched = statuses.filter((_, at) => held[at] === "unknown");
  const notes = unmatched.map(({ text }) => `No configured check matches "${text}".`);
  if (claims.length > MAX_CLAIMS) notes.push(`Only the first ${MAX_CLAIMS} of ${claims.length} claims were checked.`);
  return resultOf([...held, ...outcomes], notes);
}

function listingOnce(workspace: ClaimWorkspace): ClaimWorkspace {
  let files: Promise<readonly string[]> | undefined;
  return {
    source: workspace.source,
    files: () => {
      files ??= workspace.files();
      return files;
    },
    filesContaining: (literals) => workspace.filesContaining(literals),
    hasProgram: (name) => workspace.hasProgram(name),
    evidence: () => workspace.evidence(),
  };
}

async function checkClaims(claims: readonly Claim[], workspace: ClaimWorkspace): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const names: Claim[] = [];
  for (const claim of claims) {
    if (claim.kind === "path") outcomes.push(await checkPath(claim, workspace));
    else if (claim.kind === "script") outcomes.push(await checkScript(claim, workspace));
    else names.push(claim);
  }
  return [...outcomes, ...(await checkNames(names, workspace))];
}

function resultOf(outcomes: readonly Outcome[], notes: readonly string[]): HallucinationResult {
  const faults = outcomes
    .filter((outcome) => typeof outcome === "object")
    .sort((a, b) => Number(b.isCertain) - Number(a.isCertain));
  const fabricated = faults.map(fabricationOf);
  const verified = outcomes.filter((outcome) => outcome === "verified").length;
  const veto = faults.some(({ isCertain }) => isCertain);
  return {
    judge: "hallucination-fast",
    score: scoreOf(faults),
    veto,
    confidence: veto || faults.length === 0 ? 0.95 : 0.6,
    reason: [summaryOf(fabricated, verified), ...notes].join(" "),
    fabricated,
    verified,
  };
}

function scoreOf(faults: readonly Fault[]): number {
  const costs = faults.filter(({ result }) => result === "missing").map(({ isCertain }) => (isCertain ? 20 : 10));
  const left = costs.reduce((score, cost) => score - cost, 100);
  return Math.max(0, Math.min(left, ...faults.map(({ result }) => STATUS_CEILING[result])));
}

function fabricationOf(fault: Fault): Fabrication {
  const quote = (text: string): string => printable(shorten(text, 240));
  return {
    entity: quote(fault.entity),
    class: fault.class,
    verification: quote(fault.verification),
    result: fault.result,
    closest_match: fault.closest_match && quote(fault.closest_match),
  };
}

function summaryOf([first, ...others]: readonly Fabrication[], verified: number): string {
  if (!first) return `${counted(verified, "claim")} verified; none found false.`;
  const hint = first.closest_match ? ` The closest match is ${first.closest_match}.` : "";
  const more = others.length > 0 ? ` ${counted(others.length, "more claim")} in doubt.` : "";
  return `"${first.entity}" is ${first.result}: ${first.verification}.${hint}${more}`;
}
