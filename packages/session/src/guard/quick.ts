import type { ToolCall } from "@proofmark/hosts";

// Runs before every tool call, so it parses nothing. Whatever it doubts goes on to the full guard.

const OURS = /proofmark|\.(claude|codex|gemini|cursor|copilot)\b|\.github\W+hooks|\.git\W*(\*|$)/im;
const READERS = [
  "cat|ls|pwd|rg|grep|head|tail|wc|stat|file|tree|which|echo|printf|true|test|cd|nl|cut|tr|jq|diff|cmp|du|df|ps|date",
  "basename|dirname|realpath|uname|whoami|sort(?!.* (-\\w*o|--output))|uniq( -\\w+)*$|[\\w-]+ --version$",
  "sed -n '?[\\d,$]+p'?|find(?!.* -(exec|ok|delete|fprint|fls))",
  "git( --no-pager| -C \\S+)* (status|log|diff|show|blame|grep|ls-\\w+|rev-\\w+|merge-base|describe|shortlog|cat-file|reflog|fetch|branch|tag|remote|stash (list|show)|worktree list)(?!.*--output)",
  "gh \\w+ (view|list|diff|checks|status)",
];
const READS = new RegExp(`^(${READERS.join("|")})( |$)`);
const QUOTED = /\\.|'[^']*'|"(?:[^"\\]|\\.)*"/gs;

export function mayConcernUs(call: ToolCall, cwd: string): boolean {
  if (call.type === "edit")
    return call.edits.some(({ path }) => OURS.test(path) || (!/^([\\/]|\w:)/.test(path) && OURS.test(cwd)));
  if (call.type !== "shell") return false;
  return (
    OURS.test(call.command.replace(/["'\\]/g, "")) ||
    /[\\/]\.(proofmark|git|claude|codex|gemini|cursor)\b/.test(`${cwd}/${call.directory}`)
  );
}

/** In the worktree. Codex reads files through its shell, so without this no session of its would ever count as only reading. */
export function canWrite(call: ToolCall): boolean {
  if (call.type !== "shell") return call.type !== "read";
  const command = call.command
    .replace(QUOTED, (text) => text.replace(/[;&|>\n]/g, "_"))
    .replace(/ \d?>(&\d| ?\/dev\/null)/g, "");
  return (
    /[>`]|[$<]\(/.test(command) ||
    !command.split(/[;&|\n]+/).every((part) => part.trim() === "" || READS.test(part.trim()))
  );
}
