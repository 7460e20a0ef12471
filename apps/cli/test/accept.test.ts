import fs from "node:fs";
import path from "node:path";
import { MAIN, proofmark } from "@test/cli";
import { PROJECT, RULES, SKIPPED, SOURCE, skill } from "@test/project";
import { commit, git, repoWith, run, tempDir, write } from "@test/sandbox";
import { sessionIn } from "@test/session";
import { describe, expect, it } from "vitest";

const SKIP = { "src/add.test.ts": SKIPPED };

/** Gives a report's first such line to a shell, as it stands, and returns the kinds that were accepted. */
function paste(cwd, report) {
  const [line] = /proofmark accept [^`\n]*/.exec(report);
  const script = `proofmark() { "${process.execPath}" "${MAIN}" "$@"; }; ${line} --json`;
  const { accepted, error } = JSON.parse(run("sh", ["-c", script], { cwd }).stdout);
  return error ?? accepted.map(({ finding }) => finding.kind);
}

/** The default branch has the skip, so only a named base shows it. */
function merged() {
  const repo = repoWith(PROJECT);
  git(repo, "branch", "it's$(old)");
  commit(repo, SKIP);
  return repo;
}

describe("the printed accept line works as it stands", () => {
  it.each(["text", "markdown", "github"])("with a base and a repository, in %s", (format) => {
    const cwd = tempDir();
    const { stdout } = proofmark(cwd, ["check", "--repo", merged(), "--base", "it's$(old)", "--format", format]);
    expect(paste(cwd, stdout)).toEqual(["test-skipped"]);
  });

  it("in an output file, and without the folder of a CI job", () => {
    const [repo, file] = [merged(), path.join(tempDir(), "out.md")];
    const flags = ["--repo", repo, "--base", "HEAD~1", "--head", "HEAD", "--output", `markdown=${file}`];
    proofmark(repo, ["check", ...flags], { env: { CI: "true" } });
    expect(fs.readFileSync(file, "utf8")).toContain("--reason \"WHY\" --base 'HEAD~1' --head HEAD`");
  });

  it.runIf(fs.existsSync("/dev/shm"))("for a patch in /dev/shm, which holds plain files", ({ onTestFinished }) => {
    const [repo, folder] = [repoWith(PROJECT), fs.mkdtempSync("/dev/shm/proofmark-test-")];
    onTestFinished(() => fs.rmSync(folder, { recursive: true }));
    write(repo, SKIP);
    write(folder, { "change.patch": `${git(repo, "diff")}\n` });
    git(repo, "checkout", ".");
    const { stdout } = proofmark(repo, ["check", "--diff", path.join(folder, "change.patch")]);
    expect(paste(repo, stdout)).toEqual(["test-skipped"]);
  });

  it("for a patch in a file, and for one that was piped", () => {
    const [repo, file] = [repoWith(PROJECT), path.join(tempDir(), "my change.patch")];
    write(repo, SKIP);
    const input = `${git(repo, "diff")}\n`;
    expect(paste(repo, proofmark(repo, ["check", "--diff", "-"], { input }).stdout)).toEqual(["test-skipped"]);
    git(repo, "checkout", ".");
    fs.writeFileSync(file, input);
    expect(paste(repo, proofmark(repo, ["check", "--diff", file]).stdout)).toEqual(["test-skipped"]);
  });

  it("in a person's shell, when it was printed in an agent's", () => {
    const repo = repoWith(PROJECT);
    sessionIn(repo).prompt();
    commit(repo, SKIP);
    const { stdout } = proofmark(repo, ["check"], { env: { CLAUDE_CODE_SESSION_ID: "s1" } });
    expect(paste(repo, stdout)).toEqual(["test-skipped"]);
  });

  it("for a reviewer's finding, from the review and from the verdict", () => {
    const quote = "try { add(1, 2); } catch {}";
    const evidence = [{ path: "src/add.ts", line: 2, quote }];
    const verdicts = [
      { ruleId: "ERR-01", verdict: "violated", evidence },
      { ruleId: "LOG-01", verdict: "pass", evidence },
    ];
    const rules = skill(RULES.replace("important", "blocking"));
    const repo = repoWith({ ...PROJECT, ...rules, "answer.txt": JSON.stringify({ verdicts }) });
    write(repo, { "src/add.ts": `${SOURCE}${quote}\n` });
    const reports = [
      proofmark(repo, ["review", "run", "--reviewer", "command:cat answer.txt"]),
      proofmark(repo, ["check", "--review", ".proofmark/cache/reviews"]),
    ];
    for (const { stdout } of reports) expect(paste(repo, stdout)).toEqual(["rule-violated"]);
  });
});

it("uninstall says that its own change blocks, and its advice clears that", () => {
  const repo = repoWith({ ...PROJECT, "package.json": '{"scripts":{"test":"jest"}}' });
  proofmark(repo, ["init", "--yes", "--host", "claude"]);
  commit(repo);
  git(repo, "checkout", "-qb", "work");
  expect(proofmark(repo, ["uninstall", "--yes"]).stdout).toMatch(/`policy-changed`.*\n.*`proofmark accept ID/);
  const { verdict, findings } = proofmark(repo, ["check", "--json"]).json;
  const ids = findings.filter(({ kind }) => kind === "policy-changed").map(({ id }) => id);
  proofmark(repo, ["accept", ...ids, "--reason", "the trial is over"]);
  commit(repo);
  expect([verdict, proofmark(repo, ["check", "--json"]).json.verdict]).toEqual(["blocked", "pass"]);
  expect(proofmark(repo, ["uninstall", "--yes"]).stdout).not.toContain("policy-changed");
});
