import type { FileEdit, Moment, Payload, ToolCall } from "./event";

const SHELL_TOOL = /^(bash|shell|powershell|run_shell_command|exec_command|local_shell)$/i;
const READING_TOOL =
  /^(read|view|grep|glob|ls|web_?fetch|web_?search|google_web_search|read_file|read_many_files|list_directory|grep_search|search_file_content|view_image|todo_?write|write_todos|update_plan|ask_?user(question)?|toolsearch|skill|activate_skill|(enter|exit)_?plan_?mode|task(create|update|list|get|output)|agent|task|invoke_agent|spawn_agent|wait_agent)$/i;
const SHOWS_TEXT = /^(read|view$|grep|search_file)/i;
const PATCHED_FILE = /^\*\*\* (Add|Update|Delete) File: (.+)$/;

export function textIn(payload: Payload, ...keys: string[]): string | undefined {
  return keys.map((key) => payload[key]).find((value) => typeof value === "string");
}

/** Copilot may send a tool's arguments as JSON in a string. */
export function recordOf(value: unknown): Payload {
  if (typeof value !== "string") return typeof value === "object" && value !== null ? (value as Payload) : {};
  try {
    return value.startsWith("{") ? recordOf(JSON.parse(value)) : { input: value };
  } catch {
    return { input: value };
  }
}

/** The hosts' tools differ in their names more than in their inputs. */
function toolCall(name: string, input: Payload): ToolCall {
  const words = Array.isArray(input.command)
    ? input.command.map((word) => `'${String(word).replaceAll("'", "'\\''")}'`)
    : undefined;
  const command = words?.join(" ") ?? textIn(input, "command", "cmd", "input", "patch") ?? "";
  if (SHELL_TOOL.test(name)) return { type: "shell", command, directory: textIn(input, "workdir", "dir_path", "cwd") };
  if (READING_TOOL.test(name)) return { type: "read", ...(SHOWS_TEXT.test(name) && { paths: pathsShown(input) }) };
  if (/apply_patch/i.test(name)) return { type: "edit", edits: editsOfPatch(command) };
  const path = textIn(input, "file_path", "path", "notebook_path");
  if (path === undefined || /read|list|search|get/i.test(name)) return { type: "other" };
  if (/delete/i.test(name)) return { type: "edit", edits: [{ path, content: null }] };
  const content = textIn(input, "content", "file_text");
  const replacements = (Array.isArray(input.edits) ? input.edits.map(recordOf) : [input]).map((edit) => ({
    from: textIn(edit, "old_string", "old_str", "oldText") ?? "",
    to: textIn(edit, "new_string", "new_str", "newText", "new_source") ?? "",
  }));
  return { type: "edit", edits: [content === undefined ? { path, replacements } : { path, content }] };
}

function pathsShown(input: Payload): string[] {
  if (/^(count|files)/.test(textIn(input, "output_mode") ?? "")) return [];
  return ["file_path", "absolute_path", "path", "paths", "dir_path", "include", "glob"]
    .flatMap((key) => input[key])
    .filter((value) => typeof value === "string");
}

/** Codex's patch format, in which each file is one replacement: its removed lines by its added ones. */
export function editsOfPatch(patch: string): FileEdit[] {
  const files: { verb: string; path: string; from: string; to: string }[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const [, verb, path] = PATCHED_FILE.exec(line.trim()) ?? [];
    const file = files.at(-1);
    if (verb && path) files.push({ verb, path, from: "", to: "" });
    else if (file && line.startsWith("*** Move to: ")) {
      file.verb = "Delete";
      files.push({ verb: "Update", path: line.slice("*** Move to: ".length).trim(), from: "", to: "" });
    } else if (file && line.startsWith("-")) file.from += `${line.slice(1)}\n`;
    else if (file && line.startsWith("+")) file.to += `${line.slice(1)}\n`;
  }
  return files.map(({ verb, path, from, to }) =>
    verb === "Update" ? { path, replacements: [{ from, to }] } : { path, content: verb === "Add" ? to : null },
  );
}

/** The fields that most hosts spell as Claude Code does. */
export function momentOf(kind: Moment["kind"], payload: Payload): Moment {
  if (kind === "start") return { kind, source: textIn(payload, "source") ?? "startup" };
  if (kind === "prompt") return { kind, prompt: textIn(payload, "prompt") ?? "" };
  if (kind === "end") return { kind };
  if (kind === "tool") {
    const input = recordOf(payload.tool_input ?? payload.toolArgs);
    return { kind, call: toolCall(textIn(payload, "tool_name", "toolName") ?? "", input) };
  }
  const tasks = payload.background_tasks;
  const isSubagent = textIn(payload, "agent_id", "agentId") !== undefined;
  const background = !isSubagent && Array.isArray(tasks) && tasks.length > 0;
  const message = textIn(payload, "last_assistant_message", "prompt_response");
  return { kind, paused: background || isSubagent, ...(background && { background }), message };
}
