import type { FileSource } from "@proofmark/core";

export interface SkillsRoot {
  /** As reported: the same as `path` in a repository, or such as `~/.claude/skills`. */
  label: string;
  /** A link that leaves a `diskSource` is followed. One that leaves any other source is listed as not measured. */
  source: FileSource;
  /** Inside `source`; "" is its top. */
  path: string;
}

const HOST_ROOTS = [".claude/skills", ".agents/skills", ".codex/skills", ".cursor/skills", ".gemini/skills"];

export const REPOSITORY_SKILLS_ROOTS: readonly string[] = [...HOST_ROOTS, ".github/skills", "pipeline/skills"];

/** Relative to the home directory. */
export const HOME_SKILLS_ROOTS: readonly string[] = [
  ...HOST_ROOTS,
  ".copilot/skills",
  ".claude/multi-agent-refs/skills",
  ".codex/multi-agent-refs/skills",
  ".copilot/multi-agent-refs/skills",
];
