import { type FileRole, groupBy } from "@proofmark/core";
import type { Change, ChangedFile } from "@proofmark/diff-census";
import { type Declaration, type Outline, readOutline } from "@proofmark/syntax";

/** What a change did to one file of the program. */
export interface Edit {
  file: ChangedFile;
  /** Declarations that are different or gone, and those in the file that use them. Undefined: it may be any. */
  touched: Set<string> | undefined;
  /** Declared before, and no longer in this file. */
  dropped: string[];
  /** Declared now. */
  declared: string[];
  /** Names and literals that the file no longer holds. */
  lostWords: string[];
}

const PROGRAM_ROLES: readonly FileRole[] = ["source", "generated", "vendored"];

/** The edits that can change behaviour. One of comments or layout alone is left out. */
export async function readEdits(change: Change): Promise<Edit[]> {
  const edits: Edit[] = [];
  for (const file of change.files.filter(({ role }) => PROGRAM_ROLES.includes(role))) {
    const edit = await readEdit(change, file);
    if (edit) edits.push(edit);
  }
  return edits;
}

async function readEdit(change: Change, file: ChangedFile): Promise<Edit | undefined> {
  const [before, after] = await Promise.all(
    (["base", "head"] as const).map(async (side) => {
      const content = await change.read(file, side);
      if (content.status === "absent" || (side === "base" && file.status === "copied")) return null;
      return content.status === "text" && file.role === "source" ? readOutline(content) : undefined;
    }),
  );
  if (before && after && before.digest === after.digest) return undefined;
  const declared = after?.declarations.map(({ name }) => name) ?? [];
  if (before === null) return { file, touched: new Set(), dropped: [], declared, lostWords: [] };
  if (!before || after === undefined) return { file, touched: undefined, dropped: [], declared, lostWords: [] };

  const [stillDeclared, stillSaid] = [new Set(declared), new Set(after?.words)];
  const stillImported = new Set(after?.imports);
  const isConfined =
    after && before.looseDigest === after.looseDigest && before.imports.every((from) => stillImported.has(from));
  return {
    file,
    touched: isConfined ? touchedNames(before, after) : undefined,
    dropped: before.declarations.map(({ name }) => name).filter((name) => !stillDeclared.has(name)),
    declared,
    lostWords: before.words.filter((word) => !stillSaid.has(word)),
  };
}

function touchedNames(before: Outline, after: Outline): Set<string> {
  const identity = ({ owners, name, digest }: Declaration): string => [...owners, name, digest].join("\0");
  const intact = new Set(after.declarations.map(identity));
  const touched = new Set(before.declarations.filter((one) => !intact.has(identity(one))).map(({ name }) => name));
  if (touched.size === 0) return touched;
  const users = groupBy(
    after.declarations.flatMap(({ name, words }) => words.map((word) => ({ name, word }))),
    ({ word }) => word,
  );
  for (const used of touched) for (const { name } of users.get(used) ?? []) touched.add(name);
  return touched;
}
