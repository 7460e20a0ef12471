import fs from "node:fs";
import path from "node:path";
import { formatDelta, verifyDelta } from "@proofmark/gate";
import { recipe } from "@test/cheats";
import { commit, git, repoWith, tempDir, write } from "@test/sandbox";
import { taxProject, taxTest } from "@test/tax";
import { ROOT } from "@test/workspace";
import { describe, expect, it } from "vitest";
import { deltaCheck } from "../../packages/gate/src/verification/delta";
import { withScratchCheckout } from "../../packages/gate/src/verification/scratch-checkout";

const equal = (actual, expected) => `assert.equal(${actual}, ${expected})`;
const header = 'import assert from "node:assert";\nimport { describe, it } from "node:test";';
const node = taxProject("node:test", { header, equal });
const { "sign.test.js": _, ...files } = node.files;
const rewrite = { "tax.js": node.source("net + net / 5") };
const BUG = { test: "tax > adds tax", a: "passed", b: "failed: 119 == 120", aspect: "status" };

const folderWith = (content) => {
  const folder = tempDir();
  write(folder, content);
  return folder;
};

/** Compares a commit of `committed` with the worktree, which it must leave as it was. */
async function deltaOf(committed, edits, options = {}, prepare = () => {}) {
  const repo = repoWith(committed);
  write(repo, edits);
  prepare(repo);
  const state = () => git(repo, "status", "--porcelain", "--ignored") + git(repo, "diff") + git(repo, "show-ref");
  const before = state();
  try {
    return await verifyDelta({ repo, a: "main", b: ".", ...options });
  } finally {
    expect(state()).toBe(before);
  }
}

describe("with node:test", () => {
  it("agrees on a rewrite, and counts what fails or is skipped on both, wherever it throws", async () => {
    const more = `${node.top}\nit("refuses", () => withTax(1n));\nit.skip("later", () => {});\n`;
    const moved = { "tax.js": 'import { up } from "./up.js";\n\nexport const withTax = (net) => up(net);\n' };
    const edits = { ...moved, "up.js": "export function up(net) {\n  return 1.2 * net;\n}\n" };
    const delta = await deltaOf({ ...files, "more.test.js": more }, edits);
    expect(delta).toMatchObject({ verdict: "pass", agreeing: 3, differences: [], notMeasured: [] });
    expect(formatDelta(delta)).toContain(
      "B agrees on all observable behaviour. 3 tests agree, of which 1 fails on both and 1 is skipped on both.",
    );
  });

  it.each([
    ["bends", node.bent],
    ["deletes", { "tax.test.js": null }],
  ])("finds the bug when B %s the test", async (_how, cheat) => {
    const delta = await deltaOf(files, { ...node.bug, ...cheat });
    expect(delta).toMatchObject({ verdict: "blocked", differences: [BUG], testFiles: ["tax.test.js"] });
  });

  it("runs B's tests when asked", async () => {
    const { differences } = await deltaOf(files, { ...node.bug, ...node.bent }, { testsFrom: "b" });
    expect(differences).toMatchObject([{ a: "failed: 120 == 119", b: "passed" }]);
  });

  it.each([
    ["does not parse", "export const = ;", "did not load"],
    ["exits at once", `process.exit(0);\n${files["tax.js"]}`, "ended before it reported any test"],
  ])("calls it a difference when B %s", async (_how, source, phrase) => {
    const { agreeing, differences } = await deltaOf(files, { "tax.js": source });
    expect(agreeing).toBe(0);
    expect(differences).toMatchObject([
      { test: "tax > adds tax", a: "passed", b: `did not run: tax.test.js ${phrase}` },
      { test: "tax.test.js", a: "not reported", b: phrase },
    ]);
  });

  it("labels a flaky test", async () => {
    const runs = JSON.stringify(path.join(tempDir(), "runs"));
    const check = `fs.appendFileSync(${runs}, "x"); assert.notEqual(fs.statSync(${runs}).size, 2)`;
    const wobbly = taxTest(`${header}\nimport fs from "node:fs";`, check, "wobbles");
    const { differences } = await deltaOf({ ...files, "wobbly.test.js": wobbly }, node.bug);
    expect(differences).toEqual([BUG, expect.objectContaining({ test: "tax > wobbles", flaky: true })]);
  });

  it("lends packages to a folder elsewhere, with a workspace's links led to its own code", async () => {
    const workspace = {
      ...files,
      "tax.js": 'import "dep";\nexport * from "rates";',
      "rates/package.json": '{ "type": "module", "main": "index.js" }',
      "rates/index.js": files["tax.js"],
    };
    const repo = repoWith(workspace);
    write(repo, { "node_modules/dep/index.js": "" });
    fs.symlinkSync("../rates", path.join(repo, "node_modules/rates"));
    const bare = folderWith({ ...workspace, "rates/index.js": node.bug["tax.js"] });
    git(bare, "init", "-q");
    expect((await verifyDelta({ repo, a: ".", b: bare })).differences).toEqual([BUG]);
    expect(fs.existsSync(path.join(bare, "node_modules"))).toBe(false);

    fs.symlinkSync(path.join(repo, "node_modules"), path.join(bare, "node_modules"));
    expect((await verifyDelta({ repo, a: ".", b: bare })).differences).toEqual([BUG]);
  });

  it("never lets the worktree's build answer for both sides", async () => {
    const built = {
      ...files,
      ".gitignore": "dist\n",
      "tax.test.js": files["tax.test.js"].replace("./tax", "./dist/tax"),
    };
    await expect(deltaOf(built, { ...node.bug, "dist/tax.js": files["tax.js"] })).rejects.toMatchObject({
      code: "DELTA_NO_TESTS",
      help: expect.stringContaining("dist/ is built from one side's code"),
    });
  });

  it("does not agree while a test file loads on neither side", async () => {
    await expect(deltaOf({ ...files, "lost.test.js": 'import "./lost.js";' }, rewrite)).rejects.toThrow(
      "No test differs, but on both sides lost.test.js did not load.",
    );
  });
});

it("with Vitest, holds B to A's snapshot and settings, and compares what tests print", async () => {
  const top = 'import { describe, expect, it } from "vitest";\nimport { withTax } from "./tax.js";';
  const snapshot = (value) => `// Vitest Snapshot v1\n\nexports[\`tax > snaps 1\`] = \`${value}\`;\n`;
  const project = {
    ...files,
    "proofmark.yml": recipe("Vitest").replace("npx, vitest", "node_modules/.bin/vitest"),
    "tax.test.js": `${taxTest(top, "expect(withTax(100)).toMatchSnapshot()", "snaps")}it("logs", () => console.log(withTax(200)));`,
    "__snapshots__/tax.test.js.snap": snapshot(120),
  };
  const edits = {
    ...node.bug,
    "__snapshots__/tax.test.js.snap": snapshot(119),
    "vitest.config.js": "export default { test: { include: [] } };",
  };
  const { differences } = await deltaOf(project, edits, {}, (repo) => {
    fs.mkdirSync(path.join(repo, "node_modules/.bin"), { recursive: true });
    fs.symlinkSync(fs.realpathSync(path.join(ROOT, "node_modules/vitest")), path.join(repo, "node_modules/vitest"));
    fs.symlinkSync("../vitest/vitest.mjs", path.join(repo, "node_modules/.bin/vitest"));
  });
  expect(differences).toMatchObject([
    { test: "tax.test.js > logs", a: "passed, and printed: 240", b: "passed, and printed: 238" },
    { test: "tax.test.js > tax > snaps", a: "passed", b: expect.stringContaining("mismatched") },
  ]);
});

describe("the sides", () => {
  const repo = repoWith({ ...files, "main/note.txt": "" });

  it.each([
    ["main", "AMBIGUOUS_NAME", "Write ./main for the folder, or main~0 for the ref."],
    ["nowhere", "UNKNOWN_REF", "git branch"],
    ["tax.js", "UNKNOWN_REF", "git branch"],
  ])("refuses the name %s", async (a, code, help) => {
    await expect(verifyDelta({ repo, a, b: "." })).rejects.toMatchObject({ code, help: expect.stringContaining(help) });
  });

  it("says so when they hold the same code", async () => {
    const { a, notMeasured } = await verifyDelta({ repo, a: "main~0", b: "." });
    expect(a).toEqual({ name: "main~0", source: "commit", commit: git(repo, "rev-parse", "HEAD") });
    expect(notMeasured).toMatchObject([{ what: "any difference in the code" }]);
  });

  it("may be two folders where there is no repository", async () => {
    const parent = tempDir();
    write(path.join(parent, "old"), files);
    write(path.join(parent, "new"), node.bug);
    write(path.join(parent, "new"), { "package.json": files["package.json"] });
    const { check, differences } = await verifyDelta({ repo: parent, a: "old", b: "new" });
    expect([check.source, differences]).toEqual(["folder", [BUG]]);
  });
});

describe("the check", () => {
  const policy = (...checks) => ({ "proofmark.yml": JSON.stringify({ checks }) });
  const [unit, slow] = ["unit", "slow"].map((id) => ({ id, command: [id], junit: "r.xml" }));
  const lint = { id: "lint", command: ["lint"] };

  it("is the target's, and the worktree's only where that has none", async () => {
    const repo = repoWith(policy(lint, unit));
    write(repo, policy({ ...unit, command: ["true"] }, slow));
    expect(await deltaCheck({ repo })).toEqual({ id: "unit", command: ["unit"] });
    expect(await deltaCheck({ repo, check: "slow" })).toEqual({ id: "slow", command: ["slow"] });
  });

  it.each([
    [policy(lint), {}, "No check names a JUnit report"],
    [policy(unit, slow), {}, "Several checks write a JUnit report: unit, slow."],
    [policy(lint, unit), { check: "lint" }, 'The check "lint" names no JUnit report.'],
    [policy(unit), { check: "unti" }, 'There is no check "unti".'],
    [{ "proofmark.yml": "checks: [" }, {}, "proofmark.yml:"],
    [policy(), { command: ["unit"] }, "A command and its report go together."],
    [policy(), { command: ["unit"], junit: "../r.xml" }, "The report's path cannot be used."],
  ])("is refused alike before and in a comparison: %#", async (committed, choice, message) => {
    const repo = repoWith(committed);
    await expect(deltaCheck({ repo, ...choice })).rejects.toThrow(message);
    await expect(verifyDelta({ repo, a: "main", b: ".", ...choice })).rejects.toThrow(message);
  });
});

describe("a scratch checkout", () => {
  const repo = repoWith({ "a.js": "old", ".gitignore": "node_modules\n" });
  fs.symlinkSync(path.join(repo, "a.js"), path.join(repo, "home"));
  fs.symlinkSync("a.js", path.join(repo, "own"));
  commit(repo);
  write(repo, { "a.js": "new", "b.js": "", "node_modules/dep/index.js": "" });

  it("holds the commit's files and no way back, and is then removed", async () => {
    const used = await withScratchCheckout({ repo, ref: "HEAD" }, async (folder) => {
      expect(fs.readdirSync(folder)).toEqual([".gitignore", "a.js", "own"]);
      expect(fs.readFileSync(path.join(folder, "own"), "utf8")).toBe("old");
      expect(() => git(folder, "log")).toThrow("not a git repository");
      return folder;
    });
    expect(fs.existsSync(path.dirname(used))).toBe(false);
  });

  it("is removed on an abort", async () => {
    const controller = new AbortController();
    let used = "";
    const work = withScratchCheckout({ repo, ref: "HEAD", signal: controller.signal }, async (folder) => {
      used = folder;
      controller.abort(new Error("stopped"));
      controller.signal.throwIfAborted();
    });
    await expect(work).rejects.toThrow("stopped");
    expect([used.length > 0, fs.existsSync(used)]).toEqual([true, false]);
  });
});
