import fs from "node:fs";
import path from "node:path";
import { readJournal, segmentsOf, verifyJournal } from "@proofmark/audit-chain";
import { treeKey } from "@proofmark/checks";
import { diskSource, ProofmarkError, sha256, shorten } from "@proofmark/core";
import type { Repository } from "@proofmark/diff-census";
import type { Domain, Entry } from "@proofmark/verification";
import { journalOf, record } from "../audit/record";
import { pathWithin } from "../path-within";
import { type Policy, readPolicy } from "../policy/read";

export const REPORTS_DIRECTORY = ".proofmark/verification";

/** Verifying happens before a change is merged, often before it is committed, so the worktree's settings count. */
export async function worktreePolicy(repository: Repository): Promise<Policy> {
  if (repository.bare) {
    throw new ProofmarkError("BARE_REPOSITORY", "This is a bare repository, so it has no document to verify.", {
      help: "Run the command in a checkout.",
    });
  }
  const source = diskSource(repository.root);
  const policy = await readPolicy(source, { root: repository.root, trees: [source] });
  const [broken] = policy.problems;
  if (broken) throw broken;
  return policy;
}

/** A name is taken from the current folder, and else from the repository's root. */
export function artifactPath({ root }: Repository, given: string): string {
  const found = [given, path.resolve(root, given)].map((file) => pathWithin(root, file));
  const relative = found.find((one) => one && fs.existsSync(path.join(root, one))) ?? found.find(Boolean);
  if (relative !== undefined) return relative;
  throw new ProofmarkError("ARTIFACT_UNREADABLE", `${shorten(given, 200)} is not a file in the repository.`, {
    help: "Put the document in the repository, so that its report can name it.",
  });
}

export function reportPathOf(domain: Domain, artifact: string): string {
  const name = path.posix.parse(artifact).name.replace(/[^\p{L}\p{N}._-]+/gu, "-");
  return `${REPORTS_DIRECTORY}/${domain}-${[...name].slice(0, 50).join("")}-${sha256(artifact).slice(0, 6)}.md`;
}

/** An implementation's digest covers its criteria and every file of the worktree but outputs. */
export function digester(
  repository: Repository,
  domain: Domain,
  { config }: Policy,
): (text: string) => Promise<string> {
  return async (text) => {
    if (domain !== "implementation") return sha256(text);
    const tree = await treeKey(repository, await repository.snapshot("worktree"), config.checks);
    return sha256(`${tree}\n${text}`);
  };
}

export async function recordedEntries({ gitDirectory }: Repository): Promise<unknown[]> {
  const journal = journalOf(gitDirectory);
  const verified = segmentsOf(journal).length > 0 ? await verifyJournal(journal) : undefined;
  if (verified?.ok === false) {
    throw new ProofmarkError(
      "CHAIN_DAMAGED",
      `Rounds cannot be counted, since the record is broken: ${verified.reason}.`,
      {
        help: `A person should find out why, and then move ${journal.directory} aside to begin a new record.`,
      },
    );
  }
  const entries: unknown[] = [];
  for await (const event of readJournal(journal)) if (event.event_kind === "verification") entries.push(event.payload);
  return entries;
}

export async function recordEntry({ gitDirectory }: Repository, entry: Entry | { action: "run" }): Promise<void> {
  if (await record(gitDirectory, "verification", entry)) return;
  throw new ProofmarkError("CHAIN_UNWRITABLE", `Rounds cannot be counted, since ${gitDirectory} cannot be written.`, {
    help: "Run the command outside the agent's sandbox.",
  });
}
