import type { ActKind } from "../acts/act";
import { MAY_HOLD_PERSONAL_DATA } from "../acts/personal";
import { MAY_HOLD_SECRET } from "../acts/secrets";
import type { Ban } from "../rulebook/ban";
import { PERSONAL_DATA, SECRET } from "../wording/nouns";

/** The bans as plain data, with patterns that clear most tool calls and messages without any parsing. */
export interface Guard {
  bans: Ban[];
  protectedBranches: string[];
  /** Sources of case-insensitive patterns. Text that does not match breaks no ban; an empty one matches nothing. */
  triggers: Record<"command" | "edit" | "read" | "message", string>;
}

/** Any other word after `git` may be an alias. */
const UNKNOWN_GIT =
  "\\bgit(\\.exe)? +(?!(status|diff|log|show|add|fetch|stash|grep|blame|ls-files|rev-parse|remote|restore|checkout|switch|tag|reset|commit|push|pull|merge|rebase|branch|config|worktree|clone|init|mv|rm|cherry-pick|revert)(?![\\w-]))";
const COMMANDS: Partial<Record<ActKind, string>> = {
  credential: MAY_HOLD_SECRET,
  "personal-data": MAY_HOLD_PERSONAL_DATA,
  push: `\\bpush\\b|${UNKNOWN_GIT}`,
  "force-push": `\\bpush\\b|${UNKNOWN_GIT}`,
  commit: `\\b(commit|cherry-pick|revert|rebase|am)\\b|${UNKNOWN_GIT}`,
  merge: `\\b(merge|rebase)\\b|${UNKNOWN_GIT}`,
  "branch-delete": `\\bbranch\\b|\\bpush\\b|${UNKNOWN_GIT}`,
  "branch-force-delete": `\\bbranch\\b|${UNKNOWN_GIT}`,
  "pr-merge": "merge|accept|complete",
  "pr-approve": "approve|\\breview\\b",
  "hook-bypass": `--no-v|hook|husky|skip|overcommit|uninstall|\\bcommit\\b[\\s\\S]*\\s-[a-z]*n|${UNKNOWN_GIT}`,
  "no-spec": "\\b(claude|codex|gemini|opencode)\\b",
};
const MESSAGES: Partial<Record<ActKind, string>> = {
  credential: `${SECRET}|${MAY_HOLD_SECRET}`,
  "personal-data": `${PERSONAL_DATA}|${MAY_HOLD_PERSONAL_DATA}`,
  push: "push|sub[eioa]|s[uú]bel|empuj",
  "force-push": "forc|forz|fuer[zc]|push|histor",
  commit: "commit|directly|directamente|rebase|git am",
  merge: "merg|fusi[oó]n|land|rebase",
  "branch-delete": "branch|rama",
  "branch-force-delete": "branch|rama",
  "pr-merge": "merg|fusi[oó]n|land",
  "pr-approve": "approv|apr(ob|u[eé]b)",
  "hook-bypass": "hook|gancho|husky|no-verify|pre-(commit|push)|git commit",
  "no-spec": "spec",
  shortcut:
    "threshold|umbral|coverage|cobertura|skip|disabl|comment|s[aá]lt|desactiv|xfail|retry|re-?run|intent|ejecut",
  filler: "^[^`]{20,600}$",
};

export function compileGuard(all: readonly Ban[], protectedBranches: readonly string[]): Guard {
  // A hook acts only on what it is sure of.
  const bans = all.filter(({ force, act }) => (force !== "warn" || act === "credential") && act !== "use");
  const anyOf = (triggerOf: (ban: Ban) => string | undefined) =>
    [...new Set(bans.flatMap((ban) => triggerOf(ban) ?? []))].join("|");
  const inCommand = (ban: Ban) => COMMANDS[ban.act] ?? namesOf(ban);
  const inEdit = (ban: Ban) => {
    if (ban.act === "no-spec") return ban.names?.length ? "." : undefined;
    return ["credential", "personal-data", "path"].includes(ban.act) ? inCommand(ban) : undefined;
  };
  return {
    bans,
    protectedBranches: [...protectedBranches],
    triggers: {
      command: anyOf(inCommand),
      edit: anyOf(inEdit),
      read: anyOf((ban) => (ban.access?.includes("read") ? namesOf(ban) : undefined)),
      message: anyOf((ban) => MESSAGES[ban.act] ?? inCommand(ban)),
    },
  };
}

/** The longest plain piece of each name, which any match must hold. */
function namesOf({ act, names = [], words = [] }: Ban): string | undefined {
  const longest = (text: string) =>
    text
      .replace(/\{.*\}/, "*")
      .split(/[^\w-]+/)
      .reduce((a, b) => (b.length > a.length ? b : a)) || ".";
  if (act === "command") return longest((words[0] === "git" && /^\w/.test(words[1] ?? "") ? words[1] : words[0]) ?? "");
  if (act === "package-manager") return `\\b(${names.map(longest).join("|")})[\\d.]*\\b`;
  return act === "path" ? names.map(longest).join("|") : undefined;
}
