import fs from "node:fs";
import path from "node:path";
import { ProofmarkError } from "@proofmark/core";
import { type Repository, roleOf } from "@proofmark/diff-census";
import { isManifest } from "@proofmark/quality-delta";
import type { Bench, LoopPorts } from "@proofmark/verification";
import { deltaCheck, verifyDelta } from "./delta";
import { withScratchCheckout } from "./scratch-checkout";

export interface BenchOptions {
  /** The target, whose merge base the second implementation starts from. Default: the default branch. */
  base?: string | undefined;
  /** The check whose tests are compared, where the policy has several. */
  check?: string | undefined;
  /** A second implementation that is already written. */
  folder?: string | undefined;
  signal?: AbortSignal | undefined;
}

/** The commit that the change starts from. */
export async function startOf(repository: Repository, { base }: BenchOptions): Promise<string> {
  const comparison = await repository.compare({ base });
  const hasCode = comparison.change.files.some(({ role }) => role === "source");
  if (hasCode && comparison.base.commit) return comparison.base.commit;
  throw new ProofmarkError("NO_CHANGE", `No source file differs from the base, which is ${comparison.base.reason}.`, {
    help: "The Critic must start from a commit without the implementation. Name one with --base REF.",
  });
}

/** Fails at once where the tests could not be compared, before any Critic is paid. */
export async function benchFor(repository: Repository, options: BenchOptions): Promise<LoopPorts["withBench"]> {
  const { check, signal } = options;
  const repo = repository.root;
  await deltaCheck({ repo, check });
  const compare = (folder: string) => verifyDelta({ repo, a: repo, b: path.resolve(folder), check, signal });
  const { folder: given } = options;
  if (given !== undefined) return (use) => use({ folder: given, compare: () => compare(given) });
  const ref = await startOf(repository, options);
  return (use) => withScratchCheckout({ repo, ref, signal }, (folder) => use(watched(folder, compare)));
}

function watched(folder: string, compare: (folder: string) => ReturnType<Bench["compare"]>): Bench {
  const before = marksOf(folder);
  return {
    folder,
    async compare() {
      const after = marksOf(folder);
      const edited = [...new Set([...before.keys(), ...after.keys()])].filter(
        (file) => before.get(file) !== after.get(file),
      );
      const manifests = edited.filter(isEnvironment).map((file) => `${file} was edited. Put it back as it was.`);
      if (manifests.length > 0) return manifests;
      return edited.some((file) => roleOf(file) === "source") ? compare(folder) : ["No source file was written."];
    },
  };
}

function isEnvironment(file: string): boolean {
  return roleOf(file) === "lockfile" || isManifest(file);
}

/** What tells whether each file was edited. A manifest goes by its text, so that one which was put back is as it was. */
function marksOf(folder: string, within = "", marks = new Map<string, string>()): Map<string, string> {
  for (const entry of fs.readdirSync(path.join(folder, within), { withFileTypes: true })) {
    const name = path.posix.join(within, entry.name);
    const file = path.join(folder, name);
    if (entry.isDirectory()) marksOf(folder, name, marks);
    else if (entry.isFile() && isEnvironment(name)) marks.set(name, fs.readFileSync(file, "latin1"));
    else marks.set(name, String(fs.lstatSync(file).ctimeMs));
  }
  return marks;
}
