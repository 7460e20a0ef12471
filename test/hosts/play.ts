import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { repoWith, tempDir } from "@test/sandbox";
import { TOOLS } from "@test/tools";
import { ROOT } from "@test/workspace";

/** Plays a script through a real host, in a repository of `files`. `heard[N]` is what the model was told before step N. */
export function play(host, files, script, { plugin = false } = {}) {
  return inJail("drive.mjs", files, { host, script, plugin });
}

/**
 * Runs a script of `inside/` in the jail, in a repository of `files`, and returns what it gave to `finish`.
 * `mounts` maps a path in the jail to a folder outside, which is read-only there.
 */
export async function inJail(driver, files, input = {}, mounts = {}) {
  const jail = tempDir();
  fs.renameSync(repoWith(files), path.join(jail, "repo"));
  // As npm would install it, without the workspace's links.
  const installed = tempDir();
  const { files: published } = JSON.parse(fs.readFileSync(path.join(ROOT, "apps/cli/package.json"), "utf8"));
  for (const name of published)
    fs.cpSync(path.join(ROOT, "apps/cli", name), path.join(installed, name), { recursive: true });
  const shared = {
    "/opt/hosts": path.join(TOOLS, "hosts"),
    "/opt/proofmark": installed,
    "/opt/tests": path.join(ROOT, "test/hosts/inside"),
    "/opt/node/node": process.execPath,
    ...mounts,
  };
  const pairs = Object.entries(shared).map(([target, source]) => `${source}:${target}`);
  fs.writeFileSync(path.join(jail, "input.json"), JSON.stringify(input));
  await promisify(execFile)(path.join(ROOT, "test/hosts/jail.sh"), [
    jail,
    ...pairs,
    "--",
    "node",
    `/opt/tests/${driver}`,
  ]);
  const result = JSON.parse(fs.readFileSync(path.join(jail, "result.json"), "utf8"));
  return { ...result, repo: path.join(jail, "repo") };
}
