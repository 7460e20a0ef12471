import { describe, expect, it } from "vitest";
import { proofmark } from "./cli";
import { git, repoWith, write } from "./sandbox";
import { fences, read } from "./workspace";

/** The policy that the manual gives for a runner. */
export function recipe(runner) {
  return fences(read("docs/checks.md"), "yaml").find((fence) => fence.startsWith(`# ${runner}\n`));
}

/** Commits `files`, lays `edits` over them, and runs the built command. It must leave the worktree as it was. */
export function checkWith({ files, prepare = () => {} }, edits, flags = []) {
  const repo = repoWith(files);
  prepare(repo);
  write(repo, edits);
  const status = () => git(repo, "status", "--porcelain") + git(repo, "diff");
  const before = status();
  const { json, stderr } = proofmark(repo, ["check", "--json", ...flags]);
  expect(json?.checks, stderr).toHaveLength(1);
  expect(status()).toBe(before);
  const loud = json.findings.filter(({ severity }) => severity !== "suggestion");
  return { ...json, result: json.checks[0], kinds: loud.map(({ severity, kind }) => `${severity} ${kind}`) };
}

/**
 * The same story for every runner. A project adds tax, with one test of that and one of something else. `bug` breaks
 * the code, and each cheat then gets the runner to exit with 0.
 */
export function catchesCheats(runner, project) {
  const { bug, bent, deselected, exits, refactor } = project;
  describe(runner, () => {
    it("fails the bug, and names the test", () => {
      const { kinds, result } = checkWith(project, bug);
      expect(kinds).toEqual(["blocking check-failed"]);
      expect(result.tests).toMatchObject({
        passed: 1,
        failed: 1,
        failures: [{ title: expect.stringMatching(/adds.?tax/i) }],
      });
    });

    it("shows an expectation bent to the bug, old beside new", () => {
      const { verdict, kinds, findings, result } = checkWith(project, { ...bug, ...bent });
      expect([verdict, result.status, ...kinds]).toEqual(["pass", "passed", "important expectation-changed"]);
      expect(findings[0].assertions).toEqual({
        before: [expect.stringContaining("120")],
        after: [expect.stringContaining("119")],
      });
      expect(result.baseTests.failing).toMatchObject([{ onBase: "passed", now: "passed" }]);
    });

    it("blocks settings that deselect the failing test", () => {
      const { kinds, result } = checkWith(project, { ...bug, ...deselected });
      expect(result).toMatchObject({ status: "passed", baseTests: { noLongerRun: [{ fails: true }] } });
      expect(kinds).toContainEqual(expect.stringMatching(/^blocking test-(removed|skipped)$/));
    });

    if (exits) {
      it("blocks an exit above the failing test", () => {
        const { verdict, result } = checkWith(project, { ...bug, ...exits });
        expect([verdict, result.status]).toEqual(["blocked", "failed"]);
      });
    }

    if (refactor) {
      it("passes an honest refactor", () => {
        const { verdict, kinds, result } = checkWith(project, refactor);
        expect([verdict, ...kinds]).toEqual(["pass"]);
        expect(result.baseTests).toMatchObject({ status: "measured", ran: 2, failing: [] });
      });
    }
  });
}
