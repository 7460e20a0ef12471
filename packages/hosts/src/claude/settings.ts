import path from "node:path";
import { recordOf } from "../payload";
import { type HostSettings, homeOf, neverFailing } from "../settings/entry";
import { jsonOfFile } from "../settings/read";

export const claudeSettings: HostSettings = {
  name: "Claude Code",
  experimental: false,
  program: "claude",
  signs: [".claude", "CLAUDE.md"],
  projectFile: ".claude/settings.json",
  otherFiles: [".claude/settings.local.json"],
  userFile: (env) => path.join(env.CLAUDE_CONFIG_DIR ?? path.join(homeOf(env), ".claude"), "settings.json"),
  skillsRoot: ".claude/skills",
  allowsComments: false,
  entry: (command, timeout) => ({ hooks: [{ type: "command", command: neverFailing(command), timeout }] }),
  trust(root, _file, env) {
    const { projects } = jsonOfFile(path.join(env.CLAUDE_CONFIG_DIR ?? homeOf(env), ".claude.json"));
    const accepted = recordOf(recordOf(projects)[root]).hasTrustDialogAccepted === true;
    // `claude -p` needs no trust, so its absence is no fault.
    return {
      trusted: accepted || undefined,
      fix: "Start Claude Code at the repository's root, and accept its trust dialog.",
    };
  },
};
