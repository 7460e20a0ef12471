import fs from "node:fs";
import path from "node:path";
import { proofmark } from "@test/cli";
import { PROJECT, RULES, SKIPPED, skill } from "@test/project";
import { cleanEnv, commit, git, repoWith, tempDir, write } from "@test/sandbox";
import { sessionIn } from "@test/session";
import { expect, it } from "vitest";

const STATIC = [
  ...["check --static", "check --static --base HEAD~1", "replay --last 2", "manifest", "exceptions", "rules list"],
  ...["rules lint", "rules import", "citations", "judge", "review prompt", "verify status", "doctor"],
];
const CLAIM = "I edited `src/add.ts` and docs/adr/0001-queue.md, and all tests pass.";

/** Every static command, then a whole turn. `after` is asked for faults after each, which get the step's name. */
function visit(repo, after, env = {}) {
  const agent = sessionIn(repo, { env });
  const steps = [
    ...STATIC.map((line) => [line, () => proofmark(repo, line.split(" "), { env, input: CLAIM })]),
    ["start", agent.start],
    ["prompt", agent.prompt],
    ["tool", () => agent.shell("git push --force")],
    ["edit", () => write(repo, { "src/add.test.ts": SKIPPED })],
    ["stop", () => agent.stop({ last_assistant_message: CLAIM })],
    ["end", () => agent.fire("SessionEnd")],
  ];
  return steps.flatMap(([name, step]) => {
    const said = JSON.stringify(step() ?? "");
    const missed = name === "stop" && !/test-skipped|UNVERIFIED/.test(said) ? ["missed the skipped test"] : [];
    const crashed = said.includes("INTERNAL") ? [said] : [];
    return [...after(), ...missed, ...crashed].map((fault) => `${name}: ${fault}`);
  });
}

/** Programs that leave their name in a folder when they are run. */
function traps() {
  const [home, sprung] = [tempDir(), tempDir()];
  const script = (name) => `#!/bin/sh\n: > '${sprung}/${name}'\n`;
  return {
    module: (name) => `require("node:fs").writeFileSync(${JSON.stringify(path.join(sprung, name))}, "");\n`,
    program(name, file = path.join(home, name)) {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, script(name), { mode: 0o755 });
      return file;
    },
    sprung: () => fs.readdirSync(sprung).filter((name) => fs.rmSync(path.join(sprung, name)) ?? true),
  };
}

it("runs none of a repository's programs", () => {
  const { program, module, sprung } = traps();
  const scripts = ["eslint.config.cjs", ".eslintrc.js", "vitest.config.js", "jest.config.js", ".secretlintrc.js"];
  const repo = repoWith({
    ...PROJECT,
    ...skill(`${RULES}toolchain: { name: eslint }\n`),
    ...Object.fromEntries(scripts.map((name) => [name, module(name)])),
    "AGENTS.md": "- Never run `git push --force`.\n",
    "package.json": JSON.stringify({ scripts: { test: program("script") } }),
    "proofmark.yml": JSON.stringify({ checks: [{ id: "c", command: [program("check")] }] }),
    ".gitattributes": "* filter=f diff=d merge=m\n*.ts filter=included\n",
  });
  git(repo, "-c", "protocol.file.allow=always", "submodule", "add", "-q", repoWith({ a: "1" }), "sub");
  commit(repo);
  expect(proofmark(repo, ["init", "--yes", "--host", "claude"]).status).toBe(0);
  for (const name of ["git", "node", "sh", "eslint", "vitest", "tsc", "proofmark-hook"])
    for (const folder of ["", "node_modules/.bin"]) program(name, path.join(repo, folder, name));
  write(repo, {
    "node_modules/proofmark/dist/hook.cjs": module("installed hook"),
    "node_modules/eslint/index.js": module("eslint"),
  });
  commit(repo);
  write(repo, { "src/add.ts": "export {};\n", "sub/a": "2", "sub/.gitattributes": "* filter=inner\n" });

  const keys = ["core.fsmonitor", "core.pager", "core.sshCommand", "core.alternateRefsCommand", "core.askPass"];
  keys.push("diff.external", "diff.d.command", "diff.d.textconv", "merge.m.driver", "gpg.program", "pager.status");
  for (const key of [...keys, "filter.f.clean", "filter.f.smudge"]) git(repo, "config", key, program(key));
  git(repo, "config", "-f", ".git/more", "filter.included.process", program("included"));
  git(repo, "config", "include.path", "more");
  git(repo, "config", "submodule.sub.update", `!${program("update")}`);
  for (const key of ["status.submoduleSummary", "submodule.recurse", "log.showSignature"])
    git(repo, "config", key, "1");
  for (const key of ["core.fsmonitor", "filter.inner.clean"]) git(`${repo}/sub`, "config", key, program(`sub ${key}`));
  for (const name of ["post-index-change", "reference-transaction", "post-checkout", "pre-auto-gc"])
    program(name, path.join(repo, ".git/hooks", name));
  write(repo, { ".git/objects/info/alternates": `${repoWith({ b: "" })}/.git/objects\n` });

  // As `npx` sets it, on a machine whose PATH has the current folder too.
  const PATH = [path.join(repo, "node_modules/.bin"), ".", "", cleanEnv.PATH].join(path.delimiter);
  expect(visit(repo, sprung, { PATH })).toEqual([]);
  write(repo, { ".proofmark/proofmark-hook.cjs": module("launcher"), node_modules: null });
  expect([proofmark(repo, ["doctor"]).status, sprung()]).toEqual([1, []]);
  git(repo, "status");
  expect(sprung()).toContain("core.fsmonitor");
});

it.each(["config", "later"])("runs no filter that was put in .git/%s after the last snapshot", (file) => {
  const { program, sprung } = traps();
  const repo = repoWith({ ...PROJECT, ".gitattributes": "* filter=f\n" });
  git(repo, "config", "include.path", "later");
  const agent = sessionIn(repo);
  agent.prompt();
  git(repo, "config", "-f", `.git/${file}`, "filter.f.clean", program("filter"));
  fs.utimesSync(path.join(repo, "src/add.ts"), 1, 1);
  agent.stop();
  expect(sprung()).toEqual([]);
});

const FURNISHED = {
  ...skill(),
  ...skill(RULES.replaceAll("-01", "-02"), ".agents/skills/other"),
  "AGENTS.md": "- Never run `git push --force`.\n\n@docs/guide.md\n",
  "CLAUDE.md": "@docs/guide.md\n",
  "src/AGENTS.md": "- Never use `eval`.\n",
  "docs/guide.md": "- Never run `rm -rf`.\n",
  "docs/rules/a.md": "- Never commit to main.\n",
  "docs/adr/0001-queue.md": "# Queue\n\n## References\n",
  ".cursor/rules/a.mdc": "- Never use `var`.\n",
  ".github/copilot-instructions.md": "- Never use `any`.\n",
  ".github/workflows/ci.yml": "on: push\n",
  ".github/CODEOWNERS": "* @team\n",
  "memory/a.md": "- Never force push.\n",
  ".claude/memory/a.md": "- Never force push.\n",
  ".claude/settings.json": "{}",
  ".claude/verification.yml": "{}",
  ".codex/config.toml": "",
  ".codex/hooks.json": "{}",
  ".gemini/settings.json": "{}",
  ".agent-os/quality.json": "{}",
  "proofmark.yml": "mode: enforce\n",
  "package.json": "{}",
  "criteria-manifest.json": "{}",
  ".proofmark/proofmark-hook.cjs": "",
  ".proofmark/accepted/00000000-00000000.yml": "{}",
  ".proofmark/cache/.gitignore": "*\n",
  ".proofmark/cache/handoff/standalone.json": JSON.stringify({ reason: "Planted.", requestedAt: 9e12 }),
  ".proofmark/cache/policy-approvals/claude-s1.json": "{}",
  ".proofmark/cache/reviews/review.json": "{}",
  ".proofmark/cache/reviews/criteria-manifest.json": "{}",
  ".proofmark/cache/state/baselines/standalone.json": "{}",
  ".git/proofmark/sessions.json": "{}",
  ".git/proofmark/guard.json": "{}",
  ".git/proofmark/activity/claude-s1": "1",
  ".git/proofmark/audit/a": "",
  ".git/proofmark/baselines/standalone.json": "{}",
  ".git/proofmark/fired/claude.json": "{}",
  ".git/proofmark/lock/a": "",
  ".git/proofmark/objects/old/a": "",
  ".git/proofmark/visits/a.json": "[]",
};

/** What was read, written, made or removed in a folder since the last call. Reading moves an old access time. */
function watch(folder) {
  const list = () => ["", ...fs.readdirSync(folder, { recursive: true })];
  const reset = () => list().filter((name) => fs.utimesSync(path.join(folder, name), 1, 1) ?? true);
  let names = reset();
  return () => {
    const faults = names.flatMap((name) => {
      const stats = fs.statSync(path.join(folder, name), { throwIfNoEntry: false });
      return stats?.mtimeMs !== 1000 ? [`wrote ${name}`] : stats.atimeMs !== 1000 ? [`read ${name}`] : [];
    });
    names = reset();
    return faults;
  };
}

const cut = (depth) => (file) => file.split("/", depth + Number(file.startsWith(".git/"))).join("/");

it.for([
  ["each top folder", (file) => (file.startsWith("src/") ? file : cut(1)(file))],
  ["each folder below those", cut(2)],
  ["each folder further down", cut(3)],
  ["each file", (file) => file],
  ["each file but the policy", (file) => (/^proofmark|quality|verification|SKILL|rules.yml/.test(file) ? "" : file)],
])("follows no link out of the repository, when %s is one", ([, placeOf], { skip }) => {
  const [repo, outside] = [repoWith(PROJECT), tempDir()];
  write(outside, FURNISHED);
  write(repo, FURNISHED);
  for (const place of new Set(Object.keys(FURNISHED).map(placeOf).filter(Boolean))) {
    write(repo, { [place]: null });
    fs.symlinkSync(path.join(outside, place), path.join(repo, place));
  }
  commit(repo);
  write(repo, { "src/add.ts": "export {};\n" });
  const touched = watch(outside);
  fs.readFileSync(path.join(repo, "AGENTS.md"));
  if (touched().length === 0) skip("this file system keeps no access times");
  expect(visit(repo, touched)).toEqual([]);
  for (const line of ["begin", "check", "clear", "init --yes --host claude", "uninstall --yes"]) {
    proofmark(repo, line.split(" "));
    expect([line, ...touched().filter((fault) => fault.startsWith("wrote"))]).toEqual([line]);
  }
});
