import type { Environment } from "@proofmark/core";
import { claude } from "./claude/protocol";
import { codex } from "./codex/protocol";
import { copilot } from "./copilot/protocol";
import { cursor } from "./cursor/protocol";
import type { HostEvent, HostId, Moment, Output, Payload, Protocol, Reply } from "./event";
import { gemini } from "./gemini/protocol";
import { textIn } from "./payload";

export const PROTOCOLS: Readonly<Record<HostId, Protocol>> = { claude, codex, gemini, cursor, copilot };

/**
 * Who really sent a payload. Cursor and Copilot also run the hooks in Claude Code's settings, and Codex those of a
 * Claude Code plugin.
 */
export function senderOf(named: HostId, payload: Payload, env: Environment): HostId {
  if ("cursor_version" in payload) return "cursor";
  if (named !== "claude") return named;
  const transcript = textIn(payload, "transcript_path") ?? "";
  const isClaudes = env.CLAUDE_CODE_SESSION_ID !== undefined && env.CLAUDE_CODE_SESSION_ID === payload.session_id;
  if (isClaudes) return "claude";
  if (payload.turn_id || /[\\/]rollout-[^\\/]*$/.test(transcript) || env.PLUGIN_ROOT) return "codex";
  if (!("timestamp" in payload)) return "claude";
  const isGeminis = /^(Before|After)(Agent|Tool)$/.test(String(payload.hook_event_name)) || env.GEMINI_SESSION_ID;
  return isGeminis || /[\\/]\.gemini[\\/]/.test(transcript) ? "gemini" : "copilot";
}

/** Undefined for an event that Proofmark has no part in. `eventName` stands in where the payload names none. */
export function readEvent(host: HostId, payload: Payload, eventName = ""): HostEvent | undefined {
  const { events, read } = PROTOCOLS[host];
  const name = (textIn(payload, "hook_event_name") ?? eventName).toLowerCase();
  const kind = (Object.keys(events) as Moment["kind"][]).find((key) =>
    events[key].some((known) => known.toLowerCase() === name),
  );
  return kind && { ...read(kind, payload), host };
}

/** Exactly what the host accepts. The exit code that goes with it is always 0. */
export function writeReply({ host, kind }: Pick<HostEvent, "host" | "kind">, reply: Reply): Output {
  const protocol = PROTOCOLS[host];
  const value = protocol.reply(kind, reply);
  const unshown = reply.decision === "allow" && !protocol.showsNotices ? reply.notice : undefined;
  return { stdout: value ? `${JSON.stringify(value)}\n` : "", stderr: unshown && `${unshown}\n` };
}

/** Whether a hook can put a question to the user before a tool runs. */
export function canAsk(host: HostId): boolean {
  return host !== "codex" && host !== "gemini";
}
