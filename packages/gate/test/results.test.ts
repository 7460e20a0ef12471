import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { check, reportSchema } from "@proofmark/gate";
import { PROJECT, SOURCE } from "@test/project";
import { cleanEnv, commit, git, repoWith, tempDir, write } from "@test/sandbox";
import { beforeAll, describe, expect, it } from "vitest";

const suite = (body, attributes = "") =>
  `<testsuites><testsuite name="s" ${attributes}>${body}</testsuite></testsuites>`;
const test = (name, body = "") => `<testcase classname="k" name="${name}">${body}</testcase>`;
const FAILURE = '<failure message="no"/>';
const [PASS, FAIL] = [suite(test("a")), suite(test("a", FAILURE))];
const ofClass = (body) => `<testsuite name="k">${body}</testsuite>`;
const IGNORED = ofClass(test("b", "<skipped/>"));
const GO = '<properties><property name="go.version" value="go1"/></properties>';
const RULES = [{ id: "R", defaultConfiguration: { level: "error" } }];
const sarif = (results, more = {}) =>
  JSON.stringify({ version: "2.1.0", runs: [{ tool: { driver: { rules: RULES } }, results, ...more }] });
const hit = (more = {}) => ({
  ruleId: "R",
  message: { text: "bad" },
  locations: [{ physicalLocation: { artifactLocation: { uri: "src/add.ts" }, region: { startLine: 2 } } }],
  ...more,
});
const CI = { ...cleanEnv, CI: "true" };

function project(checks, files = {}) {
  const repo = repoWith({ ...PROJECT, ...files, "proofmark.yml": JSON.stringify({ checks }) });
  write(repo, { "src/add.ts": `${SOURCE}export const one = 1;\n` });
  return repo;
}
const elsewhere = (more = {}) => ({ id: "test", resultFiles: 1, required: true, ...more });
const judge = async (repo, results, options = {}) =>
  reportSchema.parse(await check({ repo, results, env: cleanEnv, measure: false, ...options }));
function folderWith(files) {
  const folder = tempDir();
  write(folder, files);
  return folder;
}

describe("a folder of results", () => {
  let repo: string;
  beforeAll(() => {
    repo = project([elsewhere()]);
  });

  it.each([
    [{}, "matches no file"],
    [{ "a.log": "ok" }, "holds no JUnit or SARIF file"],
    [{ "a.xml": PASS, "b.xml": "" }, "b.xml is empty"],
    [{ "a.xml": PASS, "b.xml": PASS.slice(0, -20) }, "b.xml is not a JUnit report"],
    [{ "a.xml": PASS, "b.xml": "<?xml ver" }, "b.xml is not a JUnit report"],
    [{ "a.xml": PASS, "b.json": sarif([]).slice(0, 12) }, "b.json is not SARIF"],
    [{ "a.xml": PASS, "b.json": '{"version":"2.1.0","runs":[]}' }, "b.json is not SARIF"],
    [{ "a.xml": PASS, "b.xml": suite(test("b", "<skipped/>")) }, "b.xml holds no test that ran"],
    [{ "1/TEST-A.xml": ofClass(test("a")), "2/TEST-B.xml": IGNORED }, "2/TEST-*.xml holds no test that ran"],
    [{ "TEST-1.xml": PASS, "TEST-2.xml": suite("") }, "TEST-2.xml holds no test that ran"],
    [{ "a.xml": suite(`${test("a")}<testcase time="0.000"/>`) }, "1 test failed"],
    [{ "a.xml": PASS, "leg/report": FAIL }, "1 test failed"],
    [{ "a.xml": suite(test("a", FAILURE) + test("a")) }, "1 test failed"],
    [{ "a.xml": suite(test("a") + test("b", "<skipped/><error/>")) }, "1 test failed"],
    [{ "a.xml": suite(`${test("a")}<error message="no database"/>`) }, 'the suite "s" failed: no database'],
    [{ "a.xml": suite(test("a"), 'errors="1"') }, 'the suite "s" failed'],
    [{ "t/test.xml": FAIL, "t/test_attempts/attempt_1.xml": FAIL }, "1 test failed"],
    [{ "a.xml": sarif([hit()]) }, "1 error (src/add.ts:2 R bad)"],
    [{ "a.sarif": sarif([hit({ suppressions: [{ status: "rejected" }] })]) }, "1 error"],
    [{ "a.sarif": sarif([hit()], { tool: { driver: {}, extensions: [{ rules: RULES }] } }) }, "1 error"],
    [{ "a.sarif": sarif([], { invocations: [{ executionSuccessful: false }] }) }, "its tool failed"],
    [{ "a.sarif": sarif(undefined) }, "its tool failed"],
  ])("fails with %j", async (files, words) => {
    const report = await judge(repo, [`test=${folderWith(files)}`], { static: true });
    expect(report.checks).toMatchObject([{ status: "failed", detail: expect.stringContaining(words) }]);
    expect(report.verdict).toBe("blocked");
  });

  it.each([
    [{ "a.xml": PASS, "cover.xml": "<coverage/>", "a.json": '{"runs":2}', "go.json": "{}\n{}", "a.log": "" }, 0],
    [{ "TEST-A.xml": ofClass(test("a")), "TEST-B.xml": IGNORED, "TEST-C.xml": ofClass("") }, 0],
    [{ "a.json": Buffer.from(`\ufeff${sarif([])}\r\n`, "utf16le").swap16() }, 0],
    [{ "a.xml": Buffer.from(`\ufeff${PASS}`, "utf16le") }, 0],
    [{ "a.sarif": sarif([hit({ level: "warning" }), hit({ suppressions: [{}] })]) }, 0],
    [{ "a.xml": PASS, "b.xml": suite(test("a", "<flakyFailure/>"), 'failures="1"') }, 1],
    [{ "a.xml": suite(GO + test("a", FAILURE) + test("a"), 'failures="1"') }, 1],
    [{ "t/test.xml": PASS, "t/test_attempts/attempt_1.xml": FAIL }, 1],
  ])("passes with %j", async (files, flaky) => {
    const report = await judge(repo, [`test=${folderWith(files)}`], { static: true });
    expect([report.verdict, report.checks[0].status]).toEqual(["pass", "passed"]);
    expect(report.notMeasured.filter(({ reason }) => reason.includes("flaky"))).toHaveLength(flaky);
  });

  it.each([
    ["tset=x", "Did you mean `test`?"],
    ["test", "Name a check"],
    ["test=", "Name a check"],
  ])("is not named by %s", async (entry, help) => {
    await expect(judge(repo, [entry])).rejects.toMatchObject({ code: "USAGE", help: expect.stringContaining(help) });
  });
});

it("runs nothing, records nothing, and says what it read and what it could not do", async () => {
  const repo = project([{ id: "test", command: ["false"], required: true }]);
  write(repo, { "packages/a/junit.xml": PASS, "packages/a/node_modules/b/junit.xml": FAIL });
  const report = await judge(repo, [`test=${repo}/packages/**/junit.xml`]);
  const sha256 = createHash("sha256").update(PASS).digest("hex");
  const imported = [{ path: "packages/a/junit.xml", format: "junit", sha256 }];
  expect(report.checks).toMatchObject([{ status: "passed", imported }]);
  expect(report.notMeasured.map(({ what }) => what).filter((what) => what.includes("check test"))).toEqual([
    "whether the results of check test are about this tree",
    "the base's tests, in check test",
    "whether every job of check test sent its results",
  ]);
  expect(fs.existsSync(path.join(repo, ".proofmark/cache/evidence"))).toBe(false);
});

it("misses a leg, however often the others are named", async () => {
  const repo = project([elsewhere({ resultFiles: 3 })]);
  const legs = folderWith({ "1/junit.xml": PASS, "2/junit.xml": PASS });
  const results = [`test=${legs}`, `test=${legs}/*`, `test=${legs}/1/junit.xml`];
  expect((await judge(repo, results)).checks[0].detail).toBe("it expects 3 result files, and got 2");
  write(legs, { "3/junit.xml": PASS });
  expect((await judge(repo, results)).checks).toMatchObject([{ status: "passed", tests: { passed: 1 } }]);
});

it("does not let one leg's many classes stand in for a lost leg", async () => {
  const legs = folderWith({ "1/TEST-A.xml": ofClass(test("a")), "1/TEST-B.xml": ofClass(test("b")) });
  const { checks } = await judge(project([elsewhere({ resultFiles: 2 })]), [`test=${legs}`]);
  expect(checks[0].detail).toBe("it expects 2 result files, and got 1, counting a folder's TEST-*.xml as one");
});

it("says how many warnings it let pass", async () => {
  const folder = folderWith({ "a.sarif": sarif([hit({ level: "warning" }), hit({ level: "note" })]) });
  const { notMeasured } = await judge(project([elsewhere()]), [`test=${folder}`]);
  expect(notMeasured).toContainEqual({ what: `1 warning in ${folder}/a.sarif`, reason: "only errors fail a check" });
});

it("refuses what git tracks, by whatever way it is reached", async () => {
  const repo = project([elsewhere()], { "fake/junit.xml": PASS });
  fs.symlinkSync(folderWith({ "junit.xml": PASS }), path.join(repo, "committed"));
  git(repo, "add", "committed");
  const outside = path.join(tempDir(), "link");
  fs.symlinkSync(path.join(repo, "fake"), outside);
  for (const place of [`${repo}/fake/junit.xml`, `${repo}/f*`, `${repo}/committed`, outside])
    expect((await judge(repo, [`test=${place}`])).checks[0].detail).toContain("is tracked by git");
});

it("lets other checks run on a named head beside downloads, and imports for a head that is not checked out", async () => {
  const repo = project([elsewhere(), { id: "lint", command: ["true"], required: true }]);
  commit(repo);
  const head = git(repo, "rev-parse", "HEAD").trim();
  const range = { base: `${head}~1`, head };
  write(repo, { "artifacts/1/junit.xml": PASS, "artifacts/1/lcov.info": "TN:" });
  fs.symlinkSync(folderWith({ "t/test.xml": PASS }), path.join(repo, "bazel-testlogs"));
  const results = [`test=${repo}/artifacts/*/junit.xml`, `test=${repo}/bazel-testlogs`];
  const statuses = async (options) => (await judge(repo, results, options)).checks.map(({ status }) => status);
  expect(await statuses(range)).toEqual(["passed", "passed"]);
  write(repo, { "src/other.ts": "" });
  await expect(statuses(range)).rejects.toMatchObject({ code: "CHECK_NOT_RUN" });
  git(repo, "checkout", "-q", range.base);
  expect(await statuses({ ...range, static: true })).toEqual(["passed", "not-run"]);
});

it.each([
  [{}, {}, "pass"],
  [{}, { recorded: true }, "pass"],
  [{}, { recorded: true, env: CI }, "pass"],
  [{}, { env: CI }, "blocked"],
  [{}, { env: CI, static: true }, "blocked"],
  [{ required: false }, { env: CI }, "pass"],
])("a check with no command and %j, under %j, is %s", async (more, options, verdict) => {
  const report = await judge(project([elsewhere(more)]), [], options);
  expect([report.verdict, report.checks[0].status]).toEqual([verdict, "not-run"]);
  expect(report.notMeasured.some(({ what }) => what === "check test")).toBe(verdict === "pass");
});

it("expects nothing from a job whose paths did not change, but heeds what it sent", async () => {
  const repo = project([elsewhere({ paths: ["ios"] })]);
  expect((await judge(repo, [`test=${tempDir()}`], { env: CI })).checks[0].unaffected).toBe(true);
  expect((await judge(repo, [`test=${folderWith({ "a.xml": FAIL })}`])).verdict).toBe("blocked");
});
