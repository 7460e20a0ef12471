import fs from "node:fs";
import path from "node:path";
import type { Implementation, SideName, SidesOptions } from "@proofmark/checks";
import { type NotMeasured, ProofmarkError, shorten } from "@proofmark/core";
import type { Repository, Snapshot } from "@proofmark/diff-census";

export interface DeltaSide {
  /** As it was given. */
  name: string;
  source: "worktree" | "commit" | "folder";
  commit?: string;
}

interface FoundSide {
  side: DeltaSide;
  implementation: Implementation;
  notMeasured: NotMeasured[];
}

const INSTALLED = /^(.*?\/)??(node_modules|\.?venv)(\/|$)/;

/** What the two names stand for, and what the worktree can lend them. */
export async function findSides(
  { a, b, repo = "." }: Record<SideName, string> & { repo?: string },
  repository: Repository | undefined,
): Promise<Record<SideName, FoundSide> & Pick<SidesOptions, "lender">> {
  const snapshot = repository?.bare === false ? await repository.snapshot("worktree") : undefined;
  const { untracked = [], ignored = [], submodules = [] } = snapshot?.worktree ?? {};
  // Installed packages are lent to both sides even where nobody had git ignore them.
  const installed = [...new Set(untracked.flatMap((file) => INSTALLED.exec(file)?.[0] ?? []))];

  async function find(name: string): Promise<FoundSide> {
    const folder = name === "." ? folderAt(repository?.root ?? repo) : (folderAt(name) ?? folderAt(repo, name));
    const commit = repository && (await commitNamed(repository, name, folder !== undefined));
    if (commit && folder) throw ambiguous(name);
    if (repository && commit) {
      const side = { name, source: "commit", commit: commit.commit } as const;
      return { side, implementation: { repository, tree: commit.tree }, notMeasured: [] };
    }
    if (folder === undefined) throw unknownSide(name, "is not a folder, and there is no repository to find a ref in");
    if (!repository || folder !== repository.root) {
      return { side: { name, source: "folder" }, implementation: { folder }, notMeasured: [] };
    }
    const { tree, notMeasured } = snapshot ?? (await repository.snapshot("worktree"));

    const implementation = { repository, tree };
    return { side: { name, source: "worktree" }, implementation, notMeasured };
  }

  const lender = repository && snapshot && { root: repository.root, ignored: [...ignored, ...installed], submodules };
  return { a: await find(a), b: await find(b), lender };
}

function folderAt(...names: string[]): string | undefined {
  const folder = path.resolve(...names);
  return names.at(-1) && fs.existsSync(folder) && fs.statSync(folder).isDirectory()
    ? fs.realpathSync(folder)
    : undefined;
}

async function commitNamed(repository: Repository, ref: string, isFolder: boolean): Promise<Snapshot | undefined> {
  // No ref's name starts so, and git would read some of them as a path in a commit.
  if (isFolder && (ref.startsWith(".") || path.isAbsolute(ref))) return undefined;
  try {
    return await repository.snapshot({ ref });
  } catch (error) {
    if (!(error instanceof ProofmarkError) || !["UNKNOWN_REF", "SHALLOW_CLONE"].includes(error.code)) throw error;
    if (isFolder) return undefined;
    throw error.code === "UNKNOWN_REF" ? unknownSide(ref, "is neither a folder nor a commit", error.help) : error;
  }
}

function unknownSide(name: string, fault: string, help = "Check the path, or name a repository with --repo DIR.") {
  return new ProofmarkError("UNKNOWN_REF", `"${shorten(name, 200)}" ${fault}.`, { help });
}

function ambiguous(name: string): ProofmarkError {
  const shown = shorten(name, 200);
  return new ProofmarkError("AMBIGUOUS_NAME", `"${shown}" is both a ref and a folder.`, {
    help: `Write ./${shown} for the folder, or ${shown}~0 for the ref.`,
  });
}
