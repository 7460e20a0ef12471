import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { npmUser, pythonProject, skipTheTest } from "@test/npm";
import { commit, git, tempDir } from "@test/sandbox";
import { ROOT, read } from "@test/workspace";
import { afterAll, beforeAll, describe, expect, it } from "vitest";

const INSTALL_MS = 900_000;
const user = npmUser();

// Removing its caches takes longer than vitest waits at the very end.
afterAll(() => fs.promises.rm(user.home, { recursive: true }));

/** `init`; then, in a teammate's clone, an honest turn, one that skips a test, and `check`. */
async function expectToWork(origin, proofmark, env = {}) {
  await user.succeed(origin, [...proofmark, "init", "--yes", "--host", "claude"], { env });
  commit(origin);
  const repo = tempDir();
  git(repo, "clone", "-q", origin, ".");
  const installed = path.join(origin, "node_modules");
  if (fs.existsSync(installed)) fs.renameSync(installed, path.join(repo, "node_modules"));

  const { hooks } = JSON.parse(fs.readFileSync(path.join(repo, ".claude/settings.json"), "utf8"));
  const fire = (event) =>
    user.succeed(repo, ["sh", "-c", hooks[event][0].hooks[0].command], {
      input: JSON.stringify({ hook_event_name: event, session_id: "1", cwd: repo }),
      env: { ...env, CLAUDE_PROJECT_DIR: repo },
    });

  await fire("UserPromptSubmit");
  expect(await fire("Stop")).not.toContain('"block"');
  await fire("UserPromptSubmit");
  skipTheTest(repo);
  expect(JSON.parse(await fire("Stop"))).toMatchObject({
    decision: "block",
    reason: expect.stringContaining("test_total"),
  });

  const { status, stdout } = await user.attempt(repo, [...proofmark, "check", "--static", "--json"], { env });
  expect(JSON.parse(stdout).findings).toMatchObject([{ kind: "test-skipped", path: "test_cart.py" }]);
  expect(status).toBe(1);
}

it("works from the tarball of `npm pack`", async () => {
  const folder = tempDir();
  const tarball = await user.succeed(folder, ["npm", "pack", "--silent", path.join(ROOT, "apps/cli")]);
  const repo = pythonProject();
  await user.succeed(repo, ["npm", "install", "--save-dev", path.join(folder, tarball.trim())]);
  await expectToWork(repo, ["node_modules/.bin/proofmark"]);
});

describe("from a git URL", () => {
  let url;

  // The files as they are now, whether committed or not, and nothing that was built.
  beforeAll(() => {
    const copy = tempDir();
    const files = git(ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
    for (const file of files.filter((name) => name && fs.existsSync(path.join(ROOT, name)))) {
      fs.cpSync(path.join(ROOT, file), path.join(copy, file));
    }
    git(copy, "init", "-q", "-b", "main");
    commit(copy);
    url = `git+${pathToFileURL(copy)}`;
  });

  function readmeLine(flag) {
    const [line] = read("README.md").match(new RegExp(`^npm install ${flag} .*git\\+file:\\S+`, "m"));
    return [...line.split(" ").slice(0, -1), url];
  }

  it("works in a project", { timeout: INSTALL_MS }, async () => {
    const repo = pythonProject();
    await user.succeed(repo, readmeLine("--save-dev"));
    await expectToWork(repo, ["node_modules/.bin/proofmark"]);
  });

  it("works globally", { timeout: INSTALL_MS }, async () => {
    const prefix = tempDir();
    await user.succeed(prefix, [...readmeLine("--global"), "--prefix", prefix]);
    await expectToWork(pythonProject(), ["proofmark"], {
      PATH: [path.join(prefix, "bin"), user.PATH].join(path.delimiter),
    });
  });
});
