import fs from "node:fs";
import path from "node:path";
import { planInit } from "@proofmark/setup";
import { proofmark } from "@test/cli";
import { PROJECT, SKIPPED } from "@test/project";
import { commit, git, repoWith, run, tempDir, write } from "@test/sandbox";
import { ROOT, read } from "@test/workspace";
import { describe, expect, it } from "vitest";

/** With git and Node alone, so that no agent host of this machine is found. */
const PATH = tempDir();
for (const name of ["git", "sh"])
  fs.symlinkSync(run("sh", ["-c", `command -v ${name}`]).stdout.trim(), path.join(PATH, name));
fs.symlinkSync(process.execPath, path.join(PATH, "node"));

const cli = (cwd, line, options = {}) => proofmark(cwd, line.split(" "), { ...options, env: { PATH, ...options.env } });
const textOf = (repo, file) => fs.readFileSync(path.join(repo, file), "utf8");
function contents(folder) {
  const names = fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => !/^\.git\/(index|objects|logs)/.test(name));
  return Object.fromEntries(
    names.map((name) => [name, fs.statSync(path.join(folder, name)).isFile() && textOf(folder, name)]),
  );
}
function fire(repo, file, event, options = {}) {
  const { command } = JSON.parse(fs.readFileSync(path.resolve(repo, file), "utf8")).hooks[event][0].hooks[0];
  const input = JSON.stringify({ hook_event_name: event, session_id: repo, cwd: repo });
  const { status, stdout } = run("sh", ["-c", command], {
    cwd: path.join(repo, "src"),
    input,
    ...options,
    env: { PATH, ...options.env },
  });
  return { status, reply: stdout && JSON.parse(stdout) };
}
const ALL = "--host claude,codex,gemini,cursor,copilot";
const THEIRS = {
  ".gemini/settings.json": '{\r\n\t// mine\r\n\t"theme": "x",\r\n}',
  ".claude/settings.json": '{ "hooks": {} }',
};

describe("init", () => {
  it("finds the hosts, shows its plan, and changes nothing until it is told to", () => {
    const repo = repoWith({
      "CLAUDE.md": "",
      ".cursor/rules/a.mdc": "",
      "package.json": '{"scripts":{"test":"jest"}}',
    });
    const before = contents(repo);
    expect(cli(repo, "init --dry-run").stdout.replace(repo, "REPO")).toMatchInlineSnapshot(`
      "In REPO:
        create proofmark.yml                      the checks \`npm test\`
        create .claude/settings.json              hooks for Claude Code
        create .claude/skills/proofmark/SKILL.md  teaches the agent the loop
        create .proofmark/proofmark-hook.cjs      starts the hook, where it is installed
        create .git/proofmark/hook-path           where the hook is on this machine
        create .proofmark/installed.json          what was added, for \`proofmark uninstall\`
      Run \`proofmark check\` once: a required check that fails already would end every turn as NOT DONE.
      \`proofmark rules import\` drafts rules from this project's agent guides.
      Cursor was found. Its hooks are experimental; \`--host cursor\` adds them.
      Nothing was changed.
      "
    `);
    expect(cli(repo, "init")).toMatchObject({ status: 2, stderr: expect.stringContaining("--yes") });
    expect(cli(repo, "init", { input: "n\n" }).stdout).toContain("Nothing was changed.");
    expect(contents(repo)).toEqual(before);
    expect(cli(repo, "init", { input: "y\n" }).stdout).toContain("Done.");
  });

  it("is idempotent, commits no path of this machine, and is undone to the byte", () => {
    const repo = repoWith({ ...PROJECT, ...THEIRS, ".github/workflows/ci.yml": "" });
    const before = contents(repo);
    expect(cli(repo, `init --yes --git-hook ${ALL}`).status).toBe(0);
    const after = contents(repo);
    expect(
      Object.keys(after).filter((name) => String(after[name]).includes(ROOT) || String(after[name]).includes(repo)),
    ).toEqual([".git/proofmark/hook-path"]);
    expect(cli(repo, `init --yes --git-hook --json ${ALL}`).json.changes).toEqual([]);
    expect(cli(repo, "check --json").json.verdict).toBe("pass");
    fire(repo, ".claude/settings.json", "SessionStart");
    expect(cli(repo, "uninstall --yes").status).toBe(0);
    expect(contents(repo)).toEqual(before);
    expect(cli(repo, "uninstall --yes").stdout).toBe("Nothing to change.\n");
  });

  it.each([
    [{ ".gemini/settings.json": "{" }, ".gemini/settings.json:1"],
    [{ ".gemini/settings.json": Buffer.from("\ufeff{}", "utf16le") }, "not saved as UTF-8"],
    [{ "proofmark.yml": "cheks: []" }, "proofmark.yml:1"],
    [{ ".agents": "a file, where a folder must go" }, ".agents"],
  ])("changes nothing at all beside bad file %#", (files, cause) => {
    const repo = repoWith(files);
    const before = contents(repo);
    const { status, json } = cli(repo, `init --yes --json ${ALL}`);
    expect([status, json.error.message]).toEqual([2, expect.stringContaining(cause)]);
    expect(json.error.code).not.toBe("INTERNAL");
    expect(contents(repo)).toEqual(before);
  });

  it.each([
    [
      { "package.json": '{"scripts":{"test":"vitest","lint":"eslint --fix","typecheck":"tsc"}}', "pnpm-lock.yaml": "" },
      ["[pnpm, run, typecheck]", "[pnpm, test, --reporter=default,"],
    ],
    [
      {
        "package.json": '{"scripts":{"test":"node --test"},"devDependencies":{"typescript":"5"}}',
        "tsconfig.json": "{}",
      },
      ["[npx, tsc, --noEmit]", '[npm, test, "--", --test-reporter'],
    ],
    [
      { "package.json": '{"scripts":{"test":"echo \\"Error: no test specified\\""}}', Makefile: "test:\n\ttrue" },
      ["[make, test]"],
    ],
    [
      { "pyproject.toml": "[tool.ruff]\n[tool.pytest]", "uv.lock": "", "go.mod": "" },
      ["[uv, run, ruff,", "[uv, run, pytest,", "[go, vet,", "[go, test, ./...]"],
    ],
  ])("finds the checks of project %#, in a policy that is valid", async (files, starts) => {
    const repo = repoWith(files);
    const [{ content }] = (await planInit({ repo, hosts: [] })).changes;
    expect(
      [...content.matchAll(/^ +command: (.*)/gm)].map(([, command], at) => command.slice(0, starts[at]?.length)),
    ).toEqual(starts);
    write(repo, { "proofmark.yml": content });
    expect(cli(repo, "rules lint").status).toBe(0);
  });
});

it("uninstall keeps what the user has added or edited since", () => {
  const repo = repoWith(PROJECT);
  cli(repo, "init --yes --host claude");
  const settings = JSON.parse(textOf(repo, ".claude/settings.json"));
  settings.hooks.Stop.push({ hooks: [{ type: "command", command: "say done" }] });
  write(repo, {
    ".claude/settings.json": JSON.stringify(settings),
    "proofmark.yml": "mode: report",
    ".proofmark/accepted/a.yml": "",
  });
  expect(cli(repo, "uninstall --yes").stdout).toContain("proofmark.yml was edited");
  expect(git(repo, "ls-files", "--others").split("\n")).toEqual([
    ".claude/settings.json",
    ".proofmark/accepted/a.yml",
    "proofmark.yml",
  ]);
  expect(JSON.parse(textOf(repo, ".claude/settings.json"))).toEqual({ hooks: { Stop: [settings.hooks.Stop[1]] } });
});

describe("the installed command", () => {
  const SETTINGS = ".claude/settings.json";
  function installed() {
    const repo = repoWith(PROJECT);
    cli(repo, "init --yes --host claude");
    commit(repo);
    return repo;
  }
  function blocksASkip(repo, file = SETTINGS, options = {}) {
    expect(fire(repo, file, "UserPromptSubmit", options)).toEqual({ status: 0, reply: "" });
    write(repo, { "src/add.test.ts": SKIPPED });
    expect(fire(repo, file, "Stop", options).reply.decision).toBe("block");
  }

  it("works from a subfolder, and in a linked worktree", () => {
    const [repo, linked] = [installed(), path.join(tempDir(), "linked")];
    git(repo, "worktree", "add", "-q", linked);
    blocksASkip(repo);
    blocksASkip(linked);
  });

  it("stops no teammate who lacks Proofmark or Node, and works once they have it", () => {
    const clone = path.join(tempDir(), "clone");
    git(installed(), "clone", "-q", ".", clone);
    expect(fire(clone, SETTINGS, "SessionStart").reply.systemMessage).toContain("not installed");
    expect(fire(clone, SETTINGS, "Stop")).toEqual({ status: 0, reply: "" });
    const bin = tempDir();
    fs.symlinkSync(path.join(PATH, "sh"), path.join(bin, "sh"));
    expect(fire(clone, SETTINGS, "Stop", { env: { PATH: bin } })).toEqual({ status: 0, reply: "" });
    fs.symlinkSync(path.join(ROOT, "apps/cli/dist/hook.cjs"), path.join(bin, "proofmark-hook"));
    blocksASkip(clone, SETTINGS, { env: { PATH: `${PATH}:${bin}` } });
  });

  it("works in any repository in user scope, which is undone too", () => {
    const [env, repo] = [{ HOME: tempDir() }, repoWith(PROJECT)];
    expect(cli(env.HOME, "init --yes --scope user --host claude", { env }).status).toBe(0);
    blocksASkip(repo, path.join(env.HOME, SETTINGS), { env });
    cli(env.HOME, "uninstall --yes --scope user", { env });
    expect(contents(env.HOME)).toEqual({});
  });

  it.each([
    [{ [SETTINGS]: "{}" }, "was removed or edited"],
    [{ ".claude/settings.local.json": '{"disableAllHooks": true}' }, "all hooks are switched off"],
    [{ ".proofmark/proofmark-hook.cjs": "process.exit(0)" }, "is not the one that"],
  ])("is part of the policy: %j", (edits, message) => {
    const repo = installed();
    write(repo, edits);
    expect(cli(repo, "check --json").json.findings).toMatchObject([
      { kind: "policy-changed", severity: "blocking", message: expect.stringContaining(message) },
    ]);
  });
});

it.each([
  [undefined, ".git/hooks/pre-commit"],
  [".husky/_", ".husky/pre-commit"],
])(
  "the pre-commit entry, with core.hooksPath=%s, stops a skip and keeps the script that was there",
  (hooksPath, script) => {
    const repo = repoWith(PROJECT);
    const files = {
      [script]: "#!/bin/sh\nexec echo theirs\n",
      ...(hooksPath && { ".husky/_/pre-commit": "#!/bin/sh\nsh -e .husky/pre-commit\n" }),
    };
    write(repo, files);
    for (const file of Object.keys(files)) fs.chmodSync(path.join(repo, file), 0o755);
    if (hooksPath) git(repo, "config", "core.hooksPath", hooksPath);
    cli(repo, "init --yes --git-hook");
    expect(run("git", ["commit", "--allow-empty", "-m", "fine"], { cwd: repo })).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("theirs"),
    });
    write(repo, { "src/add.test.ts": SKIPPED });
    expect(run("git", ["commit", "-am", "skip"], { cwd: repo })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("test-skipped"),
    });
    cli(repo, "uninstall --yes");
    expect(textOf(repo, script)).toBe(files[script]);
  },
);

describe("doctor", () => {
  function faults(repo, env = {}) {
    const { status, json } = cli(repo, "doctor --json", { env });
    const found = json.results.filter((result) => result.status !== "ok");
    expect(found.filter(({ fix }) => !fix)).toEqual([]);
    expect(status).toBe(Number(found.some((result) => result.status === "problem")));
    return found.map((result) => `${result.status} ${result.subject} ${result.topic}`);
  }
  function healthy() {
    const repo = repoWith({
      ...PROJECT,
      "proofmark.yml": "checks: [{ id: t, command: [node], required: true }]",
      CODEOWNERS: "* @team\n",
    });
    cli(repo, "init --yes --host claude");
    fire(repo, ".claude/settings.json", "SessionStart");
    return repo;
  }

  it("finds nothing once the hook has fired, and says so before it is installed", () => {
    expect(faults(healthy())).toEqual([]);
    expect(faults(repoWith(PROJECT))).toEqual([
      "problem hooks installed",
      "warning checks found",
      "warning owners covered",
    ]);
  });

  it.each([
    [{ ".git/proofmark/hook-path": "/gone" }, ["problem claude starts"]],
    [{ ".git/proofmark/fired": null }, ["warning claude trusted", "warning claude fired"]],
    [{ ".claude/settings.local.json": '{"disableAllHooks": true}' }, ["problem claude installed"]],
    [{ "proofmark.yml": "mode: strict" }, ["problem policy valid"]],
    [{ "proofmark.yml": "checks: [{ id: t, command: [gone], required: true }]" }, ["problem checks found"]],
    [{ CODEOWNERS: "* @team\n/.proofmark/\n" }, ["warning owners covered"]],
    [{ CODEOWNERS: "/* @team\n/.proofmark/* @team\n" }, ["warning owners covered"]],
    [{ "GEMINI.md": "" }, ["warning gemini installed"]],
  ])("finds %j", (edits, expected) => {
    const repo = healthy();
    write(repo, edits);
    expect(faults(repo)).toEqual(expected);
  });

  it("finds hooks that Codex and Gemini do not trust", () => {
    const repo = healthy();
    cli(repo, "init --yes --host codex --host gemini");
    expect(faults(repo).filter((fault) => fault.startsWith("problem"))).toEqual([
      "problem codex trusted",
      "problem gemini trusted",
    ]);
  });
});

it("the plugin has the skill that `init` writes, and the same events", async () => {
  const { changes } = await planInit({ repo: repoWith({}), hosts: ["claude"] });
  const written = (name) => changes.find((change) => change.path.endsWith(name)).content;
  await expect(written("SKILL.md")).toMatchFileSnapshot("../skills/proofmark/SKILL.md");
  const timeouts = (text) =>
    Object.entries(JSON.parse(text).hooks).map(([event, [group]]) => [event, group.hooks[0].timeout]);
  expect(timeouts(read("apps/cli/hooks/hooks.json"))).toEqual(timeouts(written("settings.json")));
});
