// What every driver in the jail needs. Importing this enters /repo.
import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import { HOSTS } from "./hosts.mjs";

if (!fs.existsSync("/opt/proofmark")) throw new Error("This runs only through jail.sh.");
process.chdir("/repo");

export const input = JSON.parse(fs.readFileSync("/input.json", "utf8"));

/** It does not block, so that a model in this process can answer meanwhile. */
export function proofmark(args, env = process.env) {
  return new Promise((resolve) => {
    const done = (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr });
    execFile("node", ["/opt/proofmark/dist/main.cjs", ...args], { env }, done).stdin.end();
  });
}

/** Runs `proofmark init` for these hosts, if any, and commits. */
export async function setUp(names) {
  if (names.length > 0) await proofmark(["init", "--yes", ...names.flatMap((name) => ["--host", name])]);
  const author = ["-c", "user.name=dev", "-c", "user.email=dev@example.com"];
  execFileSync("git", ["add", "-A"]);
  execFileSync("git", [...author, "commit", "--allow-empty", "-qm", "Set up"]);
}

/** Points the hosts at the model. In the environment that it returns, each is on the PATH under its usual name. */
export async function prepareHosts(names, url, plugin) {
  const folder = fs.mkdtempSync("/opt/bin-");
  const env = { ...process.env, PATH: `${folder}:${process.env.PATH}` };
  for (const name of names) {
    fs.symlinkSync(HOSTS[name].program, `${folder}/${name}`);
    Object.assign(env, await HOSTS[name].prepare(url, plugin));
  }
  return env;
}

export function finish(result) {
  fs.writeFileSync("/result.json", JSON.stringify(result));
  process.exit(0);
}
