import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { findExecutable } from "@proofmark/core";
import { MAIN, proofmark } from "@test/cli";
import { PROJECT, SKIPPED } from "@test/project";
import { cleanEnv, isAlive, repoWith, run, tempDir, until, write } from "@test/sandbox";
import { expect, it } from "vitest";

const policy = (command) => ({
  "proofmark.yml": JSON.stringify({ checks: [{ id: "c", command, shell: true, required: true }] }),
});

function start(cwd, args, env = {}) {
  const child = spawn(process.execPath, [MAIN, ...args], { cwd, env: { ...cleanEnv, ...env }, stdio: "ignore" });
  return { child, ended: new Promise((done) => child.on("exit", (code, signal) => done(signal ?? code))) };
}

it.each(["SIGINT", "SIGKILL"])("%s ends the check's processes, and the next run is not held up", async (signal) => {
  const repo = repoWith(policy("test -f .git/pid || { sleep 600 & echo $! > .git/pid; wait; }"));
  const env = { TMPDIR: tempDir() };
  const { child, ended } = start(repo, ["check"], env);
  const pid = () => Number(fs.existsSync(path.join(repo, ".git/pid")) && fs.readFileSync(path.join(repo, ".git/pid")));
  await until(() => pid() > 0);
  child.kill(signal);
  expect(await ended).toBe(signal);
  await until(() => !isAlive(pid()));
  expect(proofmark(repo, ["check", "--json"], { env }).json.checks).toMatchObject([{ status: "passed" }]);
  // The record's private key is meant to stay.
  expect(fs.readdirSync(env.TMPDIR)).toEqual([`.proofmark-keys-${process.getuid()}`]);
});

it("leaves no temporary file and no record after a Ctrl-C, whichever call of git it meets", () => {
  const [repo, bin] = [repoWith(PROJECT), tempDir()];
  write(repo, { "src/add.test.ts": SKIPPED, "src/new.ts": "export const one = 1;\n" });
  // Git itself sends the signal: one sent from here could come after the command's last step.
  const git = `#!/bin/sh
    call=1; until mkdir "$CALLS/$call" 2>/dev/null; do call=$((call + 1)); done
    test "$call" = "$INTERRUPT_AT" && kill -INT $PPID
    exec "${findExecutable("git", "/", cleanEnv)}" "$@"`;
  fs.writeFileSync(path.join(bin, "git"), git, { mode: 0o755 });
  const interruptedAt = (call) => {
    const env = { PATH: `${bin}:${cleanEnv.PATH}`, CALLS: tempDir(), INTERRUPT_AT: String(call), TMPDIR: tempDir() };
    const { signal } = run(process.execPath, [MAIN, "check"], { cwd: repo, env });
    return { signal, left: fs.readdirSync(env.TMPDIR), calls: fs.readdirSync(env.CALLS).length };
  };
  let call = 1;
  for (let result = interruptedAt(call); result.calls >= call; result = interruptedAt(++call)) {
    expect(result, `call ${call}`).toMatchObject({ signal: "SIGINT", left: [] });
  }
  expect(call).toBeGreaterThan(4);
});

it("begins, checks and clears where the git directory is read-only", () => {
  const repo = repoWith({ ...PROJECT, ...policy("true") });
  proofmark(repo, ["begin"]);
  // Root can write anywhere, so a stand-in refuses for it what the file system refuses for everyone else.
  const preload = path.join(tempDir(), "read-only.cjs");
  const refuse = `const fs = require("node:fs");
    for (const name of ["mkdirSync", "mkdtempSync", "writeFileSync", "rmSync", "linkSync"]) {
      const real = fs[name];
      fs[name] = (file, ...rest) => {
        if (String(file).includes("/.git/")) throw Object.assign(new Error("read-only"), { code: "EROFS" });
        return real(file, ...rest);
      };
    }`;
  fs.writeFileSync(preload, process.getuid?.() === 0 ? refuse : "");
  const listing = () => fs.readdirSync(path.join(repo, ".git"), { recursive: true });
  const before = listing();
  const sandboxed = (...args) =>
    JSON.parse(run(process.execPath, ["-r", preload, MAIN, ...args, "--json"], { cwd: repo }).stdout);

  run("chmod", ["-R", "a-w", ".git"], { cwd: repo });
  try {
    write(repo, { "src/add.test.ts": SKIPPED });
    expect(sandboxed("check")).toMatchObject({
      verdict: "blocked",
      base: { source: "baseline" },
      checks: [{ status: "passed" }],
    });
    expect(sandboxed("clear").cleared).toBe(true);
    expect(sandboxed("check").base.source).toBe("merge-base");
    expect(sandboxed("begin").statePath).toContain(".proofmark/cache");
    expect(sandboxed("check")).toMatchObject({ verdict: "pass", base: { source: "baseline" }, files: [] });
    expect([sandboxed("clear").cleared, sandboxed("clear").cleared]).toEqual([true, false]);
    expect(listing()).toEqual(before);
  } finally {
    run("chmod", ["-R", "u+w", ".git"], { cwd: repo });
  }
});
