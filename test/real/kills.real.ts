import fs from "node:fs";
import path from "node:path";
import { begin, check } from "@proofmark/gate";
import { MAIN, proofmark } from "@test/cli";
import { git, repoWith, run, tempDir, write } from "@test/sandbox";
import { expect, it } from "vitest";

const POLICY = { "proofmark.yml": "checks: [{ id: c, command: ['true'], required: true }]\n" };

/** Kills the command just before its Nth write to the disk, for every N that it reaches. */
const KILLER = `const fs = require("node:fs");
  let left = Number(process.env.KILL_AT);
  for (const name of ["mkdirSync", "writeFileSync", "renameSync", "linkSync", "copyFileSync", "rmSync", "unlinkSync"]) {
    const real = fs[name];
    fs[name] = (file, ...rest) => {
      if (/proofmark[/]|[.]git/.test([file, rest[0]].join()) && left-- === 0) process.kill(process.pid, "SIGKILL");
      return real(file, ...rest);
    };
  }`;

it.each(["begin", "check", "clear"])("`%s` can be killed at each of its writes", async (command) => {
  const preload = path.join(tempDir(), "kill.cjs");
  fs.writeFileSync(preload, KILLER);
  const template = repoWith(POLICY);
  git(template, "gc", "-q");
  write(template, { dirty: "1" });
  if (command !== "begin") proofmark(template, ["begin"]);

  let kills = 0;
  for (; ; kills++) {
    const repo = tempDir();
    fs.cpSync(template, repo, { recursive: true });
    if (run(process.execPath, ["-r", preload, MAIN, command], { cwd: repo, env: { KILL_AT: kills } }).status !== null)
      break;
    await begin({ repo }).catch((error) => expect(error.code).toBe("BASELINE_ACTIVE"));
    write(repo, { dirty: "2" });
    expect(await check({ repo })).toMatchObject({ verdict: "pass", files: [{ status: "modified", newPath: "dirty" }] });
  }
  expect(kills).toBeGreaterThan(4);
});
