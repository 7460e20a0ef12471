import { compareText, decodeText, type FileRole, type LanguageId, type NotMeasured } from "@proofmark/core";
import { type Change, type ChangedFile, type FileContent, pathOf, type Side } from "../change";
import { attributesIn } from "../classify/attributes";
import { languageOf } from "../classify/language";
import { type RoleAttributes, roleOf } from "../classify/role";
import { mapInBatches } from "./batches";
import type { Delta, Version } from "./delta";
import { diffLines } from "./line-diff";

interface Reading {
  /** The whole text, or the start of one that is too large. */
  text?: string;
  binary: boolean;
  /** Why the whole text cannot be had. */
  problem?: string;
}

type Labels = { language: LanguageId; role: FileRole };

interface Described {
  file: ChangedFile;
  delta: Delta;
  labels: Record<Side, Labels>;
  notMeasured: NotMeasured[];
}

/** Classifies and counts the files of a change. Texts are not kept: they are read again on demand. */
export async function assembleChange(
  deltas: readonly Delta[],
  trees: Change["trees"],
  notMeasured: readonly NotMeasured[] = [],
): Promise<Change> {
  // The base's attributes hold for both sides, so that a change cannot hide a file by marking it.
  const attributesOf = attributesIn(trees?.base);
  const described = await mapInBatches(deltas, (delta) => describe(delta, attributesOf));
  described.sort((a, b) => compareText(pathOf(a.file), pathOf(b.file)));
  const byKey = new Map(described.map((entry) => [keyOf(entry.file), entry]));
  return {
    files: described.map(({ file }) => file),
    notMeasured: [...notMeasured, ...described.flatMap((entry) => entry.notMeasured)],
    trees,
    read: (file, side) => contentOf(byKey.get(keyOf(file)), side),
    async lines(file) {
      const delta = byKey.get(keyOf(file))?.delta;
      return delta?.lines ?? changedLines(...(await Promise.all([read(delta?.base), read(delta?.head)])));
    },
  };
}

function keyOf({ oldPath, newPath }: ChangedFile): string {
  return `${oldPath ?? ""}\0${newPath ?? ""}`;
}

async function describe(delta: Delta, attributesOf: (path: string) => Promise<RoleAttributes>): Promise<Described> {
  const [base, head] = await Promise.all([read(delta.base), read(delta.head)]);
  const path = (delta.head ?? delta.base)?.path ?? "";
  const label = async (at: string, { text }: Reading): Promise<Labels> => {
    const language = languageOf(at, text);
    // Likewise, a generator's notice counts only when this change did not put it on an existing file.
    return {
      language,
      role: roleOf(at, { ...(await attributesOf(at)), language, text: (delta.base ? base : head).text }),
    };
  };
  const labels = { base: await label(delta.base?.path ?? path, base), head: await label(path, head) };
  const file: ChangedFile = {
    status: delta.status,
    oldPath: delta.base?.path ?? null,
    newPath: delta.head?.path ?? null,
    ...count(delta, base, head),
    ...labels[delta.head ? "head" : "base"],
  };
  const isSubmodule = delta.base?.kind === "submodule" || delta.head?.kind === "submodule";
  // A patch that holds its own lines has been measured as far as a census goes.
  const problem = delta.lines ? undefined : (head.problem ?? base.problem);
  const reason = isSubmodule ? "it is a submodule, and the changes inside it were not read" : problem;
  return { file, delta, labels, notMeasured: reason ? [{ what: path, reason }] : [] };
}

async function read(version: Version | undefined): Promise<Reading> {
  if (!version || version.kind === "submodule") return { binary: false };
  const content = await version.load();
  const bytes = content.status === "whole" ? content.bytes : content.start;
  const text = bytes && decodeText(bytes);
  const binary = bytes !== undefined && text === undefined;
  return { text, binary, problem: content.status === "whole" ? undefined : content.reason };
}

function changedLines(base: Reading, head: Reading): ReturnType<typeof diffLines> {
  if (head.problem || base.problem) return { added: [], deleted: [] };
  return diffLines(base.text ?? "", head.text ?? "");
}

function count(delta: Delta, base: Reading, head: Reading): NonNullable<Delta["counts"]> {
  if (base.binary || head.binary) return { added: 0, deleted: 0, binary: true };
  if (delta.counts) return delta.counts;
  const { added, deleted } = delta.lines ?? changedLines(base, head);
  return { added: added.length, deleted: deleted.length, binary: false };
}

async function contentOf(described: Described | undefined, side: Side): Promise<FileContent> {
  const version = described?.delta[side];
  if (!described || !version) return { status: "absent" };
  if (version.kind !== "file") return { status: "opaque" };
  const { text, binary, problem } = await read(version);
  if (problem && !binary) return { status: "unavailable", reason: problem };
  if (text === undefined) return { status: "opaque" };
  return { status: "text", path: version.path, text, id: version.id, ...described.labels[side] };
}
