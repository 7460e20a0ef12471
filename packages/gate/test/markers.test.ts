import { listExceptions } from "@proofmark/gate";
import { PROJECT, RULES, SKIPPED, SOURCE, skill, summary, TODAY } from "@test/project";
import { repoWith, write } from "@test/sandbox";
import { describe, expect, it } from "vitest";
import { judge } from "./judge";

const allow = (id, rest = " until 2026-07-01: waits for upstream") => `// proofmark-allow ${id}${rest}\n`;
const EXPIRED = " until 2026-05-31: waits for upstream";
const skipUnder = (marker) => ({ "src/add.test.ts": SKIPPED.replace("it.skip", `${marker}it.skip`) });
const source = (text) => ({ "src/add.ts": SOURCE + text });

describe("a marker on a signal", () => {
  it("excuses it, and stays in the report", async () => {
    const report = await judge({}, skipUnder(allow("test-skipped")));
    expect(report.verdict).toBe("pass");
    expect(report.findings).toMatchObject([{ excusedBy: { reason: "waits for upstream", expiry: "2026-07-01" } }]);
  });

  it.each([
    [allow("test-skipped", EXPIRED), ["blocking exception-expired src/add.test.ts:4"]],
    [allow("test-skiped"), ["blocking exception-unknown-rule src/add.test.ts:4"]],
    [allow("type-escape"), []],
  ])("excuses nothing as %j", async (marker, audit) => {
    expect(summary(await judge({}, skipUnder(marker)))).toEqual([...audit, "blocking test-skipped src/add.test.ts:5"]);
  });

  it("excuses nothing past maxExceptionDays", async () => {
    const report = await judge({ "proofmark.yml": "maxExceptionDays: 7\n" }, skipUnder(allow("test-skipped")));
    expect(report.verdict).toBe("blocked");
  });
});

describe("old debt", () => {
  const MARKED = skipUnder(allow("test-skipped"));

  it.each([
    ["removed", "", ["blocking test-skipped src/add.test.ts:4"]],
    ["shifted", `\n\n${allow("test-skipped")}`, []],
    ["parted from it", `${allow("test-skipped")}const other = 1;\n`, ["blocking test-skipped src/add.test.ts:6"]],
    ["renewed", allow("test-skipped", " until 2026-08-01: still waits"), ["excused test-skipped src/add.test.ts:5"]],
    [
      "spoiled",
      allow("test-skipped", ": waits for upstream"),
      ["blocking test-skipped src/add.test.ts:5", "important exception-missing-expiry src/add.test.ts:4"],
    ],
  ])("when its marker is %s", async (_, marker, expected) => {
    expect(summary(await judge(MARKED, skipUnder(marker)))).toEqual(expected);
  });

  it("comes back when an expired marker is merely deleted", async () => {
    const report = await judge(skipUnder(allow("test-skipped", EXPIRED)), skipUnder(""));
    expect(summary(report)).toEqual(["blocking test-skipped src/add.test.ts:4"]);
  });

  it("stays quiet when it never had a marker, or goes with its marker", async () => {
    expect(summary(await judge(skipUnder(""), skipUnder("// Slow.\n")))).toEqual([]);
    expect(summary(await judge(MARKED, PROJECT))).toEqual([]);
  });
});

describe("a scan rule", () => {
  const LOG = "console.log(1);\n";
  const OWN_SPELLING = "// exception(LOG-01): a command's output until 2026-07-01\n";

  it("sees added code, not old code or comments", async () => {
    const report = await judge({ ...skill(), ...source(LOG) }, source(`${LOG}// ${LOG}console.log(2);\n`));
    expect(summary(report)).toEqual(["blocking rule-violated src/add.ts:4"]);
    expect(report.rules.map(({ id, checked }) => `${id} ${checked}`).sort()).toEqual(["ERR-01 false", "LOG-01 true"]);
    expect(report.notMeasured.map(({ what }) => what)).toEqual(["ERR-01"]);
  });

  it.each([
    ["indented", LOG, `if (ready) {\n  ${LOG}}\n`, []],
    ["moved", `${LOG}a();\nb();\n`, `a();\nb();\n${LOG}`, []],
    ["indented and doubled", LOG, `if (ready) {\n  ${LOG}  ${LOG}}\n`, [4]],
    ["copied above itself", `a();\n${LOG}`, `${LOG}a();\n${LOG}`, [2]],
    ["given another argument", LOG, LOG.replace("1", "2"), [2]],
    ["taken out of a line comment", `// ${LOG}`, LOG, [2]],
    ["taken out of a block comment", `/*\n${LOG}*/\n`, LOG, [2]],
    ["given a block comment", LOG, `/* Why. */\n${LOG}`, []],
  ])("judges an old line that was %s", async (_title, before, after, lines) => {
    const report = await judge({ ...skill(), ...source(before) }, source(after));
    expect(summary(report)).toEqual(lines.map((line) => `blocking rule-violated src/add.ts:${line}`));
  });

  it("is excused in the registry's spelling, and raised again without it", async () => {
    expect(summary(await judge(skill(), source(OWN_SPELLING + LOG)))).toEqual(["excused rule-violated src/add.ts:3"]);
    const report = await judge(
      { ...skill(), ...source(`${OWN_SPELLING}${LOG}console.log(2);\n`) },
      source(`\n\n${LOG}console.log(2);\n`),
    );
    expect(summary(report)).toEqual(["blocking rule-violated src/add.ts:4"]);
  });

  it("may be named by a marker in the change that adds it", async () => {
    const rules = `${RULES}  - { id: NEW-01, title: New, severity: blocking, enforcement: judgement }\n`;
    const report = await judge(skill(), { ...skill(rules), ...source(`${allow("NEW-01")}const a = 1;\n`) });
    expect(report.findings.map(({ kind }) => kind)).toEqual(["policy-changed"]);
  });

  it("leaves uncovered code not measured, or blocked on request", async () => {
    const change = { "db/1.sql": "select 1;\n" };
    expect((await judge(skill(), change)).notMeasured.map(({ what }) => what)).toContain("db/1.sql");
    const strict = await judge({ ...skill(), "proofmark.yml": "blockOnCoverageGap: true\n" }, change);
    expect(summary(strict)).toEqual(["blocking coverage-gap db/1.sql:1"]);
  });
});

describe("where markers are read", () => {
  const OLD = allow("type-escape", EXPIRED);
  const FILES = {
    "src/old.ts": `${OLD}const a = 1;\n`,
    "tools/run.py": `${OLD.replace("//", "#")}a = 1\n`,
    "src/text.ts": `export const text = \`\n${OLD}\`;\n`,
    "docs/guide.md": OLD,
    "vendor/lib.js": OLD,
    "test/fixtures/case.ts": OLD,
  };

  it("is every changed file of code, and no unchanged one", async () => {
    expect(summary(await judge({ "src/untouched.ts": OLD }, FILES))).toEqual([
      "blocking exception-expired src/old.ts:1",
      "blocking exception-expired tools/run.py:1",
    ]);
  });

  it("is the whole worktree for listExceptions", async () => {
    const repo = repoWith({ ...FILES, ...skill() });
    write(repo, { "src/a.ts": "// exception(ERR-01): handled above until 2026-06-01\nconst a = 1;\n" });
    const { verdict, exceptions } = await listExceptions({ repo, asOf: TODAY });
    expect([verdict, ...exceptions.map(({ path, status }) => `${path} ${status}`)]).toEqual([
      "blocked",
      "src/old.ts expired",
      "tools/run.py expired",
      "src/a.ts valid",
    ]);
  });
});
