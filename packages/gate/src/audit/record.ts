import path from "node:path";
import { appendToJournal, type Journal } from "@proofmark/audit-chain";
import { maskSecrets, shorten } from "@proofmark/core";
import { stateDirectory } from "../baseline/store";

export const RECORD_KINDS = ["baseline", "verdict", "veto", "acceptance", "handoff", "review", "verification"] as const;
export type RecordKind = (typeof RECORD_KINDS)[number];

const TEXT_LENGTH = 300;
const LIST_LENGTH = 50;
const ABSOLUTE_PATH = /(?<![\w.~/:-])(?:\/[^\s/"'`]+){2,}|\b[A-Za-z]:\\\S+/g;

export function journalOf(gitDirectory: string): Journal {
  return {
    directory: path.join(stateDirectory(gitDirectory), "audit"),
    okrId: "proofmark",
    kinds: Object.fromEntries(RECORD_KINDS.map((kind) => [kind, "runtime"])),
    segmentBytes: 1024 * 1024,
    keptSegments: 8,
  };
}

/**
 * Adds to the worktree's own record, and says whether it could. A git directory that cannot be written, as in an agent's
 * sandbox, must not cost a verdict. Texts lose their secrets and absolute paths.
 */
export async function record(
  gitDirectory: string,
  kind: RecordKind,
  facts: { session?: string | undefined } & Record<string, unknown>,
): Promise<boolean> {
  const { session = "", ...rest } = facts;
  const payload = JSON.parse(JSON.stringify(rest), (_, value) => {
    if (Array.isArray(value)) return value.slice(0, LIST_LENGTH);
    return typeof value === "string"
      ? shorten(maskSecrets(value).replace(ABSOLUTE_PATH, "[path]"), TEXT_LENGTH)
      : value;
  });
  const event = { kind, payload, phase: "implementation", intentThreadUuid: session };
  return appendToJournal(journalOf(gitDirectory), event, { durable: false, waitMs: 2000 }).then(
    () => true,
    () => false,
  );
}
