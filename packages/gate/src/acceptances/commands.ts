import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import {
  didYouMean,
  type Finding,
  makeOwnDirectory,
  maskSecrets,
  ProofmarkError,
  shorten,
  writeFileAtomic,
} from "@proofmark/core";
import type { Repository } from "@proofmark/diff-census";
import { record } from "../audit/record";
import { type CheckOptions, check } from "../check";
import { type RepositoryOptions, withRepository } from "../open";
import { today } from "../today";
import { isAcceptable } from "./acceptable";
import { ACCEPTED_DIRECTORY, isAcceptanceFile, MAX_REASON_LENGTH, serializeAcceptance } from "./format";

export interface AcceptOptions extends Omit<CheckOptions, "static" | "recorded" | "acceptPolicyChange"> {
  ids: readonly string[];
  reason: string;
}

export interface Accepted {
  schemaVersion: 1;
  /** `path` is null for a finding that was excused already. */
  accepted: { finding: Finding; path: string | null }[];
}

export interface Pruned {
  schemaVersion: 1;
  removed: string[];
}

/** Declares findings of this change intended, with a file for each, to be committed with it. All are written or none. */
export async function accept({ ids, reason: given, ...options }: AcceptOptions): Promise<Accepted> {
  const reason = maskSecrets(given.trim());
  if (reason === "" || reason.length > MAX_REASON_LENGTH) {
    throw new ProofmarkError(
      "REASON_INVALID",
      `An acceptance needs a reason of 1 to ${MAX_REASON_LENGTH} characters.`,
      {
        help: "Say why the finding is intended, for whoever reviews the change.",
      },
    );
  }
  const { findings } = await check({ ...options, recorded: true, measure: false });
  const accepted = [...new Set(ids.map((id) => id.toLowerCase()))].map((id) => {
    const finding = acceptable(id, findings);
    return {
      finding,
      path: finding.excusedBy ? null : `${ACCEPTED_DIRECTORY}/${id}-${randomBytes(4).toString("hex")}.yml`,
    };
  });
  await withRepository(options, async (repository) => {
    const fresh = accepted.flatMap(({ finding, path }) => (path ? [{ finding, file: path }] : []));
    for (const { file } of fresh) await refuseIgnored(repository, file);
    const written: string[] = [];
    try {
      for (const { finding, file } of fresh) {
        const folder = makeOwnDirectory(repository.root, ACCEPTED_DIRECTORY);
        const text = serializeAcceptance(finding, reason, today(options.asOf));
        await writeFileAtomic(path.join(folder, path.basename(file)), text);
        written.push(path.join(repository.root, file));
      }
    } catch (error) {
      for (const file of written) fs.rmSync(file, { force: true });
      throw error;
    }
    for (const { finding } of fresh) {
      await record(repository.gitDirectory, "acceptance", {
        session: options.session,
        id: finding.id,
        kind: finding.kind,
        path: finding.path,
        reason,
      });
    }
  });
  return { schemaVersion: 1, accepted };
}

function acceptable(id: string, findings: readonly Finding[]): Finding {
  const finding = findings.find((one) => one.id === id);
  if (!finding) {
    const hint = didYouMean(
      id,
      findings.map((one) => one.id),
    );
    throw new ProofmarkError("FINDING_UNKNOWN", `No finding of this change has the id "${shorten(id, 40)}".`, {
      help: `${hint}Run \`proofmark check\` for the ids, and give \`accept\` the same --base, --session or --review.`,
    });
  }
  if (isAcceptable(finding)) return finding;
  throw new ProofmarkError(
    "FINDING_NOT_ACCEPTABLE",
    `This ${finding.kind} finding cannot be accepted: ${finding.message}`,
    {
      help: `Instead, ${finding.help}`,
    },
  );
}

async function refuseIgnored(repository: Repository, file: string): Promise<void> {
  if (repository.bare) {
    throw new ProofmarkError(
      "BARE_REPOSITORY",
      "This is a bare repository, so there is nowhere to write an acceptance.",
      {
        help: "Run the command in a checkout of the change.",
      },
    );
  }
  const rule = await repository.ignoreRule(file);
  if (rule === undefined) return;
  throw new ProofmarkError("ACCEPTANCE_IGNORED", `Git would ignore ${ACCEPTED_DIRECTORY}, because of ${rule}.`, {
    help: "An acceptance must be committed for a reviewer to see it. Remove that rule: .proofmark/cache ignores itself.",
  });
}

/** Deletes the acceptances that the target already has, since they count in no later change. */
export function pruneAcceptances(options: RepositoryOptions & { base?: string | undefined } = {}): Promise<Pruned> {
  return withRepository(options, async (repository) => {
    const { base, change } = await repository.compare({ base: options.base });
    if (base.source !== "merge-base") {
      throw new ProofmarkError("NO_MERGE_BASE", "No default branch was found, so nothing is known to be merged.", {
        help: "Name it with --base REF.",
      });
    }
    const filesOn = async (side: "base" | "head") =>
      ((await change.trees?.[side].list(ACCEPTED_DIRECTORY)) ?? []).map(({ name }) => `${ACCEPTED_DIRECTORY}/${name}`);
    const merged = new Set(await filesOn("base"));
    const removed = (await filesOn("head")).filter((file) => merged.has(file) && isAcceptanceFile(file));
    for (const file of removed) fs.rmSync(path.join(repository.root, file), { force: true });
    return { schemaVersion: 1, removed };
  });
}
