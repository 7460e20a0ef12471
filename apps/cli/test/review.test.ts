import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { proofmark } from "@test/cli";
import { PROJECT, RULES, SKIPPED, SOURCE, skill, summary } from "@test/project";
import { commit, git, repoWith, run, tempDir, write } from "@test/sandbox";
import { sessionIn } from "@test/session";
import { describe, expect, it } from "vitest";

const LINE = "try { add(1, 2); } catch {}";
const CHANGE = { "src/add.ts": `${SOURCE}${LINE}\n` };
const BLOCKING = skill(RULES.replace("severity: important", "severity: blocking"));
const evidence = [{ path: "src/add.ts", line: 2, quote: LINE }];
const QUIET = { ruleId: "LOG-01", verdict: "pass", evidence };
const answering = (verdict, reason = "") => [{ ruleId: "ERR-01", verdict, reason, evidence }, QUIET];

function changed(files = {}, edits = {}) {
  const repo = repoWith({ ...PROJECT, ...BLOCKING, ...files });
  git(repo, "checkout", "-qb", "work");
  write(repo, { ...CHANGE, ...edits });
  return repo;
}

/** Writes a manifest, and a review of it in the repository's root. */
function reviewed(repo, verdicts, { flags = [], out = path.join(repo, "criteria-manifest.json"), ...more } = {}) {
  expect(proofmark(repo, ["manifest", "--out", out, ...flags]).stderr).toBe("");
  const manifestSha256 = createHash("sha256").update(fs.readFileSync(out)).digest("hex");
  write(repo, { "review.json": JSON.stringify({ manifestSha256, reviewer: "first", verdicts, ...more }) });
  return repo;
}
const validate = (repo, ...flags) => proofmark(repo, ["review", "validate", "review.json", "--json", ...flags]);
const problems = (...args) => validate(...args).json.reviews[0].problems.map(({ code }) => code);
const check = (repo, ...flags) => proofmark(repo, ["check", "--json", ...flags]).json;

it("says how to count a valid review, with the flags that named the change", () => {
  const repo = changed();
  git(repo, "commit", "-qam", "work");
  const flags = ["--base", "HEAD~1", "--head", "HEAD"];
  reviewed(repo, answering("violated", "it is swallowed"), { flags });
  const { stdout } = proofmark(repo, ["review", "validate", "review.json", ...flags]);
  const next = /^For the verdict: proofmark (.*)/m.exec(stdout)[1];
  expect(next).toBe("check --review review.json --base 'HEAD~1' --head HEAD");
  expect(proofmark(repo, next.replaceAll("'", "").split(" ")).stdout).toContain("blocking[rule-violated]");
});

describe("in an agent's shell", () => {
  const env = { CLAUDE_CODE_SESSION_ID: "s1" };
  const repo = changed({}, { "src/add.ts": SOURCE, "src/old.ts": `${LINE}\n` });
  commit(repo);
  sessionIn(repo).prompt();
  write(repo, CHANGE);
  const shown = (...flags) =>
    proofmark(repo, ["review", "prompt", ...flags], { env }).stdout.match(/(?<=DATA ")[^"]+/g);

  it("a review covers the turn, as check does, unless a base is named", () => {
    expect([shown(), shown("--base", "main")]).toEqual([["src/add.ts"], ["src/add.ts", "src/old.ts"]]);
  });

  it("so a reviewer cannot block on older code", () => {
    const answer = path.join(tempDir(), "answer.txt");
    const older = { ruleId: "ERR-01", verdict: "violated", evidence: [{ path: "src/old.ts", line: 1, quote: LINE }] };
    fs.writeFileSync(answer, JSON.stringify({ verdicts: [older, QUIET] }));
    const { json } = proofmark(repo, ["review", "run", "--reviewer", `command:cat ${answer}`, "--json"], { env });
    expect(json).toMatchObject({ findings: [], reviewers: [{ problems: [{ code: "out-of-scope" }] }] });
  });

  it("the manifest command keeps to the merge base", () => {
    const { files } = proofmark(repo, ["manifest", "--json"], { env }).json;
    expect(files.map((file) => file.path)).toEqual(["src/add.ts", "src/old.ts"]);
  });
});

it("says what to quote when the fault is an absence", () => {
  expect(proofmark(changed(), ["review", "prompt"]).stdout).toMatch(
    /is missing.*quote the changed line that calls for it/,
  );
});

describe("a review is bound to its tree", () => {
  it("through its own files, a report, a commit and other line ends, but not through an edit", () => {
    const repo = reviewed(changed(), answering("pass"));
    const manifest = fs.readFileSync(path.join(repo, "criteria-manifest.json"), "utf8");
    write(repo, {
      "prompt.md": proofmark(repo, ["review", "prompt", "--manifest", "criteria-manifest.json"]).stdout,
      "report.json": JSON.stringify(check(repo), null, 2),
      "criteria-manifest.json": manifest.replaceAll("\n", "\r\n"),
    });
    git(repo, "commit", "-qam", "work");
    expect(validate(repo)).toMatchObject({ status: 0, json: { valid: true, rules: 2 } });
    write(repo, { "src/new.ts": SOURCE });
    expect([validate(repo).status, problems(repo)]).toEqual([1, ["tree-moved"]]);
    expect(check(repo, "--review", "review.json").counts.rules).toEqual({
      measured: 1,
      judged: 0,
      waived: 0,
      unanswered: 1,
    });
  });

  it("as a commit, whatever the worktree holds, until the branch moves", () => {
    const repo = changed();
    commit(repo);
    reviewed(repo, answering("pass"), { flags: ["--head", "work"] });
    write(repo, { "src/add.ts": SOURCE });
    expect([problems(repo), check(repo, "--head", "work", "--review", "review.json").verdict]).toEqual([[], "pass"]);
    commit(repo);
    expect(validate(repo).json.reviews[0].problems[0].message).toMatch(/src\/add.ts changed/);
  });

  it("as a patch, by the files that it leaves", () => {
    const [repo, patch] = [changed(), path.join(tempDir(), "a.patch")];
    fs.writeFileSync(patch, `${git(repo, "diff")}\n`);
    reviewed(repo, answering("pass"), { flags: ["--diff", patch] });
    expect(problems(repo)).toEqual([]);
    git(repo, "checkout", ".");
    expect([problems(repo), problems(repo, "--diff", patch)]).toEqual([["tree-moved"], []]);
  });

  it("and check makes its manifest again when that was not kept", () => {
    const repo = reviewed(changed(), answering("pass"), { out: path.join(tempDir(), "m.json") });
    expect(check(repo, "--review", "review.json")).toMatchObject({
      verdict: "pass",
      counts: { rules: { measured: 1, judged: 1 } },
    });
    reviewed(repo, answering("pass"), { manifestSha256: "0".repeat(64) });
    expect(check(repo, "--review", "review.json").findings.map(({ kind }) => kind)).toEqual([
      "rule-unanswered",
      "rule-unanswered",
    ]);
  });
});

it("takes no selected rule for a gap, in every command", () => {
  const repo = reviewed(changed({}, { "src/add.ts": SOURCE, "a.py": "x = 1\n" }), []);
  expect([validate(repo).status, problems(repo)]).toEqual([1, ["no-rules"]]);
  for (const args of [["prompt"], ["run", "--reviewer", "command:false"]]) {
    expect(proofmark(repo, ["review", ...args, "--json"])).toMatchObject({
      status: 2,
      json: { error: { code: "NO_RULES" } },
    });
  }
});

describe("in the verdict", () => {
  it("a waiver is an excuse, and is counted apart", () => {
    const report = check(reviewed(changed(), answering("waived", "needs the caller")), "--review", "review.json");
    expect(report).toMatchObject({
      verdict: "pass",
      findings: [{ ruleId: "ERR-01", excusedBy: { reason: "needs the caller" } }],
    });
    expect(report.rules.map(({ answer }) => answer)).toEqual(["waived", "measured"]);
  });

  it("a reviewer's pass does not undo a measured violation", () => {
    const repo = reviewed(changed({}, { "src/add.ts": `${CHANGE["src/add.ts"]}console.log(1);\n` }), answering("pass"));
    expect(summary(check(repo, "--review", "review.json"))).toEqual(["blocking rule-violated src/add.ts:3"]);
  });

  it("a manifest that was trimmed by hand answers no more than it holds", () => {
    const repo = reviewed(changed(), []);
    const manifest = JSON.parse(fs.readFileSync(path.join(repo, "criteria-manifest.json"), "utf8"));
    const text = JSON.stringify({ ...manifest, rules: manifest.rules.slice(1) });
    const manifestSha256 = createHash("sha256").update(text).digest("hex");
    write(repo, {
      "criteria-manifest.json": text,
      "review.json": JSON.stringify({ manifestSha256, verdicts: [QUIET] }),
    });
    expect(check(repo, "--review", "review.json").findings).toMatchObject([
      { kind: "rule-unanswered", ruleId: "ERR-01" },
    ]);
  });

  it("a violation blocks until it is accepted, which does not outdate the review", () => {
    const repo = reviewed(changed(), answering("violated"));
    const { verdict, findings } = check(repo, "--review", "review.json");
    expect([verdict, findings[0].judgedBy]).toEqual(["blocked", ["first"]]);
    proofmark(repo, ["accept", findings[0].id, "--reason", "a probe", "--review", "review.json"]);
    expect(summary(check(repo, "--review", "review.json"))).toEqual(["excused rule-violated src/add.ts:2"]);
  });

  it("a triage settles what reviewers raised, and nothing that was measured", () => {
    const repo = reviewed(changed({}, { "src/add.test.ts": SKIPPED }), answering("violated"));
    const triage = (...flags) => proofmark(repo, ["review", "triage", "review.json", "--json", ...flags]);
    const ids = triage().json.accepted.map(({ id }) => id);
    expect(triage("--reject", ids[1], "--reason", "taste")).toMatchObject({
      status: 1,
      json: { refused: [{ id: ids[1] }] },
    });
    write(repo, { "d.yml": ids.map((id) => `- { id: ${id}, decision: Deferred, reason: later }\r\n`).join("") });
    expect(triage("--decisions", "d.yml", "--out", "t.json")).toMatchObject({ status: 0, json: { approved: true } });
    write(repo, { "d.yml": null });
    expect(summary(check(repo, "--review", "review.json", "--review", "t.json"))).toEqual([
      "blocking test-skipped src/add.test.ts:4",
      "excused rule-violated src/add.ts:2",
    ]);
  });

  it("dropping the demand for a review is a policy change", () => {
    const repo = changed({ "proofmark.yml": "review: { required: true }" }, { "proofmark.yml": "" });
    expect(check(repo).findings.map(({ kind }) => kind)).toEqual(["rule-unanswered", "policy-changed"]);
  });
});

describe("a required review", () => {
  const ANSWER = JSON.stringify({ verdicts: answering("pass") });
  const PANEL = {
    "answer.txt": ANSWER,
    "proofmark.yml":
      "review:\n  required: true\n  reviewers: [{ id: local, use: command, command: [cat, answer.txt] }]\n",
  };
  const obey = (repo, { reason }) => run("sh", ["-c", /^For the review, run: (.*)/m.exec(reason)[1]], { cwd: repo });
  function stopped(files) {
    const repo = repoWith({ ...PROJECT, ...BLOCKING, ...files });
    const agent = sessionIn(repo);
    agent.prompt();
    commit(repo, CHANGE);
    return { repo, agent, output: obey(repo, agent.stop()) };
  }

  it("is asked for at a stop, and the panel's answer clears it", () => {
    const { agent, output } = stopped(PANEL);
    expect([output.status, agent.stop()], output.stderr).toEqual([0, undefined]);
  });

  it("can be written by hand where there is no panel", () => {
    const { repo, agent, output } = stopped({ "proofmark.yml": "review: { required: true }" });
    const [manifestSha256] = /[0-9a-f]{64}/.exec(output.stdout);
    expect(agent.shell("cat > .proofmark/cache/reviews/review.json")).toBeUndefined();
    write(repo, { ".proofmark/cache/reviews/review.json": JSON.stringify({ manifestSha256, ...JSON.parse(ANSWER) }) });
    expect(agent.stop()).toBeUndefined();
  });

  it("counts in CI when it is committed, and not from the cache", () => {
    const repo = changed(PANEL);
    const inCi = () => proofmark(repo, ["check", "--head", "HEAD"], { env: { CI: "true" } }).status;
    commit(repo);
    proofmark(repo, ["review", "run"]);
    expect([check(repo).verdict, inCi()]).toEqual(["pass", 1]);
    proofmark(repo, ["review", "run", "--out", ".proofmark/reviews"]);
    commit(repo);
    expect(inCi()).toBe(0);

    git(repo, "checkout", "-q", "main");
    commit(repo, { "other.txt": "later\n" });
    git(repo, "checkout", "-q", "work");
    git(repo, "merge", "-q", "--no-edit", "main");
    expect(check(repo).findings).toMatchObject([{ message: expect.stringContaining("its target has moved") }]);
  });

  it("names a member of the panel who gave no review", () => {
    const policy = PANEL["proofmark.yml"].replace("}]", '}, { id: broken, use: command, command: ["false"] }]');
    const repo = changed({ ...PANEL, "proofmark.yml": policy });
    proofmark(repo, ["review", "run"]);
    const { verdict, notMeasured } = check(repo);
    expect([verdict, ...notMeasured.map(({ what }) => what)]).toEqual(["pass", "the review by broken"]);
  });

  it("is found among hundreds that earlier changes left, and a folder that is named is read whole or not at all", () => {
    const earlier = Array.from({ length: 201 }, (_, at) => [`.proofmark/reviews/${at}.json`, "{}"]);
    const repo = changed({ ...PANEL, ...Object.fromEntries(earlier) });
    proofmark(repo, ["review", "run", "--out", ".proofmark/reviews"]);
    commit(repo);
    expect(proofmark(repo, ["check", "--head", "HEAD"], { env: { CI: "true" } }).status).toBe(0);
    expect(check(repo, "--review", ".proofmark/reviews").error.message).toContain("more than 200 JSON files");
  });

  it("lists a reviewer that failed as not measured, and is no review when all did", () => {
    const panel = (...names) =>
      proofmark(changed(PANEL), ["review", "run", "--json", ...names.flatMap((name) => ["--reviewer", name])]);
    expect(panel("local", "command:false")).toMatchObject({
      status: 0,
      json: { notMeasured: [{ what: "the review by command" }] },
    });
    expect(panel("command:echo LGTM")).toMatchObject({
      status: 2,
      json: { verdict: "not-measured", reviewers: [{ requests: 2 }] },
    });
  });
});
