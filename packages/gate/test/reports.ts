import { reportSchema } from "@proofmark/gate";

export const finding = (more = {}) => ({
  id: "0000000a",
  kind: "test-skipped",
  severity: "blocking",
  path: "a.test.ts",
  line: 4,
  message: 'test "adds" is now skipped',
  help: "make it pass",
  ...more,
});

export const file = (more = {}) => ({
  status: "modified",
  oldPath: "a.test.ts",
  newPath: "a.test.ts",
  added: 1,
  deleted: 1,
  binary: false,
  language: "typescript",
  role: "test",
  ...more,
});

export const COUNTS = {
  filesChanged: 1,
  filesAnalyzed: 1,
  documentsRead: 0,
  testsCompared: 2,
  exceptionsAudited: 0,
  rules: { measured: 0, judged: 0, waived: 0, unanswered: 0 },
};

/** A report with any content, for what no real change can be made to give quickly. */
export function reportWith(findings, more = {}) {
  return reportSchema.parse({
    schemaVersion: 1,
    verdict: findings.some(({ severity, excusedBy }) => severity === "blocking" && !excusedBy) ? "blocked" : "pass",
    asOf: "2026-06-01",
    base: { source: "merge-base", tree: "1", reason: "the merge base with main" },
    head: { source: "worktree", tree: "2" },
    policy: { source: "target", mode: "enforce" },
    files: [file()],
    findings,
    rules: [],
    review: { required: false, hasPanel: false, reviewers: [], disagreements: [] },
    moduleGuides: [],
    checks: [],
    counts: COUNTS,
    metrics: {},
    dependencies: {},
    analyzers: {},
    notMeasured: [],
    ...more,
  });
}
