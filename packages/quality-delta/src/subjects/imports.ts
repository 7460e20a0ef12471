import { type FileSource, readText } from "@proofmark/core";
import { languageOf } from "@proofmark/diff-census";
import { locateImport, readOutline, type SourceText } from "@proofmark/syntax";
import { memoize, perObject } from "../memo";

/** Past this many files, a test reaches too much for a change to be ruled out. */
const MAX_REACHED = 30;

export interface Reach {
  /** Each file that is imported, directly or not, with the files that import it. */
  importers: Map<string, string[]>;
  /** Imports that name no file. Some may still be in this repository. */
  packages: string[];
}

/** Follows a test file's imports. Undefined when they lead too far, or to something that cannot be read. */
export async function reachOf(
  start: Pick<SourceText, "path" | "language">,
  imports: readonly string[],
  tree: FileSource,
): Promise<Reach | undefined> {
  const reach: Reach = { importers: new Map(), packages: [] };
  const queue = [{ ...start, imports }];
  for (const importer of queue) {
    for (const from of importer.imports) {
      const candidates = locateImport(from, importer);
      const path = candidates && (await firstFile(candidates, tree));
      if (!path) {
        // A path that leads nowhere is built, so anything may be behind it.
        if (candidates && from.startsWith(".")) return undefined;
        reach.packages.push(from);
        continue;
      }
      const known = reach.importers.get(path);
      reach.importers.set(path, [...(known ?? []), importer.path]);
      if (known) continue;
      if (reach.importers.size > MAX_REACHED) return undefined;
      const language = languageOf(path);
      const text = await readText(tree, path).catch(() => undefined);
      if (text === undefined) return undefined;
      queue.push({ path, language, imports: (await readOutline({ path, language, text }))?.imports ?? [] });
    }
  }
  return reach;
}

async function firstFile(candidates: readonly string[], tree: FileSource): Promise<string | undefined> {
  for (const path of candidates) {
    const slash = path.lastIndexOf("/");
    const names = path.startsWith("..") ? undefined : await filesIn(tree)(path.slice(0, Math.max(0, slash)));
    if (names?.has(path.slice(slash + 1))) return path;
  }
  return undefined;
}

const filesIn = perObject((tree: FileSource) =>
  memoize(async (folder: string) => {
    const entries = (await tree.list(folder)) ?? [];
    return new Set(entries.filter(({ kind }) => kind === "file").map(({ name }) => name));
  }),
);
