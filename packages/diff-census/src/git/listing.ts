import { compareText, decodeText, ProofmarkError } from "@proofmark/core";
import { mapInBatches } from "../census/batches";
import { kindOfMode } from "../census/delta";
import { attributesIn } from "../classify/attributes";
import { languageOf } from "../classify/language";
import { roleOf } from "../classify/role";
import type { ListedFile } from "../comparison";
import type { Backend } from "./backend";
import { isTree, type Objects } from "./objects";

async function* regularFiles(objects: Objects, tree: string, prefix = ""): AsyncIterable<{ path: string; id: string }> {
  const entries = [...(await objects.tree(tree))];
  // Asking for the folders together saves a round trip for each. A failure surfaces when the walk gets there.
  await Promise.allSettled(entries.filter(([, entry]) => isTree(entry)).map(([, { id }]) => objects.tree(id)));
  for (const [name, entry] of entries) {
    if (isTree(entry)) yield* regularFiles(objects, entry.id, `${prefix}${name}/`);
    else if (kindOfMode(entry.mode) === "file") yield { path: prefix + name, id: entry.id };
  }
}

export async function* listFiles(objects: Objects, tree: string): AsyncIterable<ListedFile> {
  const attributesOf = attributesIn(objects.source(tree));
  for await (const { path, id } of regularFiles(objects, tree)) {
    const language = languageOf(path);
    yield { path, id, language, role: roleOf(path, { ...(await attributesOf(path)), language }) };
  }
}

export async function filesContaining(
  backend: Backend,
  objects: Objects,
  tree: string,
  literals: readonly string[],
): Promise<string[]> {
  if (literals.length === 0) return [];
  const wanted = literals.map((literal) => literal.toLowerCase());
  const source = objects.source(tree);
  const candidates = (await backend.search(tree, literals)) ?? (await allPaths(objects, tree));
  const matches = await mapInBatches(candidates, async (path) => {
    try {
      const bytes = await source.read(path);
      const text = (bytes && decodeText(bytes))?.toLowerCase();
      return text !== undefined && wanted.some((literal) => text.includes(literal)) ? [path] : [];
    } catch (error) {
      // It cannot be ruled out. The caller learns why when it reads the file.
      if (error instanceof ProofmarkError && ["FILE_TOO_LARGE", "OBJECT_MISSING"].includes(error.code)) return [path];
      throw error;
    }
  });
  return matches.flat().sort(compareText);
}

async function allPaths(objects: Objects, tree: string): Promise<string[]> {
  const paths: string[] = [];
  for await (const { path } of regularFiles(objects, tree)) paths.push(path);
  return paths;
}
