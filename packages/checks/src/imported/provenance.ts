import fs from "node:fs";
import path from "node:path";
import type { FileEntry, FileSource } from "@proofmark/core";
import type { Comparison, Repository } from "@proofmark/diff-census";

export interface Provenance {
  /** From the repository's root, or absolute for a file outside it. */
  nameOf(file: string): string;
  /** Whether git brought the file, or a link or a submodule on the way to it. */
  isTracked(file: string): Promise<boolean>;
  /** The outermost path around the file that the head lacks, and so came with the download; else the file. */
  downloadOf(file: string): Promise<string | undefined>;
}

type Step = { path: string; kind: FileEntry["kind"] | undefined };

export async function provenanceIn(
  { head, change, worktree }: Comparison,
  repository: Repository | undefined,
): Promise<Provenance> {
  const root = repository && !repository.bare ? fs.realpathSync.native(repository.root) : undefined;
  const stepsInHead = stepsIn(head.tree === null ? undefined : change.trees?.head);
  // The checkout may be a merge of the head. A repository with no commit has none.
  const checkedOut = root ? await repository?.snapshot({ ref: "HEAD" }).catch(() => undefined) : undefined;
  const stepsInCheckout = stepsIn(checkedOut?.source);
  const untracked = new Set(worktree?.untracked);
  const patched = new Set(head.tree === null ? change.files.map(({ newPath }) => newPath) : []);

  /** The file's place in the repository as each link on its way is followed: first as written, last as on disk. */
  function namesOf(file: string): string[] {
    const spellings = [file];
    for (let part = file; part !== path.dirname(part); part = path.dirname(part)) {
      if (fs.existsSync(part)) spellings.splice(1, 0, path.join(fs.realpathSync.native(part), file.slice(part.length)));
    }
    const names = [...new Set(spellings)].map((one) => path.relative(root ?? ".", one).replaceAll(path.sep, "/"));
    return names.filter((name) => !name.startsWith("../") && !path.isAbsolute(name));
  }
  const isEntry = ({ kind }: Step) => kind !== undefined && kind !== "directory";

  return {
    nameOf: (file) => namesOf(file)[0] ?? file,
    async isTracked(file) {
      for (const name of namesOf(file)) {
        if (patched.has(name)) return true;
        if (!root) continue;
        if ((await stepsInHead(name)).some((step) => isEntry(step) && !untracked.has(step.path))) return true;
        if ((await stepsInCheckout(name)).some(isEntry)) return true;
      }
      return false;
    },
    async downloadOf(file) {
      const [name] = namesOf(file);
      return name && (await stepsInHead(name)).at(-1)?.path;
    },
  };
}

/** Follows a path down a tree, up to the first name that is no folder there. */
function stepsIn(tree: FileSource | undefined): (file: string) => Promise<Step[]> {
  const listings = new Map<string, Map<string, FileEntry["kind"]>>();
  return async (file) => {
    const steps: Step[] = [];
    let folder = "";
    for (const name of file.split("/")) {
      const kinds = listings.get(folder) ?? new Map((await tree?.list(folder))?.map((one) => [one.name, one.kind]));
      listings.set(folder, kinds);
      folder = path.posix.join(folder, name);
      steps.push({ path: folder, kind: kinds.get(name) });
      if (kinds.get(name) !== "directory") break;
    }
    return steps;
  };
}
