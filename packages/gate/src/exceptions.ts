import {
  blocks,
  compareText,
  type FileSource,
  type Finding,
  type NotMeasured,
  orderFindings,
  ProofmarkError,
  readText,
  shorten,
} from "@proofmark/core";
import { languageOf, type Repository, roleOf, type Snapshot } from "@proofmark/diff-census";
import {
  auditMarkers,
  type Marker,
  type MarkerStatus,
  markerLiterals,
  markerStatus,
} from "@proofmark/exception-scanner";
import { type RepositoryOptions, withRepository, worktreeOf } from "./open";
import { readPolicy } from "./policy/read";
import { currentSnapshot } from "./rules/list";
import { isAudited, type MarkerRules, markerRules, markersIn } from "./rules/markers";
import { today } from "./today";

export interface ExceptionEntry extends Pick<MarkerStatus, "status" | "expiry" | "daysLeft"> {
  path: string;
  line: number;
  ruleIds: string[];
  reason?: string;
}

export interface ExceptionList {
  schemaVersion: 1;
  /** Blocked when a marker has expired, or names no known rule. */
  verdict: "pass" | "blocked";
  asOf: string;
  /** The first to expire comes first. */
  exceptions: ExceptionEntry[];
  findings: Finding[];
  notMeasured: NotMeasured[];
}

const REASON_LENGTH = 300;

/** Every marker in the worktree. Git finds the files that mention one, and only those are read. */
export async function listExceptions(options: RepositoryOptions & { asOf?: string } = {}): Promise<ExceptionList> {
  const asOf = today(options.asOf);
  return withRepository(options, async (repository) =>
    exceptionsIn(repository, await currentSnapshot(repository), { asOf, root: worktreeOf(repository) }),
  );
}

/** Every marker in one snapshot. `root` is where untracked skills roots are looked for. */
export async function exceptionsIn(
  repository: Repository,
  { tree, source, notMeasured }: Snapshot,
  options: { asOf?: string; root?: string | undefined } = {},
): Promise<ExceptionList> {
  const asOf = today(options.asOf);
  const policy = await readPolicy(source, { root: options.root, trees: [source] });
  if (policy.problems[0]) throw policy.problems[0];
  const rules = markerRules([policy], policy.config, asOf);
  const paths = await repository.filesContaining(tree, markerLiterals(rules.templates));
  const { markers, unread } = await readMarkers(source, paths, rules);
  const findings = orderFindings(auditMarkers(markers, rules));
  return {
    schemaVersion: 1,
    verdict: findings.some(blocks) ? "blocked" : "pass",
    asOf,
    exceptions: markers.map((marker) => entryFor(marker, rules)).sort(byExpiry),
    findings,
    notMeasured: [...notMeasured, ...policy.notMeasured, ...policy.discovery.notMeasured, ...unread],
  };
}

async function readMarkers(source: FileSource, paths: readonly string[], rules: MarkerRules) {
  const markers: Marker[][] = [];
  const unread: NotMeasured[] = [];
  for (const path of paths.filter((candidate) => isAudited(roleOf(candidate)))) {
    try {
      const text = await readText(source, path);
      if (text === undefined || !isAudited(roleOf(path, { text }))) continue;
      markers.push(await markersIn({ path, text, language: languageOf(path, text) }, rules));
    } catch (error) {
      if (!(error instanceof ProofmarkError && error.code === "FILE_TOO_LARGE")) throw error;
      unread.push({ what: path, reason: "too large to read" });
    }
  }
  return { markers: markers.flat(), unread };
}

function entryFor(marker: Marker, rules: MarkerRules): ExceptionEntry {
  const { path, line, ruleIds, reason } = marker;
  const { status, expiry, daysLeft } = markerStatus(marker, rules);
  return { path, line, ruleIds, status, expiry, daysLeft, reason: reason && shorten(reason, REASON_LENGTH) };
}

function byExpiry(a: ExceptionEntry, b: ExceptionEntry): number {
  return compareText(a.expiry ?? "", b.expiry ?? "") || compareText(a.path, b.path) || a.line - b.line;
}
