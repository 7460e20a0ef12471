import type { Environment } from "@proofmark/core";

const SAFE_KEY = /^[a-z0-9][a-z0-9_-]{0,79}$/;
/** Windows keeps these names for devices, whatever the extension. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** Where each host tells the agent's shell which session it is in. The first that is set wins. */
const SESSION_VARIABLES = [
  ["codex", "CODEX_THREAD_ID"],
  ["codex", "CODEX_SESSION_ID"],
  ["claude", "CLAUDE_CODE_SESSION_ID"],
  ["gemini", "GEMINI_SESSION_ID"],
  ["cursor", "CURSOR_CONVERSATION_ID"],
  ["copilot", "COPILOT_AGENT_SESSION_ID"],
] as const;

/** Any text as a short name that is safe in a path and in a shell. A key stays as it is. */
export function safeKey(text: string): string {
  if (SAFE_KEY.test(text) && !DEVICE.test(text)) return text;
  // Loaded only here, since a hook's quickest path cannot afford it.
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  return `${/^[a-z]{1,10}-/.exec(text)?.[0] ?? ""}h_${hash.update(text).digest("hex").slice(0, 32)}`;
}

export function sessionKey(host: string, id: string): string {
  return safeKey(`${host}-${id.trim()}`);
}

/** The session that was named, else the host's that this process runs in, else the one for use by hand. */
export function currentSession(named: string | undefined, env: Environment = process.env): string {
  if (named !== undefined) return safeKey(named.trim());
  const [host, variable = ""] = SESSION_VARIABLES.find(([, name]) => env[name]?.trim()) ?? [];
  return host ? sessionKey(host, env[variable] ?? "") : "standalone";
}

/** Whether this process runs in an agent's shell. */
export function isAgent(env: Environment = process.env): boolean {
  return SESSION_VARIABLES.some(([, name]) => env[name]?.trim());
}
