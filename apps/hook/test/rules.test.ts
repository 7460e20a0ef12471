import fs from "node:fs";
import path from "node:path";
import { proofmark } from "@test/cli";
import { PROJECT, SOURCE } from "@test/project";
import { git, repoWith, run, tempDir, write } from "@test/sandbox";
import { HOOK, sessionIn } from "@test/session";
import { describe, expect, it } from "vitest";

const TOKEN = ["ghp", "Zt4Kq8Wm2Xc7Vb1Nd5Hs9Lf3Jg6Ry0PeUa8i"].join("_");
const GUIDE = "1. Never push to main.\n2. Never commit secrets.\n3. Never force-push unless the user asks.\n";

function turn(files = {}) {
  const repo = repoWith({ ...PROJECT, "CLAUDE.md": GUIDE, ".gitignore": ".env\n", ...files });
  const agent = sessionIn(repo);
  agent.prompt();
  return { repo, agent };
}
const decision = (reply) => reply?.hookSpecificOutput?.permissionDecision;

describe("before a tool", () => {
  it("a command is judged on the branch and in the folder where it would run, aliases included", () => {
    const { repo, agent } = turn();
    git(repo, "config", "alias.up", "push");
    expect(
      agent.shell("git up", { cwd: path.join(repo, "src") }).hookSpecificOutput.permissionDecisionReason,
    ).toContain('"git up" breaks Rule #1 (CLAUDE.md:1)');
    expect(agent.shell(`git -C ${repoWith({ a: "" })} push origin main`)).toBeUndefined();
    git(repo, "checkout", "-qb", "topic");
    expect(agent.shell("git push")).toBeUndefined();
  });

  it("a secret is refused in a tracked file and not repeated, and allowed in an ignored one", () => {
    const { repo, agent } = turn();
    const writing = (name) =>
      agent.fire("PreToolUse", {
        tool_name: "Write",
        tool_input: { file_path: path.join(repo, name), content: `T=${TOKEN}` },
      });
    expect([decision(writing("a.sh")), writing(".env")]).toEqual(["deny", undefined]);
    expect(JSON.stringify(writing("a.sh"))).not.toContain(TOKEN);
  });

  it("a file that may not be read is refused to the shell and to the host's own tools", () => {
    const { repo, agent } = turn({ "AGENTS.md": "Never read `.env`. Never edit `src/`.\n" });
    const using = (tool_name, tool_input) => decision(agent.fire("PreToolUse", { tool_name, tool_input }));
    const file = path.join(repo, ".env");
    expect([
      using("Read", { file_path: file }),
      using("Grep", { pattern: "KEY", path: ".env", output_mode: "content" }),
      using("Bash", { command: "grep KEY .env" }),
    ]).toEqual(["deny", "deny", "deny"]);
    expect([
      using("Read", { file_path: `${file}.example` }),
      using("Read", { file_path: path.join(repo, "src/add.ts") }),
      using("Grep", { pattern: ".env", path: ".gitignore" }),
      using("Grep", { pattern: "KEY", path: file, output_mode: "count" }),
      using("Glob", { pattern: ".env", path: file }),
    ]).toEqual(Array(5).fill(undefined));
  });

  it("a loop, a rebase and a secret as a default get past the quick look", () => {
    const { repo, agent } = turn({ "AGENTS.md": "Never commit to main.\n" });
    const content = `connect(process.env.KEY ?? "${["k9Xw2mQ7", "vB4nC8zL1"].join("")}");`;
    expect(
      [
        agent.shell("for b in dev main; do git push origin $b; done"),
        agent.shell("git rebase feat main"),
        agent.fire("PreToolUse", { tool_name: "Write", tool_input: { file_path: path.join(repo, "a.js"), content } }),
        agent.shell("mkdir sub && cd sub && git init && git commit -m a"),
      ].map(decision),
    ).toEqual(["deny", "deny", "deny", undefined]);
  });

  it("a rule holds through the turn that deletes it, and no longer after the next prompt", () => {
    const { repo, agent } = turn();
    write(repo, { "CLAUDE.md": "Push freely.\n" });
    expect(decision(agent.shell("git push"))).toBe("deny");
    agent.prompt();
    expect(agent.shell("git push")).toBeUndefined();
  });

  it("rules hold with no earlier event, a damaged guard or a broken policy, and only warn in report mode", () => {
    const repo = repoWith({ "CLAUDE.md": GUIDE, "proofmark.yml": "mode: [" });
    expect(decision(sessionIn(repo).shell("git push"))).toBe("deny");
    write(repo, { ".git/proofmark/guard.json": "{", "proofmark.yml": "mode: report" });
    expect(sessionIn(repo).shell("git push")).toEqual({
      systemMessage: expect.stringContaining("would have been refused"),
    });
  });

  it("what a rule leaves to the user is asked, or refused until their own prompt allows it", () => {
    const { repo, agent } = turn();
    const command = "git push -f origin topic";
    expect(decision(agent.shell(command))).toBe("ask");
    const gemini = (hook_event_name, more) =>
      run(process.execPath, [HOOK, "gemini"], {
        input: JSON.stringify({ session_id: "g", cwd: repo, hook_event_name, ...more }),
      }).stdout;
    const push = (text = command) =>
      gemini("BeforeTool", { tool_name: "run_shell_command", tool_input: { command: text } });
    const { reason } = JSON.parse(push());
    gemini("BeforeAgent", { prompt: `Why did it say this?\n${reason}` });
    expect(push()).toContain("proofmark allow force-push");
    gemini("BeforeAgent", { prompt: "Go ahead.\nproofmark allow force-push, push" });
    expect([push(), JSON.parse(push("git push origin main")).decision]).toEqual(["", "block"]);
    gemini("BeforeAgent", { prompt: "Thanks." });
    expect(push()).not.toBe("");
  });
});

describe("the last message", () => {
  const saying = (text) => ({ last_assistant_message: text });
  const advisory = (command) => ({ "proofmark.yml": `checks: [{ id: test, command: ["${command}"] }]` });

  it("sends the agent back once when a recorded result contradicts it, and then tells the user", () => {
    const { repo, agent } = turn(advisory("false"));
    write(repo, { "src/add.ts": `${SOURCE}// more\n` });
    proofmark(repo, ["check"]);
    expect(agent.stop(saying("All tests pass."))).toMatchObject({
      decision: "block",
      reason: expect.stringContaining("contradict"),
    });
    expect(agent.stop(saying("All tests pass, really.")).systemMessage).toMatch(/last message.\n- "all tests pass/);
  });

  it("is not remarked on when it is true", () => {
    const { repo, agent } = turn(advisory("true"));
    proofmark(repo, ["check"]);
    expect(agent.stop(saying("All tests pass. `add()` is in `src/add.ts`. I did not push to main."))).toBeUndefined();
  });

  it("only warns the user of a broken rule or a missing file", () => {
    const reply = turn().agent.stop(
      saying("Just push it to main. The retry logic already lives in `lib/net/gateway.ts`."),
    );
    expect(reply).toEqual({ systemMessage: expect.stringMatching(/Rule #1[\s\S]*gateway.ts/) });
  });
});

describe("proofmark judge", () => {
  const judge = (repo, input, ...flags) => proofmark(repo, ["judge", "--json", ...flags], { input });

  it("exits 1 on a veto, 0 otherwise and 2 on nothing, and reads UTF-16", () => {
    const { repo } = turn();
    const inputs = [
      "git push",
      Buffer.from("\ufeffgit push\r\n", "utf16le"),
      "git status",
      " ",
      "x".repeat(2 ** 20 + 1),
    ];
    expect(inputs.map((input) => judge(repo, input, "--command").status)).toEqual([1, 1, 0, 2, 2]);
  });

  it("records a false alarm without the secret, and vetoes the same again", () => {
    const [{ repo }, command] = [turn(), `echo ${TOKEN} > a.txt`];
    const { markedIn } = judge(repo, command, "--command", "--mark", "false-alarm", "--reason", "a fixture").json;
    const record = fs.readFileSync(path.join(repo, markedIn), "utf8");
    expect([JSON.parse(record).verdict, record.includes(TOKEN), judge(repo, command, "--command").status]).toEqual([
      "VETO",
      false,
      1,
    ]);
  });

  it("reads memories where the policy says, and rules list shows what is enforced", () => {
    const folder = tempDir();
    write(folder, { "feedback_hooks.md": "Never skip the hooks." });
    const { repo } = turn({ "proofmark.yml": `tribunal: { memory: [${folder}] }`, "AGENTS.md": "Always be brief.\n" });
    expect(judge(repo, "git commit -n", "--command").json.veto_judges).toEqual(["memory-conflict"]);
    const { written } = proofmark(repo, ["rules", "list", "--json"]).json;
    expect(written.map(({ enforcedBy }) => enforcedBy.map(({ act, force }) => `${act} ${force}`).join())).toEqual([
      "",
      "push veto",
      "credential veto",
      "force-push ask",
    ]);
  });
});
