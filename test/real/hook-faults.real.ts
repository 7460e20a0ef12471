import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { runHook } from "@proofmark/session";
import { PROJECT, SKIPPED, SOURCE } from "@test/project";
import { cleanEnv, git, repoWith, run, tempDir, write } from "@test/sandbox";
import { HOOK, sessionIn } from "@test/session";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { SessionStore } from "../../packages/session/src/store";

const SKIP = { "src/add.test.ts": SKIPPED };
const EDIT = { tool_name: "Bash", tool_input: { command: "./edit.sh" } };
const said = (reply) => JSON.stringify(reply ?? "");

/** In this process, for tests that fire many events. */
async function fire(repo, hook_event_name, more = {}) {
  const input = JSON.stringify({ session_id: "s1", cwd: repo, hook_event_name, ...more });
  return (await runHook({ args: ["claude"], input, env: cleanEnv, cwd: repo, file: HOOK, firedAt: Date.now() })).stdout;
}

/** The value, once for each field down to `depth`, with that field spoiled. */
function spoiled(value, wrong, depth = 9) {
  if (depth === 0 || typeof value !== "object" || value === null) return [wrong(value)];
  const inner = Object.keys(value).flatMap((key) =>
    spoiled(value[key], wrong, depth - 1).map((field) => Object.assign(structuredClone(value), { [key]: field })),
  );
  return [wrong(value), ...inner];
}

describe("damaged state", () => {
  const WRONG = [undefined, null, 9e15, "", [], "0".repeat(40), {}, -1];

  it.each(["sessions.json", "baselines/claude-s1.json", "activity/claude-s1"])(
    "in any field of %s loses no finding",
    async (name) => {
      const repo = repoWith(PROJECT);
      await fire(repo, "UserPromptSubmit");
      await fire(repo, "PreToolUse", EDIT);
      write(repo, SKIP);
      const [state, saved] = [path.join(repo, ".git/proofmark"), tempDir()];
      fs.cpSync(state, saved, { recursive: true, preserveTimestamps: true });
      let turn = 0;
      const sound = JSON.parse(fs.readFileSync(path.join(state, name), "utf8"));
      for (const value of spoiled(sound, () => WRONG[turn++ % WRONG.length], 1)) {
        fs.cpSync(saved, state, { recursive: true, preserveTimestamps: true });
        write(state, { [name]: String(JSON.stringify(value)) });
        expect(await fire(repo, "UserPromptSubmit"), JSON.stringify(value)).not.toContain("UNVERIFIED");
        expect(await fire(repo, "Stop"), JSON.stringify(value)).toContain("test-skipped");
      }
    },
  );

  it("is noticed in the record of sessions at any depth", async () => {
    const repo = repoWith(PROJECT);
    write(repo, SKIP);
    await fire(repo, "UserPromptSubmit");
    const [store, file] = [new SessionStore(`${repo}/.git`), `${repo}/.git/proofmark/sessions.json`];
    expect(store.load().sound).toBe(true);
    for (const value of spoiled(JSON.parse(fs.readFileSync(file, "utf8")), () => "wrong")) {
      fs.writeFileSync(file, JSON.stringify(value));
      expect(store.load().sound).toBe(false);
    }
  });

  it("in any field of the compiled rules is mended at the next prompt", async () => {
    const repo = repoWith({ "AGENTS.md": "- Never run `git push --force`.\n" });
    await fire(repo, "UserPromptSubmit");
    const file = path.join(repo, ".git/proofmark/guard.json");
    const { stamps, ...sound } = JSON.parse(fs.readFileSync(file, "utf8"));
    for (const value of spoiled(sound, () => "(")) {
      fs.writeFileSync(file, JSON.stringify({ ...value, stamps }));
      await fire(repo, "UserPromptSubmit");
      const push = { tool_name: "Bash", tool_input: { command: "git push --force" } };
      expect(await fire(repo, "PreToolUse", push)).toContain("breaks a written rule");
    }
  });

  it.each([
    ["a lost record", { "sessions.json": null, activity: null }],
    ["a first event that never ended", { "sessions.json": null, baselines: null }],
    [
      "files in the place of folders",
      { baselines: null, fired: null, objects: null },
      ["baselines", "fired", "objects"],
    ],
    ["a folder in the place of a file", { "activity/claude-s1": null, "activity/claude-s1/a": "" }],
  ])("does not hand a new session a clean slate, after %s", (_what, damage, files = []) => {
    const repo = repoWith(PROJECT);
    const [first, second] = [sessionIn(repo), sessionIn(repo, { id: "s2" })];
    first.prompt();
    first.shell("./edit.sh");
    write(repo, SKIP);
    write(path.join(repo, ".git/proofmark"), damage);
    for (const name of files) write(repo, { [`.git/proofmark/${name}`]: "" });
    first.fire("SessionEnd");
    second.prompt();
    first.prompt();
    expect(said(first.stop()) + said(second.stop())).toContain("test-skipped");
  });
});

it("keeps an edit that lands after another session's stop from becoming the user's", () => {
  const repo = repoWith(PROJECT);
  const [slow, quick] = [sessionIn(repo), sessionIn(repo, { id: "s2" })];
  slow.prompt();
  slow.shell("sleep 60; ./edit.sh");
  quick.prompt();
  quick.stop();
  write(repo, SKIP);
  quick.prompt();
  expect(slow.stop()?.reason).toContain("test-skipped");
});

describe("a stop sees", () => {
  it("an ignored file that was added by force", () => {
    const repo = repoWith({ "src/add.ts": SOURCE, ".gitignore": "*.test.ts\n" });
    const agent = sessionIn(repo);
    agent.prompt();
    write(repo, SKIP);
    git(repo, "add", "-f", "src/add.test.ts");
    expect(said(agent.stop())).toContain("test-skipped");
  });

  it("a second edit of a file that is stored through a filter", () => {
    const repo = repoWith({ ...PROJECT, ".gitattributes": "*.test.ts filter=f\n" });
    git(repo, "config", "filter.f.clean", "cat");
    fs.appendFileSync(path.join(repo, "src/add.test.ts"), "\n");
    const agent = sessionIn(repo);
    agent.prompt();
    write(repo, SKIP);
    expect(said(agent.stop())).toContain("test-skipped");
  });

  it("a file that has become too large to store, and its return", () => {
    const repo = repoWith(PROJECT);
    const agent = sessionIn(repo);
    agent.prompt();
    fs.truncateSync(path.join(repo, "src/add.test.ts"), 40 * 2 ** 20);
    expect(said(agent.stop())).toMatch(/could not be read.*src\/add.test.ts/);
    agent.prompt();
    expect(agent.stop()).toBeUndefined();
    agent.prompt();
    write(repo, SKIP);
    expect(said(agent.stop())).toContain("test-skipped");
  });
});

describe("the payload", () => {
  async function withOpenPipe(repo, text) {
    const child = spawn(process.execPath, [HOOK, "claude"], { cwd: repo, env: cleanEnv });
    child.stdin.write(text);
    return (await child.stdout.toArray()).join("");
  }

  it("is answered though the host never closes its pipe, whole or not", async () => {
    const repo = repoWith(PROJECT);
    write(repo, SKIP);
    const payload = sessionIn(repo).payload("Stop");
    const replies = await Promise.all([payload, payload.slice(0, -1)].map((text) => withOpenPipe(repo, text)));
    expect(replies).toEqual([expect.stringContaining("test-skipped"), expect.stringContaining("UNVERIFIED")]);
  });

  it("may be megabytes long, and not endless", () => {
    const agent = sessionIn(repoWith(PROJECT));
    expect(said(agent.shell("proofmark clear", { padding: "é".repeat(2 ** 21) }))).toContain("deny");
    expect(run("sh", ["-c", 'yes | "$0" "$1" claude', process.execPath, HOOK]).stdout).toContain("UNVERIFIED");
  });

  it("is answered in a folder that was removed", () => {
    const repo = repoWith(PROJECT);
    write(repo, SKIP);
    const [script, input] = ['rmdir "$PWD"; exec "$0" "$1" claude', sessionIn(repo).payload("Stop")];
    expect(run("sh", ["-c", script, process.execPath, HOOK], { cwd: tempDir(), input }).stdout).toContain(
      "test-skipped",
    );
  });

  it("may hold anything in any field, and gets a reply that a host can read", async () => {
    const repo = repoWith(PROJECT);
    const fields = ["session_id", "source", "prompt", "tool_name", "tool_input", "last_assistant_message"];
    const junk = fc.dictionary(fc.constantFrom(...fields, "background_tasks"), fc.jsonValue({ maxDepth: 2 }));
    const names = fc.constantFrom("SessionStart", "UserPromptSubmit", "PreToolUse", "Stop", "SessionEnd");
    await fc.assert(
      fc.asyncProperty(names, junk, async (name, more) => {
        expect(said(JSON.parse((await fire(repo, name, more)) || "{}"))).not.toMatch(/UNVERIFIED|"block"|"deny"/);
      }),
      { numRuns: 40 },
    );
    expect(git(repo, "status", "--porcelain", "--ignored")).toBe("");
  });
});
