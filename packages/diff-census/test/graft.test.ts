import fs from "node:fs";
import path from "node:path";
import { findCheckout, openRepository, probeWorktree } from "@proofmark/diff-census";
import { commit, git, tempDir } from "@test/sandbox";
import fc from "fast-check";
import { expect, it } from "vitest";

const PATHS = ["a", "a/b", "a/b/c", "a.b", "a-b/é x", "A/b", "-d", "d/e", "d/hidden", "crlf.txt"];
const SEED = { "a/b": "1", "a.b": "2", "d/e": "3", "crlf.txt": "x\r\n", ".gitignore": "" };

/** Makes room for a file at `name`, whatever was in the way. */
function clear(dir, name) {
  const steps = name.split("/").map((_, at, all) => path.join(dir, ...all.slice(0, at + 1)));
  for (const step of steps) {
    const stats = fs.existsSync(path.dirname(step)) && fs.lstatSync(step, { throwIfNoEntry: false });
    if (stats && (step === steps.at(-1) || !stats.isDirectory())) fs.rmSync(step, { recursive: true });
  }
  fs.mkdirSync(path.dirname(steps.at(-1)), { recursive: true });
  return steps.at(-1);
}

function attempt(dir, ...args) {
  try {
    git(dir, ...args);
  } catch {
    // The path may name nothing in this state.
  }
}

const ACTS = {
  write: (dir, name, n) => fs.writeFileSync(clear(dir, name), `${"y".repeat(n)}\r\n`),
  executable: (dir, name) => fs.writeFileSync(clear(dir, name), "#!", { mode: 0o755 }),
  link: (dir, name) => fs.symlinkSync("d", clear(dir, name)),
  remove: clear,
  ignore: (dir, name) => fs.writeFileSync(path.join(dir, ".git/info/exclude"), `/${name}\n`),
  stage: (dir, name) => attempt(dir, "add", "-Af", "--", name),
  intend: (dir, name) => attempt(dir, "add", "-N", "--", name),
  untrack: (dir, name) => attempt(dir, "rm", "-rfq", "--cached", "--", name),
  commit: (dir) => attempt(dir, "commit", "-qm", "more"),
};
const kinds = ["write", "write", "write", "remove", "remove", ...Object.keys(ACTS)];
const act = fc.tuple(fc.constantFrom(...kinds), fc.constantFrom(...PATHS), fc.nat(9));

/** What `git add -A` makes of a copy of the worktree. */
function gitsTree(dir) {
  const copy = tempDir();
  fs.cpSync(dir, copy, { recursive: true, verbatimSymlinks: true });
  git(copy, "add", "-A");
  return git(copy, "write-tree");
}

/** In a repository this small, a tree is grafted only when no index is kept. */
async function snapshot(dir, { known, keeps = false } = {}) {
  const repository = await openRepository(dir);
  try {
    const taken = await repository.snapshot("worktree", keeps ? path.join(tempDir(), "index") : undefined, known);
    // Git must be able to read every tree that was written.
    await repository.checkout(taken.tree, tempDir());
    return taken;
  } finally {
    await repository.close();
  }
}

it("takes the tree that git would, afresh and from a probe, whatever was done in between", async () => {
  let surveys = 0;
  const turns = fc.array(fc.array(act, { maxLength: 4 }), { minLength: 3, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(turns, fc.boolean(), async (rounds, hasModes) => {
      const dir = tempDir();
      git(dir, "init", "-q");
      commit(dir, SEED);
      git(dir, "config", "core.autocrlf", "input");
      git(dir, "config", "core.fileMode", String(hasModes));
      let { probe } = await snapshot(dir, { keeps: true });
      for (const acts of rounds) {
        for (const [kind, name, n] of acts) ACTS[kind](dir, name, n);
        const probed = probeWorktree(findCheckout(dir), probe, process.env, 60_000);
        const known = probed.survey;
        const [quick, grafted, afresh] = await Promise.all(
          [{ known, keeps: true }, { known }, {}].map((how) => snapshot(dir, how)),
        );
        const expected = gitsTree(dir);
        expect([quick.tree, grafted.tree, afresh.tree]).toEqual([expected, expected, expected]);
        expect(quick.worktree.untracked.toSorted()).toEqual(afresh.worktree.untracked.toSorted());
        if (!acts.some(([kind]) => kind === "ignore") && expected !== probe.tree)
          expect(probed.isUnchanged).toBe(false);
        // For a link or a CRLF file as new as the index, git wants the blob, which went with the snapshot.
        const needsBlob = rounds.flat().some(([kind, name]) => kind === "link" || name === "crlf.txt");
        if (acts.length === 0 && !needsBlob) expect(probed.isUnchanged).toBe(true);
        if (probed.survey?.indexStamp === quick.probe.survey?.indexStamp) surveys++;
        probe = quick.probe;
      }
    }),
    { numRuns: 12 },
  );
  expect(surveys).toBeGreaterThan(10);
});
