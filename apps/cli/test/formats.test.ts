import { generateKeyPairSync } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { proofmark } from "@test/cli";
import { sarifRun, workflowCommands } from "@test/formats";
import { PROJECT, SKIPPED, SOURCE } from "@test/project";
import { commit, git, repoWith, tempDir, write } from "@test/sandbox";
import { describe, expect, it } from "vitest";

const FORMATS = ["text", "json", "markdown", "sarif", "github", "gitlab"];
const HONEST = { "src/add.ts": `${SOURCE}export const one = 1;\n` };
const CHEAT = { "src/add.test.ts": SKIPPED };

function branchWith(change, files = {}) {
  const repo = repoWith({ ...PROJECT, ...files });
  git(repo, "switch", "-qc", "work");
  commit(repo, change);
  return repo;
}

function folderWith(files = {}) {
  const folder = tempDir();
  write(folder, files);
  const at = (name) => path.join(folder, name);
  const everyFormat = FORMATS.flatMap((format) => ["--output", `${format}=${at(format)}`]);
  return { at, everyFormat, read: (name) => fs.readFileSync(at(name), "utf8") };
}

function keys() {
  const { privateKey, publicKey } = generateKeyPairSync("ed25519");
  return {
    key: privateKey.export({ type: "pkcs8", format: "pem" }),
    pub: publicKey.export({ type: "spki", format: "pem" }),
  };
}

describe("formats", () => {
  it("prints annotations, appends the summary, and writes every format in one run", () => {
    const { at, read, everyFormat } = folderWith({ summary: "earlier" });
    const env = { GITHUB_STEP_SUMMARY: at("summary") };
    const { status, stdout } = proofmark(branchWith(CHEAT), ["check", "--format", "github", ...everyFormat], { env });
    expect(status).toBe(1);
    expect(workflowCommands(stdout)[0]).toMatchObject({ name: "error", file: "src/add.test.ts", line: "4" });
    expect(read("github")).toBe(stdout);
    expect(read("summary")).toBe(`earlier\n\n${read("markdown")}`);
    expect(read("markdown")).toMatch(/^## Proofmark: Blocked/);
    expect(read("text")).toContain("blocking[test-skipped]");
    expect(JSON.parse(read("json")).verdict).toBe("blocked");
    expect(sarifRun(read("sarif")).results).toMatchObject([{ ruleId: "test-skipped", level: "error" }]);
    expect(JSON.parse(read("gitlab"))).toMatchObject([{ severity: "blocker" }]);
  });

  it("leaves the summary alone in another format, and does not judge its own earlier report", () => {
    const { at, read } = folderWith({ summary: "" });
    const repo = branchWith(HONEST);
    write(repo, { "report.md": "an earlier run's" });
    const args = ["check", "--format", "markdown", "--output", "markdown=report.md"];
    const { status, stdout } = proofmark(repo, args, { env: { GITHUB_STEP_SUMMARY: at("summary") } });
    expect([status, read("summary")]).toEqual([0, ""]);
    expect(stdout).toContain("| 1 of 1 analyzed |");
    expect(fs.readFileSync(path.join(repo, "report.md"), "utf8")).toBe(stdout);
  });

  it("gives a CI runner no command in JSON or in an error", () => {
    const repo = branchWith({ "##[error]a.ts": SOURCE });
    const { stdout, json } = proofmark(repo, ["check", "--json"]);
    const { stderr } = proofmark(repo, ["check", "--base", "##[error]a"]);
    expect([json.files[0].newPath, workflowCommands(stdout + stderr)]).toEqual(["##[error]a.ts", []]);
    expect(stderr).toContain("error]a");
  });

  it("says so when the job summary is full", () => {
    const { at, read } = folderWith({ summary: "x".repeat(2 ** 20 - 50) });
    const { status, stderr } = proofmark(branchWith(HONEST), ["check", "--format", "github"], {
      env: { GITHUB_STEP_SUMMARY: at("summary") },
    });
    expect([status, read("summary").length]).toEqual([0, 2 ** 20 - 50]);
    expect(stderr).toContain("the report is not in it");
  });

  it.skipIf(process.platform === "win32")("does not write through a link", () => {
    const { at, read } = folderWith({ precious: "mine" });
    fs.symlinkSync(at("precious"), at("report"));
    expect(proofmark(branchWith(HONEST), ["check", "--output", `gitlab=${at("report")}`]).status).toBe(0);
    expect([read("precious"), read("report")]).toEqual(["mine", "[]\n"]);
  });
});

describe("a run that could not judge", () => {
  it.each([
    ["an unknown ref", ["--base", "nowhere"]],
    ["an unknown flag", ["--bsae", "main"]],
    ["an empty value", ["--base", ""]],
    ["a missing value", ["--base", "--static"]],
    ["flags that conflict", ["--head", "HEAD", "--staged"]],
    ["an unknown format", ["--output", "xml=a.xml"]],
    ["an output that cannot be written", ["--output", "json=src"]],
  ])("says so in every format, for %s", (_, flags) => {
    const stale = Object.fromEntries([...FORMATS, "attested"].map((name) => [name, "Pass"]));
    const { at, read, everyFormat } = folderWith({ ...stale, ...keys() });
    const args = [
      "check",
      "--format",
      "github",
      ...everyFormat,
      "--attest",
      at("attested"),
      "--key",
      at("key"),
      ...flags,
    ];
    const { status, stdout, stderr } = proofmark(branchWith(HONEST), args, {
      env: { GITHUB_STEP_SUMMARY: at("summary") },
    });
    expect(status).toBe(2);
    expect(workflowCommands(stdout)).toMatchObject([
      { name: "error", message: expect.stringMatching(/^Could not judge/) },
    ]);
    expect([read("github"), read("text")]).toEqual([stdout, stderr]);
    expect(read("markdown")).toMatch(/^## Proofmark: Could not judge/);
    expect(read("summary")).toBe(read("markdown"));
    expect(Object.keys(JSON.parse(read("json")))).toEqual(["error"]);
    const { results, invocations } = sarifRun(read("sarif"));
    expect([results, invocations[0].executionSuccessful]).toEqual([undefined, false]);
    expect(JSON.parse(read("gitlab"))).toMatchObject([
      { check_name: "proofmark/could-not-judge", severity: "blocker" },
    ]);
    expect(fs.existsSync(at("attested"))).toBe(false);
  });

  it("takes back the pass and the attestation when a write fails after the verdict", () => {
    const { at, read } = folderWith(keys());
    const command = [process.execPath, "-e", "fs.mkdirSync(process.argv[1])", at("late")];
    const repo = branchWith(HONEST, { "proofmark.yml": JSON.stringify({ checks: [{ id: "a", command }] }) });
    const outputs = ["--output", `markdown=${at("page")}`, "--output", `json=${at("late")}`];
    const { status, stderr } = proofmark(repo, ["check", ...outputs, "--attest", at("attested"), "--key", at("key")]);
    expect([status, fs.existsSync(at("attested"))]).toEqual([2, false]);
    expect(stderr).toContain("FILE_UNWRITABLE");
    expect(read("page")).toContain("Could not judge");
  });

  it.each([
    [["--output", "sarif"], "is not FORMAT=FILE"],
    [["--output", "json=a", "--output", "sarif=./a"], "is named twice"],
    [["--diff", "pub", "--output", "json=pub"], "is named twice"],
    [["--format", "sarif", "--format", "gitlab"], "cannot go to stdout"],
    [["--key", "key"], "nothing to sign"],
    [["--attest", "key", "--key", "verdict.json"], "holds a key"],
  ])("refuses %j, and loses no input", (flags, message) => {
    const files = keys();
    const { at, read } = folderWith(files);
    const { status, stderr } = proofmark(at("."), ["check", ...flags]);
    expect(stderr).toContain(message);
    expect({ status, key: read("key"), pub: read("pub") }).toEqual({ status: 2, ...files });
  });
});

describe("--results", () => {
  const junit = (body = "") => `<testsuite name="s"><testcase name="a">${body}</testcase></testsuite>`;
  const checks = ["unit", "e2e"].map((id) => ({ id, resultFiles: 1, required: true }));

  it.each([
    ["passed", { "e2e.xml": junit() }, 0],
    ["failed", { "e2e.xml": junit("<failure/>") }, 1],
    ["failed", {}, 1],
  ])("reads each check's files from the current folder: %s for %j", (outcome, files, exitCode) => {
    const repo = branchWith(HONEST, { "proofmark.yml": JSON.stringify({ checks }) });
    const { at } = folderWith({ "os=linux/unit.xml": junit(), ...files });
    const args = [
      "check",
      "--repo",
      repo,
      "--static",
      "--json",
      "--results",
      "unit=os=linux",
      "--results",
      "e2e=e2e.xml",
    ];
    const { status, json } = proofmark(at("."), args);
    expect([status, ...json.checks.map((check) => check.status)]).toEqual([exitCode, "passed", outcome]);
  });
});

describe("--attest", () => {
  function attested(change) {
    const repo = branchWith(change);
    const { at } = folderWith(keys());
    const { status } = proofmark(repo, ["check", "--head", "HEAD", "--attest", at("verdict"), "--key", at("key")]);
    const verify = (ref, key = at("pub")) =>
      proofmark(repo, ["audit", "verify", "--attestation", at("verdict"), "--commit", ref, "--key", key, "--json"]);
    return { status, verify };
  }
  const refused = (reason) => ({ status: 1, json: { ok: false, reason: expect.stringMatching(`^${reason}`) } });

  it("verifies for that commit and key, and for no other", () => {
    const { status, verify } = attested(HONEST);
    expect(status).toBe(0);
    expect(verify("HEAD")).toMatchObject({ status: 0, json: { ok: true, attested: { verdict: "pass" } } });
    expect(verify("main")).toMatchObject(refused("other-tree"));
    expect(verify("HEAD", folderWith(keys()).at("pub"))).toMatchObject(refused("attestation-untrusted"));
  });

  it("signs a blocked verdict, which does not verify", () => {
    const { status, verify } = attested(CHEAT);
    expect(status).toBe(1);
    expect(verify("HEAD")).toMatchObject(refused("blocked"));
  });
});
