import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { inject } from "vitest";

const scratch = inject("scratch");

export const tempDir = () => fs.mkdtempSync(path.join(scratch, "d"));

/** Git's own template has a dozen sample hooks, which every repository would copy and every run delete. */
const template = tempDir();
for (const folder of ["hooks", "info"]) fs.mkdirSync(path.join(template, folder));
fs.writeFileSync(path.join(template, "info/exclude"), "");

/** Built from nothing, so that no result depends on who runs the tests. */
export const cleanEnv = {
  PATH: process.env.PATH,
  HOME: tempDir(),
  TMPDIR: tempDir(),
  LANG: "C.UTF-8",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_TEMPLATE_DIR: template,
  GIT_AUTHOR_NAME: "dev",
  GIT_AUTHOR_EMAIL: "dev@example.com",
  GIT_COMMITTER_NAME: "dev",
  GIT_COMMITTER_EMAIL: "dev@example.com",
};

export function run(command, args, { env, ...options } = {}) {
  return spawnSync(command, args, { encoding: "utf8", maxBuffer: 2 ** 30, env: { ...cleanEnv, ...env }, ...options });
}

export function git(cwd, ...args) {
  const result = run("git", ["-c", "gc.auto=0", "-c", "maintenance.auto=false", ...args], { cwd });
  if (result.status !== 0) throw new Error(`git ${args.join(" ")}: ${result.stderr}`);
  return result.stdout.trim();
}

/** Lays files over a folder; null deletes. */
export function write(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(dir, name);
    if (content === null) {
      fs.rmSync(file, { recursive: true });
    } else {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, content);
    }
  }
}

/** Commits everything, and returns the commit's id. */
export function commit(dir, files = {}, message = "change") {
  write(dir, files);
  git(dir, "add", "-A");
  git(dir, "commit", "-q", "--allow-empty", "-m", message);
  return git(dir, "rev-parse", "HEAD");
}

export function repoWith(files) {
  const dir = tempDir();
  git(dir, "init", "-q", "-b", "main");
  commit(dir, files);
  return dir;
}

/** Waits for something that another process will do. The test's own timeout ends a wait in vain. */
export async function until(holds) {
  while (!holds()) await new Promise((resolve) => setTimeout(resolve, 20));
}

/** A process that has ended and was not collected is not alive. */
export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return !fs.existsSync("/proc/self") || !/\) Z/.test(fs.readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
