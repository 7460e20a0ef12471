import { type FileSource, type NotMeasured, readText } from "@proofmark/core";
import type { Change } from "@proofmark/diff-census";
import type { ConfigContext } from "./reader";

const MAX_DIRECTORIES = 3000;
const EXAMPLES = 3;

export function configContext(change: Change, notMeasured: NotMeasured[]): ConfigContext {
  const added = new Set(change.files.flatMap(({ status, newPath }) => (status === "modified" ? [] : [newPath])));
  return {
    change,
    async read(path, side) {
      const text = change.trees && (await readText(change.trees[side], path).catch(() => undefined));
      return text === undefined ? undefined : { path, side, text };
    },
    existing: async (directory, test, limit = EXAMPLES) =>
      change.trees && search(change.trees.head, directory, (path) => !added.has(path) && test(path), limit),
    notMeasured: (what, reason) => void notMeasured.push({ what, reason }),
  };
}

async function search(
  tree: FileSource,
  start: string,
  test: (path: string) => boolean,
  limit: number,
): Promise<string[] | undefined> {
  const found: string[] = [];
  const queue = [start];
  for (const [visited, directory] of queue.entries()) {
    if (visited === MAX_DIRECTORIES) return found.length > 0 ? found : undefined;
    for (const { name, kind } of (await tree.list(directory)) ?? []) {
      const path = directory === "" ? name : `${directory}/${name}`;
      if (kind === "directory" && name !== "node_modules") queue.push(path);
      else if (kind === "file" && test(path) && found.push(path) === limit) return found;
    }
  }
  return found;
}
