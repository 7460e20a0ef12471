import type { FilePatch } from "./file-patch";

/** All that a patch says about one file, oldest first. A series of commits can say several things. */
export interface FileHistory {
  patches: FilePatch[];
  first: FilePatch;
  last: FilePatch;
}

export function historiesOf(patches: readonly FilePatch[]): FileHistory[] {
  const histories: FileHistory[] = [];
  const byPath = new Map<string | null, FileHistory>();
  for (const patch of isNewestFirst(patches) ? patches.toReversed() : patches) {
    const from = patch.oldPath ?? patch.newPath;
    const earlier = patch.status === "copied" ? undefined : byPath.get(from);
    const history = earlier ?? { patches: [], first: patch, last: patch };
    if (earlier) byPath.delete(from);
    else histories.push(history);
    history.patches.push(patch);
    history.last = patch;
    byPath.set(patch.newPath ?? patch.oldPath, history);
  }
  return histories.filter(({ first, last }) => first.oldPath !== null || last.newPath !== null);
}

/** `git log -p` starts with the newest commit, which shows in how the blob ids link up. */
function isNewestFirst(patches: readonly FilePatch[]): boolean {
  const seen = new Map<string | null, FilePatch>();
  let votes = 0;
  for (const patch of patches) {
    const above = seen.get(patch.newPath ?? patch.oldPath);
    if (above) votes += Number(above.oldId === patch.newId) - Number(above.newId === patch.oldId);
    seen.set(patch.oldPath ?? patch.newPath, patch);
  }
  return votes > 0;
}
