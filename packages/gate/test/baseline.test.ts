import fs from "node:fs";
import path from "node:path";
import { begin, check, clear, reportSchema } from "@proofmark/gate";
import { PROJECT, SKIPPED, summary } from "@test/project";
import { commit, git, repoWith, tempDir, write } from "@test/sandbox";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { currentSession, safeKey } from "../src/baseline/session-key";

const changed = async (repo, options = {}) =>
  (await check({ repo, static: true, ...options })).files.map(
    ({ status, oldPath, newPath }) => `${status} ${newPath ?? oldPath}`,
  );

it("takes the user's dirty, staged and untracked files as the base, and touches none", async () => {
  const repo = repoWith(PROJECT);
  write(repo, { "src/add.test.ts": SKIPPED, staged: "1", untracked: "1" });
  git(repo, "add", "staged");
  const state = () =>
    ["status --porcelain --ignored", "for-each-ref", "count-objects"].map((line) => git(repo, ...line.split(" ")));
  const before = state();
  await begin({ repo });
  expect(state()).toEqual(before);

  write(repo, { untracked: "2" });
  const report = reportSchema.parse(await check({ repo }));
  expect(report).toMatchObject({
    verdict: "pass",
    base: { source: "baseline" },
    session: "standalone",
    files: [{ status: "modified" }],
  });
  expect(summary(await check({ repo, base: "main" }))).toEqual(["blocking test-skipped src/add.test.ts:4"]);
});

it("survives a commit, a stash, an amend and garbage collection", async () => {
  const repo = repoWith({ ...PROJECT, doomed: "committed\n" });
  write(repo, { untracked: "mine\n" });
  await begin({ repo });
  git(repo, "stash", "-uq");
  git(repo, "stash", "drop");
  write(repo, { doomed: null, "src/add.test.ts": SKIPPED });
  git(repo, "commit", "-qa", "--amend", "-m", "rewritten");
  commit(repo, { later: "" });
  git(repo, "reflog", "expire", "--expire=now", "--all");
  git(repo, "gc", "-q", "--prune=now");
  expect(await changed(repo)).toEqual([
    "deleted doomed",
    "added later",
    "modified src/add.test.ts",
    "deleted untracked",
  ]);
  expect(summary(await check({ repo }))).toEqual(["blocking test-skipped src/add.test.ts:4"]);
});

it("works before the first commit, and after the repository has moved", async () => {
  const [repo, moved] = [tempDir(), path.join(tempDir(), "moved")];
  git(repo, "init", "-q");
  write(repo, PROJECT);
  expect((await begin({ repo })).commit).toBeNull();
  fs.renameSync(repo, moved);
  write(moved, { "src/add.test.ts": SKIPPED });
  expect(await changed(moved)).toEqual(["modified src/add.test.ts"]);
});

it("reads the policy from the baseline", async () => {
  const repo = repoWith(PROJECT);
  write(repo, { "proofmark.yml": "signals: { type-escape: blocking }" });
  await begin({ repo });
  commit(repo, { "proofmark.yml": "", "a.ts": "let a: any;" });
  const report = await check({ repo });
  expect(report.policy.source).toBe("baseline");
  expect(summary(report)).toEqual(["blocking type-escape a.ts:1", "blocking policy-changed proofmark.yml:1"]);
});

it("overwrites no baseline, even when two begin at once", async () => {
  const repo = repoWith(PROJECT);
  const outcomes = await Promise.allSettled([begin({ repo }), begin({ repo })]);
  expect(outcomes.map((outcome) => outcome.reason?.code ?? "taken").sort()).toEqual(["BASELINE_ACTIVE", "taken"]);
});

it("keeps sessions and worktrees apart", async () => {
  const repo = repoWith(PROJECT);
  const [claude, codex] = [{ CLAUDE_CODE_SESSION_ID: "a" }, { CLAUDE_CODE_SESSION_ID: "a", CODEX_THREAD_ID: "a" }];
  await begin({ repo, env: claude });
  write(repo, { one: "1" });
  expect((await begin({ repo, env: codex })).session).toBe("codex-a");
  write(repo, { two: "2" });
  expect(await changed(repo, { env: codex })).toEqual(["added two"]);
  await clear({ repo, env: codex });
  expect(await changed(repo, { session: "claude-a" })).toEqual(["added one", "added two"]);

  const linked = path.join(tempDir(), "linked");
  git(repo, "worktree", "add", "-q", linked);
  await expect(changed(linked, { session: "claude-a" })).rejects.toMatchObject({ code: "BASELINE_MISSING" });
  await expect(changed(repo, { session: "claude-a", base: "main" })).rejects.toMatchObject({
    code: "CONFLICTING_OPTIONS",
  });
});

it("keeps the last report past `clear`, and no objects", async () => {
  const repo = repoWith(PROJECT);
  await begin({ repo });
  expect((await check({ repo, static: true })).reportPath).toBeUndefined();
  write(repo, { "src/add.test.ts": SKIPPED });
  const { reportPath, ...report } = await check({ repo });
  expect([(await clear({ repo })).cleared, (await clear({ repo })).cleared]).toEqual([true, false]);
  expect(JSON.parse(fs.readFileSync(reportPath, "utf8"))).toEqual(report);
  expect(fs.readdirSync(path.join(repo, ".git/proofmark/objects"))).toEqual([]);
});

describe("damaged state", () => {
  const RECORD = ".git/proofmark/baselines/standalone.json";
  const edited = (changes) => (repo) => ({
    [RECORD]: JSON.stringify({ ...JSON.parse(fs.readFileSync(path.join(repo, RECORD), "utf8")), ...changes }),
  });

  it.each([
    ["half a record", () => ({ [RECORD]: '{"schemaVer' })],
    ["another session's", edited({ session: "other" })],
    ["a later format", edited({ schemaVersion: 2 })],
    ["a store elsewhere", edited({ store: "../../objects" })],
    ["a folder", () => ({ [RECORD]: null, [`${RECORD}/x`]: "" })],
    ["lost objects", () => ({ ".git/proofmark/objects": null })],
  ])("%s is never a pass, and `clear` mends it", async (_what, damage) => {
    const repo = repoWith(PROJECT);
    write(repo, { dirty: "1" });
    await begin({ repo });
    write(repo, { ...damage(repo), dirty: "2", "proofmark.yml": "mode: [" });
    await expect(check({ repo })).rejects.toMatchObject({
      code: "BASELINE_CORRUPT",
      help: expect.stringContaining("proofmark clear"),
    });
    expect((await clear({ repo })).cleared).toBe(true);
    write(repo, { "proofmark.yml": null });
    await begin({ repo });
    expect(await changed(repo)).toEqual([]);
  });
});

it("takes no baseline that came with the repository", async () => {
  const repo = repoWith(PROJECT);
  git(repo, "checkout", "-qb", "work");
  commit(repo, { "src/add.test.ts": SKIPPED });
  await begin({ repo });
  fs.mkdirSync(path.join(repo, ".proofmark/cache"), { recursive: true });
  fs.renameSync(path.join(repo, ".git/proofmark"), path.join(repo, ".proofmark/cache/state"));
  commit(repo);
  expect(await check({ repo, static: true })).toMatchObject({ verdict: "blocked", base: { source: "merge-base" } });
});

it("makes a short, safe and distinct key of any session id", () => {
  fc.assert(
    fc.property(
      fc.string({ unit: "binary", maxLength: 300 }),
      fc.constantFrom("", "../", "A", "nul"),
      (text, start) => {
        const key = currentSession(undefined, { CODEX_THREAD_ID: `${start}${text}x` });
        expect(key).toMatch(/^codex-[a-z0-9_-]{1,74}$/);
        expect(safeKey(key)).toBe(key);
        expect(currentSession(undefined, { CODEX_THREAD_ID: `${start}${text}X` })).not.toBe(key);
      },
    ),
  );
  expect(safeKey("nul")).not.toBe("nul");
});
