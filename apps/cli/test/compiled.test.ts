import fs from "node:fs";
import path from "node:path";
import { MAIN } from "@test/cli";
import { PROJECT, SKIPPED } from "@test/project";
import { repoWith, run, tempDir, write } from "@test/sandbox";
import { expect, it } from "vitest";

/** A repository with a skipped test, and a copy of the command that has never run. */
function installed(inRepository = false) {
  const repo = repoWith({ ...PROJECT, ".gitignore": "node_modules\n" });
  write(repo, { "src/add.test.ts": SKIPPED });
  const home = inRepository ? path.join(repo, "node_modules/proofmark") : tempDir();
  fs.cpSync(path.dirname(MAIN), path.join(home, "dist"), { recursive: true });
  fs.symlinkSync(path.join(MAIN, "../../grammars"), path.join(home, "grammars"));
  const check = (...flags) =>
    run(process.execPath, [path.join(home, "dist/main.cjs"), "check", ...flags], { cwd: repo });
  return { home, check, compiled: path.join(home, ".compiled") };
}

it("says the same from compiled code, and from damaged compiled code", () => {
  const { check, compiled } = installed();
  const first = check("--static");
  expect(first.stdout).toContain("test-skipped");
  const kept = path.join(compiled, `run-check.cjs-${process.version}-${process.arch}`);
  const { ino, size } = fs.statSync(kept);
  expect(check("--static").stdout).toBe(first.stdout);
  expect(fs.statSync(kept).ino).toBe(ino);
  fs.truncateSync(kept, size >> 1);
  expect(check("--static").stdout).toBe(first.stdout);
});

it("replaces what a run that parsed nothing kept, once", () => {
  const { check, compiled } = installed();
  const sizeAfter = (flag) => {
    check(flag);
    return fs.statSync(path.join(compiled, `run-check.cjs-${process.version}-${process.arch}`)).size;
  };
  const [thin, full, later] = ["--help", "--static", "--help"].map(sizeAfter);
  expect(full).toBeGreaterThan(thin);
  expect(later).toBe(full);
});

it("runs a part as patched, even at the same length", () => {
  const { check, home } = installed();
  expect(check("--static").stdout).toContain("Blocked");
  const part = path.join(home, "dist/run-check.cjs");
  fs.writeFileSync(part, fs.readFileSync(part, "utf8").replaceAll("Blocked", "Stopped"));
  expect(check("--static").stdout).toContain("Stopped");
});

it("keeps nothing inside the repository of a static run", () => {
  const { check, compiled } = installed(true);
  expect([check("--static").status, fs.existsSync(compiled)]).toEqual([1, false]);
  expect([check().status, fs.existsSync(compiled)]).toEqual([1, true]);
});

it("works where nothing can be kept", () => {
  const { check, compiled } = installed();
  fs.writeFileSync(compiled, "");
  expect(check("--static")).toMatchObject({ status: 1, stderr: "" });
});
