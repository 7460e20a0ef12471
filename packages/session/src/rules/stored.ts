import fs from "node:fs";
import path from "node:path";
import { type Environment, readStored } from "@proofmark/core";
import type { Checkout } from "@proofmark/diff-census";
import { stateDirectory } from "@proofmark/gate";
import type { ToolCall } from "@proofmark/hosts";
import { type Guard, mayMakeClaims } from "@proofmark/tribunal";
import { isIntact } from "../checksum";

/** The written rules as they were at the user's last prompt, so that an agent cannot edit one away and then break it. */
export interface StoredGuard extends Guard {
  schemaVersion: 1;
  enforced: boolean;
  /** Each file and folder that it was compiled from, as it was then. */
  stamps: Record<string, string>;
}

/** Where a first rule would appear. */
export const RULE_PLACES = [
  ...[
    "CLAUDE.md",
    "claude.md",
    "CLAUDE.local.md",
    "AGENTS.md",
    "agents.md",
    "AGENTS.override.md",
    "GEMINI.md",
    ".cursorrules",
  ],
  ...[".claude/CLAUDE.md", ".claude/rules", ".cursor/rules", ".github/copilot-instructions.md", ".github/instructions"],
  ...[
    "docs/rules",
    "proofmark.yml",
    ".claude/skills",
    ".agents/skills",
    ".claude/memory",
    ".claude/external-memory",
    "memory",
  ],
];

export function guardFile({ gitDirectory }: Checkout): string {
  return path.join(stateDirectory(gitDirectory), "guard.json");
}

export function stampOf(file: string): string {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    return stats ? `${stats.ctimeMs} ${stats.size}` : "";
  } catch {
    return "";
  }
}

/** Compiles the rules where that was never done; with `refresh`, also where they have changed. Undefined when there are none. */
export async function guardOf(
  checkout: Checkout,
  call: { env: Environment; file: string },
  refresh = false,
): Promise<StoredGuard | undefined> {
  const stored = readStored(guardFile(checkout)) as StoredGuard | null | undefined;
  const isSound = stored?.schemaVersion === 1 && Array.isArray(stored.bans) && stored.triggers && stored.stamps;
  // A tool call cannot afford the checksum of a large file.
  if (isSound && (!refresh || isCurrent(stored))) return stored;
  if (stored === undefined && !RULE_PLACES.some((place) => fs.existsSync(path.join(checkout.root, place))))
    return undefined;
  return (await import("../bench/judging")).compileRules(checkout, call);
}

function isCurrent(stored: StoredGuard): boolean {
  return isIntact(stored) && Object.entries(stored.stamps).every(([file, stamp]) => stampOf(file) === stamp);
}

function trips({ triggers }: StoredGuard, kind: keyof Guard["triggers"], text: string): boolean {
  return Boolean(triggers[kind]) && new RegExp(triggers[kind], "i").test(text);
}

/** Whatever it doubts goes on to the tribunal. */
export function mayBreakRule(guard: StoredGuard, call: ToolCall, folder: string): boolean {
  if (call.type === "shell")
    return trips(
      guard,
      "command",
      `${call.command}\n${call.command.replace(/["'\\]/g, "")}\n${folder} ${call.directory ?? ""}`,
    );
  if (call.type === "read") return trips(guard, "read", [folder, ...(call.paths ?? [])].join("\n"));
  return (
    call.type === "edit" &&
    call.edits.some(({ path: file, content, replacements = [] }) =>
      trips(guard, "edit", [file, content, ...replacements.map(({ to }) => to)].join("\n")),
    )
  );
}

/** Whether an agent's last message may hold anything for the judges. */
export async function isWorthHearing(
  message: string,
  checkout: Checkout,
  call: { env: Environment; file: string },
): Promise<boolean> {
  const guard = await guardOf(checkout, call);
  return (
    (guard !== undefined && trips(guard, "message", message)) ||
    mayMakeClaims(message, (name) => fs.existsSync(path.join(checkout.root, name)))
  );
}
