import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, inject } from "vitest";
import { cleanEnv, repoWith, tempDir, write } from "./sandbox";
import { ROOT } from "./workspace";

/** A user with a home of their own, whose npm gets other people's packages from where this machine's does. */
export function npmUser(settings = []) {
  const home = tempDir();
  const quiet = ["audit=false", "fund=false", "update-notifier=false", "prefer-offline=true"];
  write(home, { ".npmrc": [...inject("npmSettings"), ...quiet, ...settings, ""].join("\n") });
  // With the checkout's own tools on it, an install that lacks one would still pass.
  const PATH = cleanEnv.PATH.split(path.delimiter)
    .filter((folder) => !folder.startsWith(ROOT))
    .join(path.delimiter);

  /** Resolves whatever the exit status. */
  const attempt = (cwd, [command, ...args], { input = "", env = {} } = {}) =>
    new Promise((resolve) => {
      const options = { cwd, env: { ...cleanEnv, PATH, HOME: home, ...env }, maxBuffer: 2 ** 26 };
      const done = (error, stdout, stderr) => resolve({ status: error ? error.code : 0, stdout, stderr });
      execFile(command, args, options, done)
        .stdin.on("error", () => {})
        .end(input);
    });

  async function succeed(cwd, words, options) {
    const { status, stdout, stderr } = await attempt(cwd, words, options);
    expect(status, `${words.join(" ")}\n${stdout}${stderr}`).toBe(0);
    return stdout;
  }
  return { attempt, succeed, home, PATH };
}

/** Packs everything as a release does. */
export async function pack(user, env = {}) {
  const folder = tempDir();
  await user.succeed(folder, ["node", path.join(ROOT, "scripts/pack.mjs"), folder], { env });
  const packed = JSON.parse(fs.readFileSync(path.join(folder, "packed.json"), "utf8"));
  return {
    folder,
    tarballs: Object.fromEntries(packed.map(({ name, filename }) => [name, path.join(folder, filename)])),
  };
}

const TEST = "def test_total():\n    assert sum([1, 2]) == 3\n";

export const pythonProject = () =>
  repoWith({ "test_cart.py": TEST, "package.json": '{"private":true}\n', ".gitignore": "node_modules\n" });

export const skipTheTest = (repo) => write(repo, { "test_cart.py": `import pytest\n\n@pytest.mark.skip\n${TEST}` });
