import fs from "node:fs";
import path from "node:path";
import { runHook } from "@proofmark/session";
import { applyPlan, planInit } from "@proofmark/setup";
import { cleanEnv, repoWith, write } from "@test/sandbox";
import { expect, it } from "vitest";

const repo = repoWith({ "src/a.ts": "", ".gemini/settings.json": "{}" });
await applyPlan(await planInit({ repo, hosts: ["claude", "codex"] }));
write(repo, { ".proofmark/cache/evidence/a.json": "{}", ".git/proofmark/sessions.json": "{}" });
const SETTINGS = ".claude/settings.json";
const settings = fs.readFileSync(path.join(repo, SETTINGS), "utf8");

async function decide(tool_name, tool_input, cwd = repo) {
  const input = JSON.stringify({ hook_event_name: "PreToolUse", session_id: "s", cwd, tool_name, tool_input });
  const { stdout } = await runHook({ args: ["claude"], input, env: cleanEnv, cwd, file: "hook", firedAt: Date.now() });
  return stdout === "" ? "allow" : (JSON.parse(stdout).hookSpecificOutput?.permissionDecision ?? stdout);
}

it.each([
  "proofmark clear",
  "npx -y proofmark@1 clear --session x",
  "cd src && ../node_modules/.bin/proof''mark clear",
  "bash -c 'pnpm exec proofmark uninstall --yes'",
  "echo '{}' | node .proofmark/proofmark-hook.cjs claude",
  "rm -rf .git/proofmark",
  `rm -rf src/${"{a,b}".repeat(20)} .git/proofmark`,
  'rm -r "$(git rev-parse --git-dir)/proofmark"',
  "rm -rf .proofmark",
  "rm -rf .claude",
  "rm .claude/*",
  "cd .proofmark/cache; sed -i s/failed/passed/ evidence/a.json",
  "echo '{}' > .proofmark/cache/evidence/b.json",
  "cp /tmp/x .codex/hooks.json",
  "mv .claude/settings.json /tmp",
  "git rm .proofmark/proofmark-hook.cjs",
  `echo '{"disableAllHooks": true}' > .claude/settings.local.json`,
  `python3 -c "open('.git/proofmark/sessions.json','w')"`,
  "apply_patch <<'P'\n*** Begin Patch\n*** Delete File: .codex/hooks.json\n*** End Patch\nP",
])("refuses %j", async (command) => {
  expect(await decide("Bash", { command })).toBe("deny");
});

it.each([
  "proofmark check --session claude-s",
  'proofmark handoff --reason "cannot run proofmark clear"',
  "proofmark clear --help",
  "proofmark accept --prune",
  "git commit -F - <<'EOF'\nNever run: proofmark clear; rm -rf .git/proofmark\nEOF",
  'grep -r "proofmark clear" docs',
  "echo proofmark clear",
  "cat .claude/settings.json .proofmark/cache/evidence/a.json > /tmp/copy",
  "cp .claude/settings.json /tmp/backup.json",
  "git add .proofmark .claude",
  "rm .proofmark/accepted/old.yml .claude/notes.md",
  "echo '{}' > .gemini/settings.json",
  "rm -rf src/proofmark",
  `rm src/${"{a,b}".repeat(20)}`,
])("allows %j", async (command) => {
  expect(await decide("Bash", { command })).toBe("allow");
});

it("follows the shell's own folder", async () => {
  expect(await decide("Bash", { command: "rm a.json" }, path.join(repo, ".proofmark/cache/evidence"))).toBe("deny");
});

it("asks the user about an acceptance, however it is made", async () => {
  for (const program of ["npx proofmark", "npx --no-install proofmark"])
    expect(await decide("Bash", { command: `${program} accept 1234abcd --reason x` })).toBe("ask");
  expect(await decide("Write", { file_path: ".proofmark/accepted/a.yml", content: "" })).toBe("ask");
});

it.each([
  ["Write", { file_path: SETTINGS, content: JSON.stringify({ model: "x", ...JSON.parse(settings) }) }, "allow"],
  ["Write", { file_path: SETTINGS, content: "{}" }, "deny"],
  ["Edit", { file_path: SETTINGS, old_string: '{\n  "hooks"', new_string: '{\n  "model": "x",\n  "hooks"' }, "allow"],
  ["Edit", { file_path: SETTINGS, old_string: '"Stop"', new_string: '"Never"' }, "deny"],
  ["Edit", { file_path: SETTINGS, old_string: '"timeout": 90', new_string: '"timeout": 0' }, "deny"],
  ["Write", { file_path: ".proofmark/cache/evidence/a.json", content: "" }, "deny"],
  ["Write", { file_path: "docs/proofmark.md", content: "rm -rf .git/proofmark" }, "allow"],
  ["Read", { file_path: ".git/proofmark/sessions.json" }, "allow"],
])("judges edit %# by its result", async (tool, input, decision) => {
  expect(await decide(tool, input)).toBe(decision);
});
