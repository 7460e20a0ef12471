import fs from "node:fs";
import { readEvent, senderOf, writeReply } from "@proofmark/hosts";
import { describe, expect, it } from "vitest";

/** Captured from Claude Code 2.1.358, Codex 0.177.3 and Gemini CLI 0.72.0. */
const FOLDER = new URL("payloads/", import.meta.url);
const captured = (name) => JSON.parse(fs.readFileSync(new URL(`${name}.json`, FOLDER), "utf8"));
const KINDS = {
  SessionStart: "start",
  UserPromptSubmit: "prompt",
  BeforeAgent: "prompt",
  PreToolUse: "tool",
  BeforeTool: "tool",
  Stop: "stop",
  AfterAgent: "stop",
  SessionEnd: "end",
};

it.each(fs.readdirSync(FOLDER).map((file) => file.replace(".json", "")))(
  "reads %s, also through Claude Code's entry",
  (name) => {
    const [host, event] = name.split("-");
    const payload = captured(name);
    expect([senderOf(host, payload, {}), senderOf("claude", payload, {})]).toEqual([host, host]);
    const read = readEvent(host, payload);
    expect(read && [read.kind, read.sessionId, read.cwd]).toEqual(
      KINDS[event] && [KINDS[event], payload.session_id, "/repo"],
    );
  },
);

it.each(["claude-PreToolUse", "codex-PreToolUse", "gemini-BeforeTool"])(
  "puts the tools of %s into one shape",
  (name) => {
    const callOf = (variant) => readEvent(name.split("-")[0], captured(name + variant)).call;
    const path = expect.stringMatching(/src\/a\.ts$/);
    expect(callOf("")).toEqual({ type: "edit", edits: [{ path, content: expect.stringContaining("@ts-ignore") }] });
    expect(callOf("-edit").edits).toEqual([
      { path, replacements: [{ from: expect.stringContaining('"1"'), to: expect.stringContaining("= 1;") }] },
    ]);
    expect(callOf("-shell")).toEqual({ type: "shell", command: expect.stringMatching(/^echo session/) });
  },
);

describe("the experimental hosts", () => {
  it("Cursor is known by its version, whichever entry it runs", () => {
    const payload = {
      hook_event_name: "stop",
      conversation_id: "c",
      cursor_version: "2",
      workspace_roots: ["/r"],
      status: "aborted",
    };
    expect(readEvent(senderOf("claude", payload, {}), payload)).toMatchObject({
      host: "cursor",
      kind: "stop",
      paused: true,
      sessionId: "c",
      cwd: "/r",
    });
  });

  it("Copilot's event comes from the command, and its arguments may be a string", () => {
    const payload = { sessionId: "c", timestamp: 1, cwd: "/r", toolName: "bash", toolArgs: '{"command":"ls"}' };
    expect(readEvent("copilot", payload, "preToolUse").call).toEqual({ type: "shell", command: "ls" });
    expect(senderOf("claude", { hook_event_name: "Stop", timestamp: "t" }, {})).toBe("copilot");
  });
});

describe("replies", () => {
  const said = (host, kind, reply) => JSON.parse(writeReply({ host, kind }, reply).stdout || "null");
  const permission = (permissionDecision) => ({ permissionDecision, permissionDecisionReason: "r" });
  const claudes = (decision) => ({ hookSpecificOutput: { hookEventName: "PreToolUse", ...permission(decision) } });
  const cursors = (decision) => ({ permission: decision, user_message: "r", agent_message: "r" });
  const BLOCK = { decision: "block", reason: "r" };

  it.each([
    ["claude", BLOCK, claudes("deny"), claudes("ask"), { systemMessage: "n" }],
    ["codex", BLOCK, claudes("deny"), { systemMessage: "r" }, { systemMessage: "n" }],
    ["gemini", BLOCK, BLOCK, { systemMessage: "r" }, { systemMessage: "n" }],
    ["cursor", { followup_message: "r" }, cursors("deny"), cursors("ask"), null],
    ["copilot", BLOCK, permission("deny"), permission("ask"), null],
  ])("to %s have exactly its keys", (host, stop, deny, ask, notice) => {
    expect([
      said(host, "stop", BLOCK),
      said(host, "tool", BLOCK),
      said(host, "tool", { decision: "ask", reason: "r" }),
      said(host, "stop", { decision: "allow", notice: "n" }),
      said(host, "stop", { decision: "allow" }),
    ]).toEqual([stop, deny, ask, notice, null]);
    expect(writeReply({ host, kind: "stop" }, { decision: "allow", notice: "n" }).stderr).toBe(
      notice ? undefined : "n\n",
    );
  });
});
