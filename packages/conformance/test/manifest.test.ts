import { assembleManifest, manifestSchema, parseAgentState, serializeManifest } from "@proofmark/conformance";
import { parseRegistry, selectRules } from "@proofmark/registry-discovery";
import fc from "fast-check";
import { expect, it } from "vitest";

const web = await parseRegistry(
  "scope: { languages: [ts] }\ntoolchain: eslint\nrules: [{ id: W-1, title: One, tool_rule: x }]",
  { path: "web/rules.yml", skill: "web" },
);
const notes = await parseRegistry("rules: [{ id: N-1 }]", { path: "notes/rules.yml", skill: "notes" });
const CODE = { path: "src/a.ts", language: "typescript", role: "source" };
const SQL = { path: "db/1.sql", language: "sql", role: "source" };
const DOCS = { path: "README.md", language: "markdown", role: "docs" };

function manifestOf(files, { registries = [web, notes], ...input } = {}) {
  return assembleManifest({
    base: { source: "head", tree: "b" },
    head: { source: "worktree", tree: "h" },
    files,
    discovery: { rootsSearched: [{ path: ".claude/skills", existed: true }], registries, notMeasured: [] },
    selection: selectRules(registries, files),
    guides: [],
    findings: [],
    notMeasured: [],
    blockOnCoverageGap: false,
    ...input,
  });
}

const withState = (state) => manifestOf([CODE, SQL], { state: parseAgentState(JSON.stringify(state), "state.json") });

it("freezes the rules, and everything that was left out", () => {
  const unrun = "toolchains were not run";
  const status = "not-applicable (no Phase 1 evidence)";
  const paths = ["src/a.ts"];
  expect(manifestSchema.parse(JSON.parse(serializeManifest(manifestOf([CODE, SQL]))))).toEqual({
    schemaVersion: 1,
    base: { source: "head", tree: "b" },
    head: { source: "worktree", tree: "h" },
    files: [SQL, CODE],
    languages: { sql: 1, typescript: 1 },
    skillsRootsSearched: [{ path: ".claude/skills", existed: true }],
    registries: [
      {
        skill: "notes",
        path: notes.path,
        sha256: notes.sha256,
        mode: "reference-only",
        ruleCount: 1,
        selectedCount: 0,
      },
      { skill: "web", path: web.path, sha256: web.sha256, mode: "enforced", ruleCount: 1, selectedCount: 1 },
    ],
    selectedRuleIds: ["W-1"],
    rules: [
      { id: "W-1", title: "One", severity: "important", enforcement: "lint", registry: web.path, line: 3, paths },
    ],
    droppedReasons: { "reference-only": 1 },
    coverageGaps: [{ language: "sql", paths: ["db/1.sql"], reason: "no rules for sql" }],
    blockOnCoverageGap: false,
    moduleGuides: [],
    toolchains: [
      {
        name: "eslint",
        registry: web.path,
        status: "not-measured",
        reason: unrun,
        ruleIds: ["W-1"],
        measuredRuleIds: [],
      },
    ],
    selfReport: "absent",
    ledger: { source: "derived", entries: [{ skill: "web", ruleIds: ["W-1"], paths }], declared: [] },
    notApplicable: [
      { what: "figma-evidence", status },
      { what: "visual-conformance", status },
    ],
    findings: [],
    notMeasured: [{ what: "toolchain eslint", reason: unrun }],
  });
});

it("blocks on uncovered code when asked to, and shows an empty selection without blocking on it", () => {
  const { findings } = manifestOf([CODE, SQL], { blockOnCoverageGap: true });
  expect(findings.map(({ kind, severity, path }) => [kind, severity, path])).toEqual([
    ["coverage-gap", "blocking", "db/1.sql"],
  ]);
  expect(manifestOf([DOCS], { blockOnCoverageGap: true })).toMatchObject({
    findings: [],
    coverageGaps: [{ language: "markdown", paths: ["README.md"], reason: "no rule was selected for this change" }],
    toolchains: [{ status: "not-applicable" }],
  });
});

it.each([
  [{}, "absent"],
  [{ telemetry: {} }, "absent"],
  [{ telemetry: { skillCalls: [] } }, "empty"],
  [{ telemetry: { skillCalls: [{ skill: "sql", files: ["db/1.sql"] }] } }, "declared"],
])("calls the self-report of %j %s, and takes no coverage from it", (state, selfReport) => {
  expect(withState(state)).toMatchObject({ selfReport, selectedRuleIds: ["W-1"], coverageGaps: [{ language: "sql" }] });
});

it.each([
  ["plugin:Web", "bound", ["src/a.ts"]],
  [{ name: "other", file: "C:\\checkout\\db\\1.sql" }, "bound", ["db/1.sql"]],
  [{ skill: "web", files: ["./src/a.ts", "gone.ts"] }, "bound", ["src/a.ts"]],
  [{ skill: "web", files: ["gone.ts"] }, "flagged", []],
  [{ skill: "notes" }, "flagged", []],
  [null, "flagged", []],
])("ties the claim %j to the change, or flags it", (call, status, paths) => {
  expect(withState({ telemetry: { skillCalls: [call] } }).ledger.declared).toMatchObject([{ status, paths }]);
});

it("lists design evidence that exists as not measured", () => {
  const { notApplicable, notMeasured } = withState({ evidence: { figma: [{}] } });
  expect([notApplicable, notMeasured.map(({ what }) => what)]).toEqual([
    [],
    ["figma-evidence", "toolchain eslint", "visual-conformance"],
  ]);
});

it.each([
  ["", "state.json: it is empty"],
  ['{\n"a": 1,\n}', "state.json:3: it is not valid JSON"],
  ["[]", "state.json: the top level must be an object"],
  ['{"telemetry": {"skillCalls": 3}}', "state.json: telemetry.skillCalls must be a list"],
])("refuses the state %j", (text, message) => {
  expect(() => parseAgentState(text, "state.json")).toThrow(message);
});

it("gives the same bytes for inputs in any order", () => {
  const expected = serializeManifest(manifestOf([CODE, SQL, DOCS]));
  const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });
  fc.assert(
    fc.property(shuffled([CODE, SQL, DOCS]), shuffled([web, notes]), (files, registries) => {
      expect(serializeManifest(manifestOf(files, { registries }))).toBe(expected);
    }),
  );
});
