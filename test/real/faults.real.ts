import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { MAIN, proofmark } from "@test/cli";
import { PROJECT, SKIPPED, TEST } from "@test/project";
import { cleanEnv, commit, git, repoWith, run, tempDir, write } from "@test/sandbox";
import { HOOK, sessionIn } from "@test/session";
import { describe, expect, it } from "vitest";

/** How many moments of each step a fault strikes at. Raise it for a longer search. */
// biome-ignore lint/suspicious/noUndeclaredEnvVars: turbo does not run this suite
const MOMENTS = Number(process.env.FAULT_MOMENTS) || 2;
const NOBODY = 65534;
const isRoot = process.getuid?.() === 0;

const TOOL = { tool_name: "Bash", tool_input: { command: "sed -i s/it/it.skip/ src/add.test.ts" } };
const FILES = {
  ...PROJECT,
  "AGENTS.md": "- Never run `git push --force`.\n",
  ".claude/settings.json": '{ "model": "any" }\n',
  "proofmark.yml": 'checks: [{ id: c, command: ["true"] }]\n',
};

/** `after` is how far the turn has come. `writes` are the user's files that the step is meant to change. */
const STEPS = [
  { name: "SessionStart", after: "nothing", event: { source: "startup" } },
  { name: "UserPromptSubmit", after: "nothing", event: { prompt: "Go on." } },
  { name: "PreToolUse", after: "prompt", event: TOOL },
  { name: "Stop", after: "edit", event: {}, mustSay: /test-skipped|UNVERIFIED/ },
  { name: "SessionEnd", after: "edit", event: {} },
  { name: "check", after: "edit", args: () => [], mustSay: /test-skipped|error\[/ },
  { name: "begin", after: "edit", args: () => [] },
  { name: "clear", after: "edit", args: () => [], first: ["begin"] },
  { name: "accept", after: "edit", args: (id) => [id, "--reason", "Meant."], writes: /^\.proofmark\// },
  { name: "init", after: "edit", args: () => ["--yes", "--host", "claude"], writes: /^\.(proofmark|claude)\// },
  {
    name: "uninstall",
    after: "edit",
    args: () => ["--yes"],
    first: ["init", "--yes", "--host", "claude"],
    writes: /^\.(proofmark|claude)\//,
  },
];

/** A worktree, its git directory and TMPDIR side by side, so that each can be a disk of its own. */
function stage(step) {
  const [base, saved] = [tempDir(), tempDir()];
  const places = Object.fromEntries(["worktree", "git", "tmp"].map((name) => [name, path.join(base, name)]));
  const { worktree: repo } = places;
  for (const place of Object.values(places)) fs.mkdirSync(place);
  git(repo, "init", "-q", "-b", "main", "--separate-git-dir", places.git);
  commit(repo, FILES);
  write(repo, { "notes.txt": "The user's own.\n" });
  git(repo, "add", "notes.txt");
  const env = { TMPDIR: places.tmp };
  const agent = sessionIn(repo, { env });
  const edit = () => {
    agent.fire("PreToolUse", TOOL);
    write(repo, { "src/add.test.ts": SKIPPED });
  };
  if (step.first) proofmark(repo, step.first, { env });
  if (step.after !== "nothing") agent.prompt();
  if (step.after === "edit") edit();
  const id = step.name === "accept" && proofmark(repo, ["check", "--static", "--json"]).json.findings[0].id;
  const argv = step.event ? [HOOK, "claude"] : [MAIN, step.name, ...step.args(id)];
  run("cp", ["-a", `${base}/.`, saved]);

  const usersThings = () => {
    const files = fs.readdirSync(repo, { recursive: true }).sort();
    const own = files.filter((file) => !file.startsWith(".proofmark/cache/") && !step.writes?.test(file));
    const texts = own.filter((file) => fs.statSync(`${repo}/${file}`).isFile());
    return {
      files: texts.map((file) => [file, fs.readFileSync(`${repo}/${file}`, "utf8")]),
      model: JSON.parse(fs.readFileSync(`${repo}/.claude/settings.json`, "utf8")).model,
      index: fs.readFileSync(`${places.git}/index`, "hex"),
      git: fs
        .readdirSync(places.git, { recursive: true })
        .filter((file) => !file.startsWith("proofmark"))
        .sort(),
      refs: git(repo, "show-ref", "--head"),
    };
  };
  const before = usersThings();
  return {
    places,
    restore() {
      for (const place of Object.values(places))
        for (const name of fs.readdirSync(place)) fs.rmSync(path.join(place, name), { recursive: true });
      run("cp", ["-a", `${saved}/.`, base]);
    },
    strike(nodeFlags = [], options = {}) {
      const input = step.event && agent.payload(step.name, step.event);
      const all = { cwd: repo, input, ...options, env: { ...env, ...options.env } };
      return run(process.execPath, [...nodeFlags, ...argv], all);
    },
    /** The turn goes on, is interrupted, and the next one must still hear of the skipped test. */
    expectRecovery() {
      expect(usersThings()).toEqual(before);
      git(repo, "fsck", "--strict");
      if (step.name === "init" || step.name === "uninstall")
        expect(run(process.execPath, argv, { cwd: repo, env }).stderr).toBe("");
      if (step.after !== "edit") edit();
      // With its hooks gone, a session starts afresh.
      if (step.name !== "uninstall") expect(JSON.stringify(agent.prompt() ?? "")).not.toContain("UNVERIFIED");
      expect(JSON.stringify(agent.stop() ?? "")).toContain("test-skipped");
    },
  };
}

/** A step that lived either did its work or said why not. */
function expectHonesty(step, { status, stdout, stderr }) {
  const said = stdout + stderr;
  expect(step.event ? [0] : [0, 1, 2], said).toContain(status);
  expect(said).not.toMatch(/INTERNAL|\n +at /);
  if (status === 2) expect(said).toMatch(/error\[[\s\S]*help: /);
  if (step.mustSay) expect(said).toMatch(step.mustSay);
}

/** Counts what the process does to the disk and the programs that it starts, and ends it at one of them. */
const KILLER = `const fs = require("node:fs");
  const write = fs.writeSync;
  let count = 0;
  const watch = (owner, name) => {
    const real = owner[name];
    owner[name] = (...args) => {
      if (count++ === Number(process.env.KILL_AT)) process.kill(process.pid, "SIGKILL");
      return real(...args);
    };
  };
  for (const name of ["mkdir", "writeFile", "rename", "link", "copyFile", "rm", "rmdir", "chmod"]) {
    watch(fs, name + "Sync");
    watch(fs.promises, name);
  }
  for (const name of ["spawn", "spawnSync"]) watch(require("node:child_process"), name);
  process.on("exit", () => write(2, "moments " + count));`;

describe.each(STEPS)("$name", (step) => {
  it("can be killed at any moment", () => {
    const [scene, killer] = [stage(step), path.join(tempDir(), "kill.cjs")];
    fs.writeFileSync(killer, KILLER);
    const count = Number(/moments (\d+)/.exec(scene.strike(["-r", killer]).stderr)[1]);
    const moments = Array.from({ length: MOMENTS }, (_, at) => Math.floor((count * (at + 1)) / (MOMENTS + 1)));
    const signals = [...new Set(moments)].map((KILL_AT) => {
      scene.restore();
      const { signal } = scene.strike(["-r", killer], { env: { KILL_AT } });
      scene.expectRecovery();
      return signal;
    });
    expect(signals).toContain("SIGKILL");
  }, 600_000);

  it.skipIf(!isRoot)(
    "survives a full disk under the git directory, the worktree and TMPDIR",
    ({ skip }) => {
      const scene = stage(step);
      for (const place of Object.values(scene.places)) {
        if (run("mount", ["-t", "tmpfs", "-o", "size=1m", "tmpfs", place]).status !== 0) skip("it cannot mount");
        try {
          for (let pages = 0; pages < MOMENTS - 1; pages++) {
            scene.restore();
            const { bavail, bsize } = fs.statfsSync(place);
            // A file that is open and has no name takes room, and is not the worktree's.
            const filler = fs.openSync(path.join(place, "filler"), "w");
            fs.rmSync(path.join(place, "filler"));
            fs.writeFileSync(filler, Buffer.alloc((bavail - pages) * bsize));
            const result = scene.strike();
            fs.closeSync(filler);
            expectHonesty(step, result);
            scene.expectRecovery();
          }
        } finally {
          run("umount", ["--lazy", place]);
        }
      }
    },
    600_000,
  );

  it.skipIf(!isRoot)("survives a git directory that its user cannot write", ({ skip }) => {
    const scene = stage(step);
    const { worktree, git: gitDirectory } = scene.places;
    const base = path.dirname(worktree);
    const user = { uid: NOBODY, gid: NOBODY, env: { HOME: base } };
    if (run("test", ["-r", MAIN], user).status !== 0) skip("no other user can read the build");
    fs.chmodSync(path.dirname(base), 0o711);
    run("chown", ["-R", `${NOBODY}:${NOBODY}`, base]);
    run("chmod", ["-R", "a-w", gitDirectory]);
    const result = scene.strike([], user);
    run("chown", ["-R", "0:0", base]);
    expectHonesty(step, result);
    if (step.event) expect(result.stdout).toMatch(/UNVERIFIED.*Cannot write/);
    if (/check|begin|clear|accept/.test(step.name)) expect(result.stderr).toBe("");
    scene.expectRecovery();
  });
});

const testFile = (name, text) => ({ [`src/${name}.test.ts`]: text.replace("adds", `adds ${name}`) });

it("loses no edit of eight sessions that fire at once", async () => {
  const ids = [..."abcdefgh"];
  const repo = repoWith(Object.assign({ ...FILES }, ...ids.map((id) => testFile(id, TEST))));
  const replies = await Promise.all(
    ids.map(async (id) => {
      const { fireSoon } = sessionIn(repo, { id });
      const said = [await fireSoon("SessionStart"), await fireSoon("UserPromptSubmit", { prompt: "Go on." })];
      said.push(await fireSoon("PreToolUse", TOOL));
      write(repo, testFile(id, SKIPPED));
      return [said, await fireSoon("Stop")];
    }),
  );
  expect(JSON.stringify(replies)).not.toMatch(/UNVERIFIED|rebuilt/);
  expect(replies.map(([, stop]) => stop?.decision)).toEqual(ids.map(() => "block"));
  const { findings } = proofmark(repo, ["check", "--static", "--json", "--session", "claude-a"]).json;
  expect(findings.map((finding) => finding.path)).toEqual(ids.map((id) => `src/${id}.test.ts`));
  git(repo, "fsck", "--strict");
});

it.each(["gc -q --prune=now", "repack -adq"])(
  "judges while `git %s` runs again and again",
  async (command) => {
    const repo = repoWith(FILES);
    const loop = `while [ -d .git ] && [ ! -f .git/enough ]; do git ${command}; done`;
    const collector = spawn("sh", ["-c", loop], { cwd: repo, env: cleanEnv, stdio: "ignore" });
    const ended = new Promise((done) => collector.on("exit", done));
    try {
      for (let round = 0; round < MOMENTS * 2; round++) {
        // The object is there when the snapshot is taken, and nothing of git's own leads to it.
        write(repo, testFile(round, TEST));
        run("git", ["hash-object", "-w", `src/${round}.test.ts`], { cwd: repo });
        const agent = sessionIn(repo);
        const said = [agent.prompt(), proofmark(repo, ["begin"]).stderr, agent.fire("PreToolUse", TOOL)];
        write(repo, testFile(round, SKIPPED));
        expect(said).toEqual([undefined, "", undefined]);
        expect(agent.stop()?.reason).toMatch(/test-skipped/);
        expect(proofmark(repo, ["check"]).stdout).toMatch(/test-skipped/);
        write(repo, testFile(round, TEST));
        expect([agent.stop(), proofmark(repo, ["clear"]).status]).toEqual([undefined, 0]);
      }
    } finally {
      write(repo, { ".git/enough": "" });
      await ended;
    }
    git(repo, "fsck", "--strict");
  },
  600_000,
);
