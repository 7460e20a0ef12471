import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { createScratch, findExecutable, openCache, runProcess, withLock } from "@proofmark/core";
import { cleanEnv, isAlive, tempDir, until } from "@test/sandbox";
import { ROOT } from "@test/workspace";
import { describe, expect, it } from "vitest";

const run = (command, options = {}) =>
  runProcess(command, { cwd: tempDir(), env: cleanEnv, timeoutMs: 60_000, ...options });
const node = (code) => [process.execPath, "-e", code];
const pidsIn = (file) => (fs.existsSync(file) ? fs.readFileSync(file, "utf8").trim().split("\n").map(Number) : []);

/** Runs code in a process of its own, with the built package as `core`. */
function elsewhere(code) {
  const script = `import * as core from ${JSON.stringify(path.join(ROOT, "packages/core/dist/index.js"))}; ${code}`;
  return spawn(process.execPath, ["--input-type=module", "-e", script], { env: cleanEnv, stdio: "ignore" });
}

describe("runProcess", () => {
  /** A child, one that ignores SIGTERM, and one that leaves both its group and its parent. */
  const FAMILY = `sleep 600 & echo $! >> pids; (trap "" TERM; exec sleep 600) & echo $! >> pids
    (setsid sleep 600 & echo $! >> pids); wait`;

  it("hands a list over without a shell", async () => {
    expect(await run(["echo", "$HOME; a", "*"])).toMatchObject({ exitCode: 0, output: "$HOME; a *" });
  });

  it("feeds stdin, and keeps a long stdout whole and apart", async () => {
    const input = "token=abcdefgh\n".repeat(20_000);
    expect(await run("cat; echo warning >&2", { input, keepStdout: true })).toMatchObject({
      stdout: input,
      output: "warning",
    });
  });

  it("ends a process whose kept stdout never does", async () => {
    expect((await run(["yes"], { keepStdout: true })).problem).toBe("printed more than 64 MiB");
  });

  it("gives it a real pipe, which keeps both streams in order", async () => {
    expect((await run("test -p /dev/stdout && echo 1 >&2 && echo 2 > /dev/stdout && echo 3 >&2")).output).toBe(
      "1\n2\n3",
    );
  });

  it("says why a command has no exit code", async () => {
    expect(await run(["./missing"])).toMatchObject({ exitCode: undefined, problem: "could not be started (ENOENT)" });
    expect(await run("kill -SEGV $$")).toMatchObject({ exitCode: undefined, problem: "was ended by SIGSEGV" });
  });

  it("ends the whole tree at the timeout", async () => {
    const cwd = tempDir();
    expect(await run(FAMILY, { cwd, timeoutMs: 1500 })).toMatchObject({ problem: "timed out after 1.5 s" });
    const pids = pidsIn(path.join(cwd, "pids"));
    expect(pids).toHaveLength(3);
    await until(() => !pids.some(isAlive));
  });

  it("ends the whole tree on abort", async () => {
    const [cwd, controller] = [tempDir(), new AbortController()];
    const running = run(FAMILY, { cwd, signal: controller.signal });
    await until(() => pidsIn(path.join(cwd, "pids")).length === 3);
    controller.abort(new Error("stop"));
    await expect(running).rejects.toThrow("stop");
    await until(() => !pidsIn(path.join(cwd, "pids")).some(isAlive));
  });

  it("ends the group when it is itself killed", async () => {
    const cwd = tempDir();
    const options = JSON.stringify({ cwd, env: cleanEnv, timeoutMs: 60_000 });
    const unmarked = JSON.stringify(["env", "-u", "PROOFMARK_RUN", "sh", "-c", "sleep 600 & echo $! > pids; wait"]);
    const started = path.join(cwd, "started");
    const parent = elsewhere(`core.runProcess(${unmarked}, ${options});
      (await import("node:fs")).writeFileSync(${JSON.stringify(started)}, "")`);
    await until(() => fs.existsSync(started) && pidsIn(path.join(cwd, "pids"))[0] > 0);
    parent.kill("SIGKILL");
    await until(() => !pidsIn(path.join(cwd, "pids")).some(isAlive));
  });

  it.runIf(process.platform === "linux")("ends the whole tree when it is killed as the command starts", async () => {
    const cwd = tempDir();
    const options = JSON.stringify({ cwd, env: cleanEnv, timeoutMs: 60_000 });
    // The call that starts the command never returns, so nothing learns its id.
    const parent = elsewhere(`const processes = (await import("node:child_process")).default, { spawn } = processes;
      processes.spawn = (program, ...rest) => {
        const child = spawn(program, ...rest);
        if (program.includes("sleep")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
        return child;
      };
      await core.runProcess(${JSON.stringify(FAMILY)}, ${options})`);
    await until(() => pidsIn(path.join(cwd, "pids")).length === 3);
    parent.kill("SIGKILL");
    await until(() => !pidsIn(path.join(cwd, "pids")).some(isAlive));
  });

  it("does not wait for what a finished command left behind", async () => {
    const { exitCode, output } = await run("sleep 600 & echo $!");
    expect(exitCode).toBe(0);
    await until(() => !isAlive(Number(output)));
  });

  it("keeps the end of endless output, and still counts the exit code", async () => {
    const { exitCode, output } = await run("yes chatter | head -c 50000000; echo the summary");
    expect(exitCode).toBe(0);
    expect(output).toMatch(/^\[\d+ earlier bytes were dropped\]\nchatter\n[\s\S]*the summary$/);
    expect(output.length).toBeLessThan(16_100);
  });

  it("drops colours and redrawn lines, and masks secrets", async () => {
    const code = String.raw`console.log("10%\r\x1b[31mdone\x1b[0m", process.env.DEPLOY_TOKEN, process.env.REGION)`;
    const env = { ...cleanEnv, DEPLOY_TOKEN: "plain-looking", REGION: "north-by-west" };
    expect((await run(node(code), { env })).output).toBe("done [masked] north-by-west");
  });
});

it("finds a program on the PATH, or by its own path", () => {
  const dir = tempDir();
  fs.writeFileSync(path.join(dir, "tool"), "", { mode: 0o755 });
  fs.writeFileSync(path.join(dir, "text"), "");
  expect(findExecutable("tool", "/", { PATH: dir })).toBe(path.join(dir, "tool"));
  expect(findExecutable("./tool", dir, {})).toBe(path.join(dir, "tool"));
  expect([findExecutable("tool", dir, {}), findExecutable("text", dir, { PATH: dir })]).toEqual([undefined, undefined]);
});

describe("withLock", () => {
  it("loses no update among processes", async () => {
    const file = path.join(tempDir(), "count");
    fs.writeFileSync(file, "0");
    const code = `const fs = await import("node:fs/promises"), file = ${JSON.stringify(file)};
      for (let i = 0; i < 10; i++) await core.withLock(file + ".lock", async () =>
        fs.writeFile(file, String(Number(await fs.readFile(file, "utf8")) + 1)), { waitMs: 60000 });`;
    await Promise.all([1, 2, 3, 4].map(() => new Promise((done) => elsewhere(code).on("exit", done))));
    expect(fs.readFileSync(file, "utf8")).toBe("40");
  });

  it("refuses while the holder lives, and takes over once it is killed", async () => {
    const lock = path.join(tempDir(), "lock");
    const holder = elsewhere(
      `await core.withLock(${JSON.stringify(lock)}, () => new Promise((r) => setTimeout(r, 6e4)))`,
    );
    await until(() => fs.existsSync(lock));
    await expect(withLock(lock, async () => "mine", { waitMs: 50 })).rejects.toMatchObject({ code: "LOCKED" });
    await new Promise((done) => holder.on("exit", done).kill("SIGKILL"));
    expect(await withLock(lock, async () => "mine", { waitMs: 0 })).toBe("mine");
  });
});

it("sweeps the scratch folder of a killed process, and no living one's", async () => {
  const parent = tempDir();
  const mine = createScratch(parent);
  const other = elsewhere(`core.createScratch(${JSON.stringify(parent)}); process.kill(process.pid, "SIGKILL")`);
  await new Promise((done) => other.on("exit", done));
  expect(fs.readdirSync(parent)).toHaveLength(2);
  createScratch(parent).remove();
  expect(fs.readdirSync(parent)).toEqual([path.basename(mine.path)]);
});

it("writes no cache through a link", () => {
  const [root, outside] = [tempDir(), tempDir()];
  fs.symlinkSync(outside, path.join(root, ".proofmark"));
  expect(() => openCache(root)).toThrow("it is a link");
  expect(fs.readdirSync(outside)).toEqual([]);
});
