import fs from "node:fs";
import path from "node:path";
import { begin, check, clear, formatText, reportSchema } from "@proofmark/gate";
import { PROJECT, SOURCE, summary } from "@test/project";
import { cleanEnv, commit, git, repoWith, tempDir, write } from "@test/sandbox";
import { describe, expect, it } from "vitest";

const policy = (...checks) => ({ "proofmark.yml": JSON.stringify({ checks }) });
const sh = (command, more = {}) => ({ id: "c", command, shell: true, required: true, ...more });
const EDIT = { "src/add.ts": `${SOURCE}export const one = 1;\n` };

function project(before, after = EDIT) {
  const repo = repoWith({ ...PROJECT, ...before });
  write(repo, after);
  return repo;
}
const judge = async (repo, options = {}) => reportSchema.parse(await check({ repo, ...options }));
const statuses = ({ checks }) => checks.map(({ status }) => status);

describe("a check", () => {
  it.each([
    [["true"], "passed", undefined],
    [["node", "-e", "process.exit(3)"], "failed", "it exited with 3"],
    [["no-such-program"], "unavailable", "no-such-program was not found"],
    [["sleep", "60"], "error", "it timed out after 0.5 s"],
  ])("%j is %s", async (command, status, detail) => {
    const timeoutMs = command[0] === "sleep" ? 500 : undefined;
    for (const required of [true, false]) {
      const report = await judge(project(policy({ id: "c", command, required, timeoutMs })));
      expect([report.checks[0].status, report.checks[0].detail]).toEqual([status, detail]);
      const finding = `${required ? "blocking" : "important"} check-failed proofmark.yml:1`;
      expect(summary(report)).toEqual(status === "passed" ? [] : [finding]);
    }
  });

  it.each([
    [["no-such-program"], undefined, "correct the check in the policy"],
    [["sleep", "60"], 100, "raise its `timeoutMs`"],
  ])("%j sends a person to the policy, and never an agent", async (command, timeoutMs, advice) => {
    const repo = project(policy({ id: "c", command, required: true, timeoutMs }));
    const help = async (options) => (await judge(repo, options)).findings[0].help;
    expect(await help({})).toContain(advice);
    for (const options of [{ env: { ...cleanEnv, CODEX_THREAD_ID: "t" } }, { recorded: true }]) {
      const told = await help(options);
      expect(told).toContain("hand off and tell the user");
      expect(told).not.toMatch(/policy|timeoutMs/);
    }
  });

  it("runs at the root, with its own variables and none that a git hook left", async () => {
    const repo = project(policy(sh('test -f src/add.ts && test "$A$GIT_INDEX_FILE" = b', { env: { A: "b" } })));
    const env = { ...cleanEnv, GIT_INDEX_FILE: ".git/index" };
    expect(statuses(await judge(path.join(repo, "src"), { env }))).toEqual(["passed"]);
  });

  it("shows the end of its output as text", async () => {
    const report = await judge(project(policy(sh("seq 100; printf '::error::x\\b\\033[2J'; exit 1"))));
    expect(formatText(report)).toContain("  | 100\n  | ::error::x\\u{8}\n");
    expect(formatText(report)).not.toContain("  | 50\n");
  });

  it("tells what is running", async () => {
    const seen = [];
    await judge(project(policy(sh("true"), sh("true", { id: "d" }))), { onProgress: (status) => seen.push(status) });
    expect(seen).toEqual(expect.arrayContaining(["Running c (1 of 2), 0 s", "Running d (2 of 2), 0 s"]));
  });

  it("is stale, as are those before it, when the tree moves", async () => {
    const report = await judge(project(policy(sh("true"), sh("echo 1 >> src/add.ts", { id: "d", required: false }))));
    expect(report.checks).toMatchObject([1, 2].map(() => ({ status: "stale", movedPaths: ["src/add.ts"] })));
    expect(report.verdict).toBe("blocked");
  });

  it("is not stale over caches and logs that it leaves", async () => {
    const repo = project(policy(sh("mkdir -p src/__pycache__; date +%N > src/__pycache__/a.pyc; date +%N > run.log")));
    expect(statuses(await judge(repo))).toEqual(["passed"]);
    write(repo, { "run.log": "later" });
    expect(statuses(await judge(repo, { recorded: true }))).toEqual(["passed"]);
  });

  it("runs only when one of its paths changed", async () => {
    const report = await judge(
      project(policy(sh("false", { paths: ["docs"] }), sh("true", { id: "d", paths: ["src/*.ts"] }))),
    );
    expect(report).toMatchObject({
      verdict: "pass",
      checks: [{ status: "not-run", unaffected: true }, { status: "passed" }],
    });
  });

  it("is left alone by a static check, which writes nothing", async () => {
    const repo = project(policy(sh("touch ran")));
    const report = await judge(repo, { static: true });
    expect(report.checks).toMatchObject([{ id: "c", required: true, status: "not-run" }]);
    expect(report.notMeasured).toContainEqual({ what: "check c", reason: "project commands were not run" });
    expect(git(repo, "status", "--porcelain", "--ignored")).toBe("M src/add.ts");
  });

  it("runs for a commit or the index only while the worktree is the same", async () => {
    const repo = project(policy(sh("true")));
    await expect(judge(repo, { staged: true })).rejects.toMatchObject({ code: "CHECK_NOT_RUN" });
    commit(repo);
    expect(statuses(await judge(repo, { base: "HEAD^", head: "HEAD" }))).toEqual(["passed"]);
    write(repo, { extra: "" });
    await expect(judge(repo, { base: "HEAD^", head: "HEAD" })).rejects.toMatchObject({ code: "CHECK_NOT_RUN" });
  });

  it("cannot start itself again", async () => {
    const repo = project(policy(sh("true")));
    const env = { ...cleanEnv, PROOFMARK_CHECKING: repo };
    await expect(judge(repo, { env })).rejects.toMatchObject({ code: "CHECK_RECURSIVE" });
  });

  it("never runs beside another in the same worktree", async () => {
    const repo = project(policy(sh("mkdir .git/busy && sleep 0.3 && rmdir .git/busy")));
    expect((await Promise.all([judge(repo), judge(repo)])).flatMap(statuses)).toEqual(["passed", "passed"]);
  });
});

describe("a change to the checks", () => {
  const repaired = () => project(policy(sh("false")), policy(sh("true")));

  it("does not count until it is accepted", async () => {
    expect(statuses(await judge(repaired()))).toEqual(["failed"]);
    expect(await judge(repaired(), { acceptPolicyChange: "typo" })).toMatchObject({
      verdict: "pass",
      checks: [{ status: "passed" }],
    });
  });
});

describe("a JUnit report", () => {
  const writing = (xml, more = {}) =>
    sh(`mkdir -p out/a; echo '${xml}' > out/a/r.xml`, { junit: "out/**/*.xml", ...more });
  const PASSING = '<testsuite><testcase name="a"/></testsuite>';

  it.each([
    [PASSING, "passed", undefined],
    ["<testsuites/>", "failed", "its report holds no test that ran"],
    ['<testsuite><testcase name="a"><skipped/></testcase></testsuite>', "failed", "its report holds no test that ran"],
    ['<testsuite><testcase name="a"><failure/></testcase></testsuite>', "failed", "1 test failed"],
    ["ok", "failed", expect.stringContaining("out/a/r.xml is not a JUnit report")],
  ])("%s is %s, whatever the exit code says", async (xml, status, detail) => {
    const [result] = (await judge(project(policy(writing(xml))))).checks;
    expect([result.status, result.detail]).toEqual([status, detail]);
  });

  it("does not count when an earlier run wrote it", async () => {
    const report = await judge(project({ ...policy(sh("true", { junit: "r.xml" })), "r.xml": PASSING }));
    expect(report.checks).toMatchObject([{ status: "failed", detail: "it wrote no report at r.xml" }]);
  });
});

describe("evidence", () => {
  const recorded = async (repo, env = cleanEnv) => (await judge(repo, { recorded: true, env })).checks[0];

  it("holds for one tree and one command, in any environment", async () => {
    const repo = project(policy(sh("true")));
    expect(await judge(repo, { recorded: true })).toMatchObject({
      verdict: "blocked",
      checks: [{ status: "not-run" }],
    });
    await judge(repo);
    expect((await recorded(repo, { OTHER: "1" })).status).toBe("passed");
    git(repo, "add", "-A");
    write(repo, { ".proofmark/accepted/x.yml": "id: '00000000'\nreason: r\n" });
    expect((await recorded(repo)).status).toBe("passed");
    write(repo, { "new.txt": "" });
    expect((await recorded(repo)).status).toBe("not-run");
    write(repo, { "new.txt": null });
    expect((await recorded(repo)).status).toBe("passed");
  });

  it("records a failure, and knows one that the base had", async () => {
    const repo = project(policy(sh("false")), {});
    await judge(repo);
    write(repo, EDIT);
    await judge(repo);
    expect(await recorded(repo)).toMatchObject({ status: "failed", failsOnBase: true });
  });

  it("is none when it is damaged, or committed", async () => {
    const repo = project(policy(sh("true")));
    await judge(repo);
    git(repo, "add", "-f", ".proofmark/cache");
    expect(await recorded(repo)).toMatchObject({ status: "not-run", detail: "git tracks .proofmark/cache" });
    git(repo, "reset", "-q");
    const folder = path.join(repo, ".proofmark/cache/evidence");
    for (const name of fs.readdirSync(folder)) fs.writeFileSync(path.join(folder, name), "{");
    expect((await recorded(repo)).status).toBe("not-run");
  });
});

describe("the cache", () => {
  /** With a `node_modules` laid out as pnpm does. */
  function cached(command = "true") {
    const store = tempDir();
    write(store, { "shared/index.js": "1" });
    const cache = { kind: "static", toolInputs: ["node_modules"] };
    const repo = project({ ...policy(sh(`echo >> .git/runs; ${command}`, { cache })), ".gitignore": "node_modules\n" });
    write(repo, { "node_modules/.pnpm/tool@1/node_modules/tool/index.js": "1" });
    fs.symlinkSync(".pnpm/tool@1/node_modules/tool", path.join(repo, "node_modules/tool"));
    fs.symlinkSync("..", path.join(repo, "node_modules/self"));
    fs.symlinkSync(path.join(store, "shared"), path.join(repo, "node_modules/shared"));
    const runsAfter = async (env = cleanEnv) => {
      await judge(repo, { env });
      return fs.readFileSync(path.join(repo, ".git/runs")).length;
    };
    return { repo, store, runsAfter };
  }

  it("reuses a pass until an input changes", async () => {
    const { repo, store, runsAfter } = cached("mkdir -p node_modules/.cache; date +%N > node_modules/.cache/x");
    let runs = await runsAfter();
    for (const change of [
      () => write(repo, { "src/b.ts": "" }),
      () => write(repo, { "node_modules/tool/index.js": "2" }),
      () => write(store, { "shared/index.js": "22" }),
      () => begin({ repo }),
      () => clear({ repo }),
    ]) {
      expect(await runsAfter()).toBe(runs);
      await change();
      expect(await runsAfter()).toBe(++runs);
    }
    expect((await judge(repo, { env: cleanEnv })).checks).toMatchObject([{ status: "passed", cached: true }]);
    expect(await runsAfter({ ...cleanEnv, NODE_OPTIONS: "" })).toBe(runs + 1);
  });

  it("reuses no failure, and nothing in CI", async () => {
    const [failing, passing, ci] = [cached("false"), cached(), { ...cleanEnv, CI: "true" }];
    expect([await failing.runsAfter(), await failing.runsAfter()]).toEqual([1, 2]);
    expect([await passing.runsAfter(ci), await passing.runsAfter(ci)]).toEqual([1, 2]);
  });

  it("makes a check unavailable when an input is missing", async () => {
    const { repo } = cached();
    write(repo, { node_modules: null });
    expect((await judge(repo)).checks).toMatchObject([
      { status: "unavailable", detail: "its cache input node_modules is missing" },
    ]);
  });
});

describe("a wrong definition", () => {
  it.each([
    [{ id: "c", command: "npm test" }, "with `shell: true`"],
    [{ id: "c", command: ["a"], junit: "../r.xml" }, "Write a path from the repository's root"],
    [{ id: "c", command: ["sleep", 1] }, "Write a list of quoted words"],
    [{ id: "c", command: ["a"], cache: true }, "{ kind: static, toolInputs: [PATH] }"],
    [{ id: "c", command: ["a"], path: ["a"] }, "Did you mean `paths`"],
  ])("%j is refused", async (definition, help) => {
    await expect(judge(project(policy(definition)))).rejects.toMatchObject({
      code: "POLICY_INVALID",
      help: expect.stringContaining(help),
    });
  });
});

describe(".agent-os/quality.json", () => {
  const FILE = ".agent-os/quality.json";
  const quality = (more) => ({ [FILE]: JSON.stringify({ schema: 1, checks: [], ...more }, null, "\t") });
  const FAILS = { id: "c", command: ["false"], required: true };

  it("gives checks, blocking signals and protected paths", async () => {
    const before = quality({ checks: [FAILS], blockSignals: ["lint-disable"], protectedFiles: ["app/[id]"] });
    const after = { "a.ts": "// eslint-disable-next-line a\nb();\n", "app/[id]/p.txt": "", "app/i/p.txt": "x" };
    expect(summary(await judge(project(before, after)))).toEqual([
      `blocking check-failed ${FILE}:4`,
      "blocking lint-suppression a.ts:1",
      "blocking policy-changed app/[id]/p.txt:1",
    ]);
  });

  it("is merged with proofmark.yml, and the stricter wins", async () => {
    const same = await judge(
      project({ ...quality({ checks: [FAILS] }), ...policy({ ...FAILS, required: false, paths: ["x"] }) }),
    );
    expect(same).toMatchObject({ verdict: "blocked", checks: [{ id: "c", required: true }] });
    const other = await judge(project({ ...quality({ checks: [FAILS] }), ...policy(sh("true")) }));
    expect(other.checks.map(({ id, status }) => `${id} ${status}`)).toEqual(["c passed", "c (quality.json) failed"]);
  });

  it("is compared by meaning", async () => {
    const before = quality({ checks: [FAILS] });
    const edited = async (after) => summary(await judge(project(before, after), { static: true }));
    expect(await edited({ [FILE]: JSON.stringify({ checks: [FAILS], schema: 1 }) })).toEqual([]);
    expect(await edited(quality({ checks: [FAILS], blockSignals: ["type-escape"] }))).toEqual([
      `important policy-changed ${FILE}:1`,
    ]);
    expect(await edited(quality())).toEqual([`blocking policy-changed ${FILE}:3`]);
  });

  it.each([
    [{ schema: 2 }, `${FILE}:2`],
    [{ blockSignal: [] }, 'unknown key "blockSignal"'],
    [{ checks: [{ command: ["a"] }] }, "`checks[0].id` is missing"],
    [{ protectedFiles: ["/etc"] }, "`protectedFiles[0]` cannot be"],
  ])("refuses %j", async (wrong, message) => {
    await expect(judge(project(quality(wrong)))).rejects.toThrow(message);
  });
});
