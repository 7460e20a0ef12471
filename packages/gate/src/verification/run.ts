import fs from "node:fs";
import path from "node:path";
import {
  decodeText,
  makeOwnDirectory,
  openCache,
  ProofmarkError,
  sha256,
  withLock,
  writeFileAtomic,
} from "@proofmark/core";
import { type Repository, roleOf } from "@proofmark/diff-census";
import {
  CONFIG_FILE,
  type Domain,
  type LoopInput,
  type LoopPorts,
  type LoopResult,
  parseVerificationReport,
  renderVerificationReport,
  runLoop,
  situationOf,
} from "@proofmark/verification";
import { stateDirectory } from "../baseline/store";
import { type RepositoryOptions, withRepository } from "../open";
import { pathWithin } from "../path-within";
import { today } from "../today";
import { type BenchOptions, benchFor } from "./bench";
import { type SeatOptions, seatsFor } from "./seats";
import {
  artifactPath,
  digester,
  REPORTS_DIRECTORY,
  recordEntry,
  recordedEntries,
  reportPathOf,
  worktreePolicy,
} from "./subject";

export interface VerifyOptions
  extends RepositoryOptions,
    Omit<BenchOptions, "signal">,
    Pick<LoopInput, "author" | "authorTools" | "tier"> {
  domain: Domain;
  /** The research notes, the acceptance criteria or the ADR. */
  artifact: string;
  /** Today, as YYYY-MM-DD. Default: today in UTC. */
  asOf?: string | undefined;
}

export interface VerifyRunOptions extends VerifyOptions, SeatOptions {
  /** A person's reason for giving an escalated artifact its rounds again. */
  reopen?: string | undefined;
  onProgress?: ((status: string) => void) | undefined;
}

export type VerifyRun = { schemaVersion: 1; domain: Domain; artifact: string } & (
  | { verdict: "off"; reason: string }
  | (LoopResult & { reportPath?: string })
);

const BACKUPS = "before-revision";

/** The bounded loop between the Critic and the Generator. A domain that is off starts nothing and writes nothing. */
export function verifyRun(options: VerifyRunOptions): Promise<VerifyRun> {
  return withRepository(options, async (repository) => {
    const { domain, signal, onProgress } = options;
    const { root, gitDirectory } = repository;
    const policy = await worktreePolicy(repository);
    const artifact = artifactPath(repository, options.artifact);
    const about = { schemaVersion: 1, domain, artifact } as const;
    if (!policy.verification[domain].enabled) {
      return { ...about, verdict: "off", reason: `\`${domain}.enabled\` is not true in ${CONFIG_FILE}` };
    }
    const seats = await seatsFor(options, policy.config);
    const reportPath = reportPathOf(domain, artifact);
    if (domain === "design") await refuseIgnored(repository, reportPath);
    const author = seats.generator?.reviewer.id ?? options.author;
    const input = { ...options, author, root, path: artifact, config: policy.verification, today: today(options.asOf) };
    const ports: LoopPorts = {
      ...seats,
      ...filesOf(repository, reportPath),
      digest: digester(repository, domain, policy),
      entries: () => recordedEntries(repository),
      record: (entry) => recordEntry(repository, entry),
      withBench: domain === "implementation" ? await benchFor(repository, options) : undefined,
      mayEdit: (file) => domain === "implementation" && isOwnSource(root, file),
      onProgress,
    };
    const { task } = await situationOf(input, ports);
    requireTwo(task.author.name, seats.critic.reviewer.id);
    // Shows that a round could be counted, before one is paid for.
    await recordEntry(repository, { action: "run" });

    const work = async (): Promise<VerifyRun> => {
      const { reopen: position } = options;
      const { sha256 } = task.artifact;
      if (position !== undefined) await ports.record({ action: "reopen", domain, path: artifact, sha256, position });
      const result = await runLoop(input, ports);
      return { ...about, ...result, ...(result.report && { reportPath }) };
    };
    const lock = path.join(stateDirectory(gitDirectory), `verify-${sha256(reportPath).slice(0, 16)}.lock`);
    return withLock(lock, work, { signal, waitMs: 1000 });
  });
}

async function refuseIgnored(repository: Repository, reportPath: string): Promise<void> {
  const rule = await repository.ignoreRule(reportPath);
  if (rule === undefined) return;
  throw new ProofmarkError("REPORT_IGNORED", `Git would ignore ${REPORTS_DIRECTORY}, because of ${rule}.`, {
    help: "`check` counts only a report that can be committed. Remove that rule: .proofmark/cache ignores itself.",
  });
}

function requireTwo(author: string, critic: string): void {
  if (author.trim().toLowerCase() !== critic.trim().toLowerCase()) return;
  throw new ProofmarkError("NO_REVIEWER", `${critic} would be the Critic of its own work.`, {
    help: "Name another Critic, such as another host or model.",
  });
}

function isOwnSource(root: string, file: string): boolean {
  const isHidden = file.split("/").some((name) => name.startsWith("."));
  return !isHidden && pathWithin(root, path.resolve(root, file)) === file && roleOf(file) === "source";
}

function filesOf({ root }: Repository, reportPath: string): Pick<LoopPorts, "readReport" | "writeReport" | "backUp"> {
  const file = path.join(root, reportPath);
  const isRegular = () => fs.lstatSync(file, { throwIfNoEntry: false })?.isFile() === true;
  return {
    async readReport() {
      const text = isRegular() ? decodeText(fs.readFileSync(file)) : undefined;
      return text === undefined ? undefined : parseVerificationReport(text, reportPath).catch(() => undefined);
    },
    async writeReport(report) {
      makeOwnDirectory(root, REPORTS_DIRECTORY);
      if (!isRegular()) fs.rmSync(file, { force: true });
      await writeFileAtomic(file, renderVerificationReport(report));
    },
    async backUp(edited, bytes) {
      const name = `${sha256(Buffer.from(bytes).toString("hex")).slice(0, 8)}-${path.basename(edited)}`;
      await writeFileAtomic(path.join(openCache(root, BACKUPS), name), bytes);
    },
  };
}
