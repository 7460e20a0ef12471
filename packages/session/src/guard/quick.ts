import type { ToolCall } from "@proofmark/hosts";

// Runs before every tool call, so it parses nothing. Whatever it doubts goes on to the full guard.

const OURS = /proofmark|\.(claude|codex|gemini|cursor|copilot)\b|\.github\W+hooks|\.git\W*(\*|$)/im;
const READS =
  /^(cat|ls|pwd|rg|grep|head|tail|wc|stat|file|tree|which|echo|true|cd|nl|cut|sed -n '?[\d,$]+p'?|find(?!.* -(exec|ok|delete|fprint|fls))|git (status|log|diff|show|blame|grep|ls-files|rev-parse)(?!.*--output))( |$)/;

export function mayConcernUs(call: ToolCall, cwd: string): boolean {
  if (call.type === "edit")
    return call.edits.some(({ path }) => OURS.test(path) || (!/^([\\/]|\w:)/.test(path) && OURS.test(cwd)));
  if (call.type !== "shell") return false;
  return (
    OURS.test(call.command.replace(/["'\\]/g, "")) ||
    /[\\/]\.(proofmark|git|claude|codex|gemini|cursor)\b/.test(`${cwd}/${call.directory}`)
  );
}

/** Codex reads files through its shell, so without this no session of its would ever count as only reading. */
export function canWrite(call: ToolCall): boolean {
  if (call.type !== "shell") return call.type !== "read";
  const command = call.command.replace(/ \d?>(&\d| ?\/dev\/null)/g, "");
  return (
    /[>`]|[$<]\(/.test(command) ||
    !command.split(/[;&|\n]+/).every((part) => part.trim() === "" || READS.test(part.trim()))
  );
}
