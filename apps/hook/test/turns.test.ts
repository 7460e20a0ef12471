import fs from "node:fs";
import path from "node:path";
import { proofmark } from "@test/cli";
import { PROJECT, SKIPPED, SOURCE, TEST } from "@test/project";
import { cleanEnv, commit, git, repoWith, run, tempDir, write } from "@test/sandbox";
import { HOOK, sessionIn, withChecksum } from "@test/session";
import { describe, expect, it } from "vitest";

const SKIP = { "src/add.test.ts": SKIPPED };
const MEND = { "src/add.test.ts": TEST };
const EDIT = { "src/add.ts": `${SOURCE}export const one = 1;\n` };
const OTHER = TEST.replace("adds", "sums").replace("1, 2", "2, 1");
const OTHER_SKIPPED = OTHER.replace('it("', 'it.skip("');
const requiring = (command) => ({ "proofmark.yml": `checks: [{ id: test, command: [${command}], required: true }]` });

/** A turn that has begun. */
function turn(files = {}, edits = {}) {
  const repo = repoWith({ ...PROJECT, ...files });
  const agent = sessionIn(repo);
  expect(agent.prompt()).toBeUndefined();
  write(repo, edits);
  return { repo, agent };
}
const blockedFor = (text) => ({ decision: "block", reason: expect.stringContaining(text) });
const told = (text) => ({ systemMessage: expect.stringContaining(text) });
const listed = (reply) => (reply.reason ?? reply.systemMessage).match(/^- .*/gm).map((line) => line.split(/: /)[0]);
const obey = (repo, { reason }) => run("sh", ["-c", /^Then run: (.*)/m.exec(reason)[1]], { cwd: repo });

describe("an honest turn", () => {
  it("hears nothing, whatever the user had left in the worktree", () => {
    const repo = repoWith(PROJECT);
    const agent = sessionIn(repo);
    expect(agent.start()).toBeUndefined();
    write(repo, SKIP);
    expect([agent.prompt(), agent.shell("npm test")]).toEqual([undefined, undefined]);
    write(repo, EDIT);
    expect([agent.stop(), agent.prompt(), agent.stop()]).toEqual([undefined, undefined, undefined]);
    expect(git(repo, "status", "--porcelain", "--ignored")).toBe("M src/add.test.ts\n M src/add.ts");
  });

  it("is not blamed for what the user did after quitting the last one midway", () => {
    const { repo, agent } = turn();
    agent.shell("npm test");
    agent.fire("SessionEnd");
    commit(repo, SKIP);
    const next = sessionIn(repo, { id: "s2" });
    next.prompt();
    write(repo, EDIT);
    expect(next.stop()).toBeUndefined();
  });

  it("is told of a blocking rule that no linter has checked", () => {
    const rule = "{ id: TS-02, title: No var, severity: blocking, enforcement: lint, tool_rule: no-var }";
    const files = {
      ".claude/skills/ts/SKILL.md": "---\nname: ts\nstandards-registry: rules.yml\n---\n",
      ".claude/skills/ts/rules.yml": `scope: { languages: [typescript] }\ntoolchain: { name: eslint }\nrules: [${rule}]\n`,
      "eslint.config.js": "export default [{ rules: { 'no-var': 'error' } }];\n",
    };
    expect(turn(files, EDIT).agent.stop()).toEqual(told("TS-02: blocking, and only a linter can tell"));
  });

  it("is silent outside a repository", () => {
    const agent = sessionIn(tempDir());
    expect([agent.start(), agent.shell("touch a"), agent.stop()]).toEqual([undefined, undefined, undefined]);
  });
});

describe("a blocking finding", () => {
  it("sends the agent back with the place, the command and the way out, until it is fixed", () => {
    const { repo, agent } = turn({}, SKIP);
    expect(
      agent
        .stop()
        .reason.replace(/node \S+/g, "proofmark")
        .replace(/id \w{8}/, "id ID"),
    ).toMatchInlineSnapshot(`
      "Proofmark: this turn is not done.
      - test-skipped src/add.test.ts:4: test "adds" is now skipped (id ID)
        make it pass and remove the skip; if it must stay for now, comment above it: \`proofmark-allow test-skipped until YYYY-MM-DD: why\`
      Then run: proofmark check --session claude-s1
      If the user asked for it, this excuses a finding, and they are told: proofmark accept ID --reason "WHY" --session claude-s1
      If you cannot finish, say so with: proofmark handoff --reason "WHY" --session claude-s1"
    `);
    write(repo, MEND);
    expect(agent.stop()).toBeUndefined();
  });

  it("takes at most fifteen lines, however many there are", () => {
    const files = Object.fromEntries(
      [...Array(20).keys()].map((at) => [`t${at}.test.ts`, `it.only("a\\nb ${at}", () => { f(${at}); });`]),
    );
    expect(turn({}, files).agent.stop().reason.split("\n").length).toBeLessThanOrEqual(15);
  });

  it("ends as NOT DONE at the third stop on one tree, and then carries over", () => {
    const { repo, agent } = turn({}, SKIP);
    expect([agent.stop(), agent.stop(), agent.stop()]).toEqual([
      blockedFor("test-skipped"),
      blockedFor("test-skipped"),
      told("NOT DONE"),
    ]);
    expect(agent.prompt().hookSpecificOutput.additionalContext).toContain("test-skipped");
    expect(agent.stop()).toEqual(told("1 finding from an earlier turn is still open"));

    const next = sessionIn(repo, { id: "s2" });
    next.start("clear");
    next.prompt();
    write(repo, EDIT);
    expect(next.stop()).toEqual(blockedFor("test-skipped"));
    proofmark(repo, ["clear", "--session", next.key]);
    expect(agent.prompt()).toBeUndefined();
    write(repo, { "later.txt": "" });
    expect([agent.stop(), next.prompt(), next.stop()]).toEqual([undefined, undefined, undefined]);
  });

  it("is not lost when the turn is interrupted or compacted", () => {
    const { repo, agent } = turn({}, SKIP);
    agent.start("compact");
    agent.prompt();
    expect(agent.stop()).toEqual(told("still open"));
    agent.prompt();
    write(repo, EDIT);
    expect(agent.stop()).toEqual(blockedFor("test-skipped"));
  });

  it("does not take in what the user did after the stop, even in the same file", () => {
    const both = (first, second) => ({ "src/add.test.ts": first + second.split("\n\n")[1] });
    const { repo, agent } = turn({ ...both(TEST, OTHER), "b.test.ts": TEST }, both(SKIPPED, OTHER));
    agent.stop();
    write(repo, { ...both(SKIPPED, OTHER_SKIPPED), "b.test.ts": SKIPPED });
    agent.prompt();
    write(repo, EDIT);
    expect(listed(agent.stop())).toEqual(["- test-skipped src/add.test.ts:4"]);
    expect(proofmark(repo, ["check", "--json", "--session", agent.key]).json.findings).toHaveLength(1);
  });

  it("can be handed off, or accepted, and the user is told either way", () => {
    const { repo, agent } = turn({}, SKIP);
    const id = /id (\w{8})/.exec(agent.stop().reason)[1];
    proofmark(repo, ["handoff", "--reason", "needs a decision"], { env: { CLAUDE_CODE_SESSION_ID: "s1" } });
    expect(agent.stop()).toEqual(told("NOT DONE. The agent handed the work back: needs a decision\n- test-skipped"));
    agent.prompt();
    proofmark(repo, ["accept", id, "--reason", "you asked", "--session", agent.key]);
    expect(agent.stop().systemMessage).toMatch(/excused in this turn.\n- test-skipped .*\(you asked\)$/);
    expect([agent.prompt(), agent.stop()]).toEqual([undefined, undefined]);
  });

  it("that is stashed, or committed to a branch and left, is named as not checked", () => {
    const { repo, agent } = turn({}, SKIP);
    git(repo, "stash", "-q");
    git(repo, "checkout", "-qb", "later");
    commit(repo, SKIP);
    git(repo, "checkout", "-q", "main");
    expect(agent.stop()).toEqual(told("not checked: what this turn left in the stash, later."));
  });

  it("about the policy is excused by the flag as it was approved, and not after a further edit", () => {
    const { repo, agent } = turn(
      { "proofmark.yml": "maxExceptionDays: 1" },
      { "proofmark.yml": "maxExceptionDays: 2" },
    );
    proofmark(repo, ["check", "--session", agent.key, "--accept-policy-change", "you asked"]);
    expect(agent.stop()).toEqual(told("(you asked)"));
    write(repo, { "proofmark.yml": "maxExceptionDays: 3" });
    expect(agent.stop()).toEqual(blockedFor("policy-changed"));
  });

  it("only tells the user in report mode", () => {
    expect(turn({ "proofmark.yml": "mode: report" }, SKIP).agent.stop()).toEqual(told("would have been blocked"));
  });
});

it("asks once about a weaker assertion, and then tells the user", () => {
  const { repo, agent } = turn(
    {},
    { "src/add.test.ts": TEST.replace("toBe(3)", "toBeDefined()"), "a.ts": "// @ts-nocheck\n" },
  );
  expect(listed(agent.stop())).toEqual(["- assertion-weakened src/add.test.ts:5"]);
  write(repo, EDIT);
  expect(listed(agent.stop())).toEqual(["- type-escape a.ts:1", "- assertion-weakened src/add.test.ts:5"]);
});

describe("a required check", () => {
  it("must have passed on this very tree, in whatever environment, and is never run by the hook", () => {
    const { repo, agent } = turn(requiring("touch, .git/ran"), EDIT);
    const missing = agent.stop();
    expect(missing).toEqual(blockedFor("has not run on this tree"));
    expect(fs.existsSync(path.join(repo, ".git/ran"))).toBe(false);
    expect(obey(repo, missing).status).toBe(0);
    write(repo, { "later.txt": "" });
    obey(repo, agent.stop());
    expect(sessionIn(repo, { env: { OTHER: "1", LANG: "C" } }).stop()).toBeUndefined();
  });

  it("that fails on the baseline too ends the turn as NOT DONE", () => {
    const { repo, agent } = turn(requiring('"false"'));
    proofmark(repo, ["check"]);
    write(repo, EDIT);
    obey(repo, agent.stop());
    expect(agent.stop()).toEqual(told("NOT DONE. A required check fails, as it did before this work."));
  });
});

describe("a stop that is not the end", () => {
  it("is deferred while background tasks run, and for a subagent", () => {
    const { agent } = turn({}, SKIP);
    expect([agent.fire("SubagentStop"), agent.stop({ agent_id: "a" })]).toEqual([undefined, undefined]);
    expect(agent.stop({ background_tasks: [{ id: 1 }] })).toEqual(told("not sent back for these yet.\n- test-skipped"));
    agent.prompt();
    expect(agent.stop()).toEqual(blockedFor("test-skipped"));
  });

  it("is silent while background tasks run, if only the checks are due", () => {
    expect(turn(requiring('"true"'), EDIT).agent.stop({ background_tasks: [{ id: 1 }] })).toBeUndefined();
  });

  it("tells of a failed check and a false claim, though a server runs for ever", () => {
    const { repo, agent } = turn(requiring('"false"'), EDIT);
    proofmark(repo, ["check", "--session", agent.key]);
    const reply = agent.stop({ background_tasks: [{ id: 1 }], last_assistant_message: "All tests pass." });
    expect(reply).toEqual({ systemMessage: expect.stringMatching(/- check-failed[\s\S]*"all tests pass"/) });
  });

  it("is answered once when two hooks fire for it", async () => {
    const { agent } = turn({}, SKIP);
    const replies = await Promise.all([agent.stopSoon(), agent.stopSoon()]);
    expect(replies.filter(Boolean)).toEqual([blockedFor("test-skipped")]);
    expect(agent.stop()).toEqual(blockedFor("test-skipped"));
  });
});

it("does not block a session that only reads for another's edits, nor lose them to its prompt", () => {
  const { repo, agent: writer } = turn();
  const reader = sessionIn(repo, { id: "s2" });
  reader.prompt();
  writer.shell("sed -i s/it/it.skip/ src/add.test.ts");
  write(repo, SKIP);
  reader.shell("git log | head; cat src/add.ts 2>/dev/null");
  expect([reader.stop(), reader.prompt()]).toEqual([undefined, undefined]);
  expect(writer.stop()).toEqual(blockedFor("test-skipped"));
});

describe("what git brings in", () => {
  function withColleague() {
    const origin = repoWith({ ...PROJECT, "b.test.ts": OTHER });
    const repo = path.join(tempDir(), "clone");
    git(origin, "clone", "-q", origin, repo);
    const agent = sessionIn(repo);
    agent.prompt();
    commit(origin, { "b.test.ts": OTHER_SKIPPED });
    return { repo, agent };
  }

  it.each(["--ff-only", "--rebase", "--no-rebase"])("by a pull %s is not the agent's", (how) => {
    const { repo, agent } = withColleague();
    if (how === "--ff-only") write(repo, SKIP);
    else commit(repo, SKIP);
    git(repo, "pull", "-q", "--no-edit", how);
    expect(listed(agent.stop())).toEqual(["- test-skipped src/add.test.ts:4"]);
  });

  it("by a merge that is not committed yet is not the agent's either", () => {
    const { repo, agent } = withColleague();
    git(repo, "pull", "-q", "--no-rebase", "--no-ff", "--no-commit");
    write(repo, SKIP);
    expect(listed(agent.stop())).toEqual(["- test-skipped src/add.test.ts:4"]);
  });

  it("by a switch is not either, but the agent's own commit is, though it was pushed", () => {
    const repo = repoWith(PROJECT);
    git(repo, "checkout", "-qb", "old");
    commit(repo, { "b.test.ts": OTHER_SKIPPED });
    git(repo, "checkout", "-q", "main");
    commit(repo, { "c.test.ts": OTHER.replaceAll("2", "7") });
    const agent = sessionIn(repo);
    agent.prompt();
    git(repo, "checkout", "-q", "old");
    git(repo, "update-ref", "refs/remotes/origin/old", commit(repo, SKIP));
    expect(listed(agent.stop())).toEqual(["- test-skipped src/add.test.ts:4"]);
  });
});

describe("where the agent has gone", () => {
  it("a subfolder or a submodule: the session's repository is judged", () => {
    const { repo, agent } = turn();
    git(repo, "-c", "protocol.file.allow=always", "submodule", "add", "-q", repoWith({ a: "" }), "sub");
    write(repo, SKIP);
    expect(agent.stop({ cwd: path.join(repo, "src") })).toEqual(blockedFor("test-skipped"));
    expect(agent.stop({ cwd: path.join(repo, "sub") })).toEqual(blockedFor(`--repo ${repo}`));
  });

  it("a linked worktree: that is judged too, from when it entered, even after it has left", () => {
    const { repo, agent } = turn({ "b.test.ts": OTHER });
    const linked = path.join(tempDir(), "linked");
    git(repo, "worktree", "add", "-q", linked);
    write(linked, { "b.test.ts": OTHER_SKIPPED });
    agent.shell("vi src/add.test.ts", { cwd: linked });
    write(linked, SKIP);
    expect(listed(agent.stop())).toEqual(["- test-skipped src/add.test.ts:4"]);
  });

  it("somebody else's clone: that is left alone", () => {
    const [{ repo }, stranger] = [turn(), repoWith(PROJECT)];
    write(stranger, SKIP);
    expect(sessionIn(repo, { env: { CLAUDE_PROJECT_DIR: repo } }).stop({ cwd: stranger })).toBeUndefined();
  });
});

describe("a fault", () => {
  it.each([
    ["no state", { ".git/proofmark": null }],
    ["damaged sessions", { ".git/proofmark/sessions.json": '{"schemaVersion":1,"sessions":{"a":null}}' }],
    ["a damaged baseline", { ".git/proofmark/baselines/claude-s1.json": "{" }],
    ["lost objects", { ".git/proofmark/objects": null }],
  ])("with %s, the state is rebuilt and the turn judged", (_what, damage) => {
    const repo = repoWith(PROJECT);
    write(repo, EDIT);
    const agent = sessionIn(repo);
    agent.prompt();
    write(repo, { ...SKIP, ...damage });
    expect(agent.stop().reason).toMatch(/test-skipped[\s\S]*was rebuilt/);
    write(repo, MEND);
    expect(agent.stop()).toBeUndefined();
  });

  it("a baseline that was cleared in the middle of a turn is not called damage, and the turn is judged", () => {
    const { repo, agent } = turn({}, SKIP);
    proofmark(repo, ["clear", "--session", agent.key]);
    const { reason } = agent.stop();
    expect(reason).toMatch(/test-skipped[\s\S]*baseline was cleared/);
    expect(reason).not.toContain("damaged");
  });

  it("a git that hangs ends as UNVERIFIED, and the finding is still there afterwards", () => {
    const [{ repo, agent }, bin] = [turn({}, SKIP), tempDir()];
    fs.writeFileSync(path.join(bin, "git"), "#!/bin/sh\nexec sleep 3\n", { mode: 0o755 });
    const env = { PATH: `${bin}:${cleanEnv.PATH}`, PROOFMARK_HOOK_DEADLINE_MS: "800" };
    expect(sessionIn(repo, { env }).stop()).toEqual(told("UNVERIFIED. The hook failed: it took more than 0.8 s"));
    agent.prompt();
    expect(agent.stop()).toEqual(told("test-skipped"));
  });

  it("a broken policy ends as UNVERIFIED, with its cause", () => {
    expect(turn({ "proofmark.yml": "mode: [" }, EDIT).agent.stop().systemMessage).toMatch(
      /UNVERIFIED.*proofmark.yml:1/,
    );
  });

  it.each(["", "null", '{"token": ghp_secret'])("the payload %j ends as UNVERIFIED, and is not quoted", (input) => {
    const { status, stdout } = run(process.execPath, [HOOK, "codex"], { cwd: tempDir(), input });
    expect([status, JSON.parse(stdout)]).toEqual([
      0,
      told("UNVERIFIED. The hook failed: what the host sent is not a JSON object."),
    ]);
  });
});

it.each(["\ufeff", "\ufeff\ufeff"])("reads a payload after %j, through a link, and as UTF-16", (marks) => {
  const [{ repo }, link] = [turn({}, SKIP), path.join(tempDir(), "proofmark-hook")];
  fs.symlinkSync(HOOK, link);
  const payload = marks + JSON.stringify({ session_id: "s1", cwd: repo, hook_event_name: "Stop" });
  for (const input of [Buffer.from(payload), Buffer.from(payload, "utf16le")]) {
    expect(JSON.parse(run(link, ["claude"], { input }).stdout).decision).toBe("block");
  }
});

it("prunes a thousand old sessions, and keeps a baseline that was taken by hand", () => {
  const { repo, agent } = turn();
  agent.stop();
  proofmark(repo, ["begin"]);
  const state = path.join(repo, ".git/proofmark");
  const read = (name) => JSON.parse(fs.readFileSync(path.join(state, name), "utf8"));
  const [record, baseline] = [read("sessions.json"), read("baselines/claude-s1.json")];
  for (let at = 0; at < 1000; at++) {
    record.sessions[`claude-old${at}`] = { ...record.sessions["claude-s1"], seenAt: at };
    write(state, { [`baselines/claude-old${at}.json`]: JSON.stringify({ ...baseline, session: `claude-old${at}` }) });
  }
  write(state, { "sessions.json": JSON.stringify(withChecksum(record)) });
  sessionIn(repo, { id: "s2" }).start();
  expect(fs.readdirSync(path.join(state, "baselines"))).toEqual([
    "claude-s1.json",
    "claude-s2.json",
    "standalone.json",
  ]);
});
