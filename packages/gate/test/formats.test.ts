import { FORMATS, formatReport } from "@proofmark/gate";
import { sarifRun, workflowCommands } from "@test/formats";
import { SKIPPED, SOURCE, skill } from "@test/project";
import { describe, expect, it } from "vitest";
import { formatGithub } from "../src/format/github";
import { formatGitlab } from "../src/format/gitlab";
import { formatMarkdown } from "../src/format/markdown";
import { formatSarif } from "../src/format/sarif";
import { judge } from "./judge";
import { COUNTS, file, finding, reportWith } from "./reports";

const EXCUSE = { by: "exception", reason: "flaky upstream", expiry: "2026-07-01" };
const MIXED = reportWith(
  [
    finding(),
    finding({ id: "b", kind: "type-escape", severity: "important", line: 9, message: "`any` is here" }),
    finding({ id: "c", kind: "lint-suppression", severity: "suggestion", line: 10, message: "a rule is off" }),
    finding({ id: "d", line: 12, excusedBy: EXCUSE }),
    finding({
      id: "e",
      kind: "policy-changed",
      path: "proofmark.yml",
      line: 1,
      message: "a check is gone",
      excusedBy: { by: "acceptance", reason: "it moved" },
    }),
  ],
  { notMeasured: [{ what: "a.sql", reason: "no signals for sql" }] },
);
const many = (count, more = {}) =>
  Array.from({ length: count }, (_, at) => finding({ id: `${at}`, line: at + 1, ...more }));
const notesOf = (run) =>
  run.invocations[0].toolExecutionNotifications.map(({ level, message }) => `${level} ${message.text}`);

describe("Markdown", () => {
  it("puts the verdict, what needs a person and the counts above the folds", () => {
    expect(formatMarkdown(MIXED).split("<details>")[0]).toMatchInlineSnapshot(`
      "## Proofmark: Blocked

      1 blocking finding, 1 important finding, 1 suggestion, 2 excused. Analyzed 1 of 1 changed file, 2 tests.

      ### Needs a person

      **Blocking (1)**

      - **test-skipped** at \`a.test.ts:4\`: test "adds" is now skipped

      **Policy changes (1)**

      - **policy-changed** at \`proofmark.yml:1\`: a check is gone — *excused* by acceptance: it moved

      **Excused (1)**

      - **test-skipped** at \`a.test.ts:12\`: test "adds" is now skipped — *excused* by exception until 2026-07-01: flaky upstream

      **Important (1)**

      - **type-escape** at \`a.test.ts:9\`: \`any\` is here

      ### What was checked

      | Checks | Tests | Rules | Files |
      |---|---|---|---|
      | none declared | 2 compared with the base | none apply | 1 of 1 analyzed |

      **Not measured (1)**

      - \`a.sql\`: no signals for sql

      "
    `);
  });

  it("says what a clean run checked", () => {
    const checks = [
      { id: "test", required: true, status: "passed", tests: { passed: 41, failed: 0, skipped: 1, failures: [] } },
    ];
    const page = formatMarkdown(reportWith([], { checks }));
    expect(page).toMatch(/^## Proofmark: Pass\n/);
    expect(page).toContain(
      "| 1 of 1 passed | 41 passed, 1 skipped, 2 compared with the base | none apply | 1 of 1 analyzed |",
    );
    expect(page).not.toContain("Needs a person");
  });

  it("lists an open change to the policy as blocking", () => {
    expect(formatMarkdown(reportWith([finding({ kind: "policy-changed" })]))).toContain(
      "**Blocking (1)**\n\n- **policy-changed**",
    );
  });

  it.each([undefined, 20_000, 1500])("fits a limit of %s bytes, and counts what it cuts", (maxBytes) => {
    const long = "界 @".repeat(400);
    const report = reportWith(many(200, { path: long, message: long, help: long, excerpt: long }));
    const page = formatMarkdown(report, { maxBytes });
    expect(Buffer.byteLength(page)).toBeLessThanOrEqual(maxBytes ?? 65_536);
    const folded = page.slice(page.indexOf("<details>"));
    const shown = folded.split("- **test-skipped**").length - 1;
    expect(folded).toContain(`… and ${200 - shown} more`);
    expect(page).toContain("200 blocking findings");
  });
});

describe("SARIF", () => {
  it("is valid, and gives an excuse as a suppression", () => {
    const run = sarifRun(formatSarif(MIXED, { version: "1.2.3" }));
    expect(run.results.map(({ ruleId, level, suppressions }) => [ruleId, level, ...suppressions])).toEqual([
      ["test-skipped", "error"],
      ["type-escape", "warning"],
      ["lint-suppression", "note"],
      ["test-skipped", "note", { kind: "inSource", justification: "until 2026-07-01: flaky upstream" }],
      ["policy-changed", "note", { kind: "external", justification: "it moved" }],
    ]);
    for (const { ruleId, ruleIndex } of run.results) expect(run.tool.driver.rules[ruleIndex].id).toBe(ruleId);
    expect(notesOf(run)).toContain("warning Not measured: a.sql (no signals for sql)");
  });

  it("is held to a schema that can refuse", () => {
    expect(() => sarifRun(formatSarif(MIXED).replace('"inSource"', '"beside"'))).toThrow("Not SARIF");
  });

  it("describes a declared rule under its own id", async () => {
    const run = sarifRun(formatSarif(await judge(skill(), { "src/add.ts": `${SOURCE}console.log(1);\n` })));
    expect(run.tool.driver.rules).toMatchObject([{ id: "LOG-01", shortDescription: { text: "No console output" } }]);
  });

  it("keeps the most urgent 5,000, and says so", () => {
    const run = JSON.parse(formatSarif(reportWith([...many(5010), finding({ kind: "test-focused" })]))).runs[0];
    expect([run.results.length, run.results[1].ruleId]).toEqual([5000, "test-focused"]);
    expect(notesOf(run)).toContain("warning Left out, for size: 11 findings. The JSON report has all.");
  });
});

describe("GitHub", () => {
  it("annotates open findings, and then gives the verdict", () => {
    expect(workflowCommands(formatGithub(MIXED))).toMatchObject([
      { name: "error", file: "a.test.ts", line: "4", title: "Proofmark test-skipped" },
      { name: "warning", line: "9" },
      { name: "notice", line: "10" },
      { name: "notice", message: expect.stringMatching(/^Blocked: .* 2 excused\. .* Not measured: 1 item\.$/) },
    ]);
  });

  it("keeps to ten of a level, lets kinds take turns, and counts the rest", () => {
    const findings = [...many(30), finding({ kind: "test-focused" }), ...many(30, { severity: "suggestion" })];
    const commands = workflowCommands(formatGithub(reportWith(findings)));
    expect(commands.map(({ name }) => name)).toEqual([...Array(10).fill("error"), ...Array(10).fill("notice")]);
    expect(commands[1].title).toBe("Proofmark test-focused");
    expect(commands.at(-1).message).toContain("for GitHub's limit: 42 findings");
  });

  it("keeps a message under the runner's 4,096 characters", () => {
    const long = "word\n".repeat(3000);
    const [{ message }] = workflowCommands(
      formatGithub(reportWith([finding({ path: long, message: long, help: long })])),
    );
    expect(message.length).toBeLessThan(4096);
  });

  it("puts no line of the base on the head's code", () => {
    const files = [file({ status: "renamed", newPath: "b.test.ts" })];
    const [annotation] = workflowCommands(formatGithub(reportWith([finding({ side: "base" })], { files })));
    expect([annotation.file, annotation.line]).toEqual(["b.test.ts", undefined]);
    expect(annotation.message).toContain("(line 4 before the change)");
  });
});

describe("GitLab", () => {
  it("lists every finding, with an excused one as information", () => {
    const issues = JSON.parse(formatGitlab(MIXED));
    expect(issues.map(({ severity }) => severity)).toEqual(["blocker", "major", "minor", "info", "info"]);
    expect(issues[3]).toEqual({
      type: "issue",
      check_name: "proofmark/test-skipped",
      description: 'Excused: test "adds" is now skipped (until 2026-07-01: flaky upstream)',
      severity: "info",
      fingerprint: expect.stringMatching(/^[0-9a-f]{64}$/),
      location: { path: "a.test.ts", lines: { begin: 12 } },
    });
    expect(JSON.parse(formatGitlab(reportWith([])))).toEqual([]);
  });

  it("keeps 5,000 with distinct fingerprints, and says what it cut", () => {
    const issues = JSON.parse(formatGitlab(reportWith(many(5003, { id: "same" }))));
    expect(new Set(issues.map(({ fingerprint }) => fingerprint)).size).toBe(5001);
    expect(issues.at(-1).description).toContain("3 findings");
  });
});

it("keeps fingerprints when the code moves", async () => {
  const seen = async (text) => {
    const report = await judge({}, { "src/add.test.ts": text });
    const [{ fingerprint, location }] = JSON.parse(formatGitlab(report));
    return {
      line: location.lines.begin,
      prints: [fingerprint, sarifRun(formatSarif(report)).results[0].partialFingerprints],
    };
  };
  const [first, moved] = [await seen(SKIPPED), await seen(`// a\n// b\n${SKIPPED}`)];
  expect(moved).toEqual({ line: first.line + 2, prints: first.prints });
});

it.each(["sarif", "gitlab"] as const)("keeps %s under 10 MB however long the paths", (format) => {
  const text = formatReport(reportWith(many(1000, { path: "界".repeat(4000) })), format);
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(10_000_000);
  expect(text).toContain("Left out, for size");
});

it("shows no error for a verdict that does not fail the run", () => {
  const report = reportWith([finding()], { policy: { source: "target", mode: "report" } });
  expect(workflowCommands(formatGithub(report))[0].name).toBe("warning");
  expect(sarifRun(formatSarif(report)).results[0].level).toBe("warning");
  expect(formatMarkdown(report)).toContain("so the exit code is 0");
});

it.each(FORMATS.filter((format) => format !== "json"))("tells a pass over nothing from a pass, in %s", (format) => {
  expect(formatReport(reportWith([], { files: [] }), format)).toContain("No change");
  expect(formatReport(reportWith([], { counts: { ...COUNTS, filesAnalyzed: 0 } }), format)).toContain(
    "with no code analyzed",
  );
});
