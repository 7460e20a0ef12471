import { spawn } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { cleanEnv, run } from "./sandbox";

export { withChecksum } from "../../packages/session/src/checksum";

export const HOOK = fileURLToPath(new URL("../../apps/hook/dist/main.cjs", import.meta.url));

const replyOf = (stdout) => (stdout === "" ? undefined : JSON.parse(stdout));

/** Plays Claude Code's part for the built hook. Every reply must come with exit code 0. */
export function sessionIn(repo, { id = "s1", env = {} } = {}) {
  const payload = (hook_event_name, more) =>
    JSON.stringify({ session_id: id, cwd: fs.realpathSync(repo), hook_event_name, ...more });
  const fire = (name, more = {}) => {
    const { status, stdout, stderr } = run(process.execPath, [HOOK, "claude"], {
      cwd: repo,
      env,
      input: payload(name, more),
    });
    if (status !== 0 || stderr !== "") throw new Error(`The hook exited with ${status}: ${stderr}`);
    return replyOf(stdout);
  };
  const fireSoon = (name, more = {}) => {
    const child = spawn(process.execPath, [HOOK, "claude"], { cwd: repo, env: { ...cleanEnv, ...env } });
    child.stdin.end(payload(name, more));
    return child.stdout.toArray().then((chunks) => replyOf(chunks.join("")));
  };
  return {
    key: `claude-${id}`,
    fire,
    start: (source = "startup") => fire("SessionStart", { source }),
    prompt: (more = {}) => fire("UserPromptSubmit", { prompt: "Go on.", ...more }),
    shell: (command, more = {}) => fire("PreToolUse", { tool_name: "Bash", tool_input: { command }, ...more }),
    stop: (more = {}) => fire("Stop", { last_assistant_message: "Done.", background_tasks: [], ...more }),
    /** Without waiting. */
    fireSoon,
    stopSoon: () => fireSoon("Stop"),
    payload,
  };
}
