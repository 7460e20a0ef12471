import { posix } from "node:path";
import { type Change, type ChangedFile, pathOf } from "@proofmark/diff-census";
import { memoize, perObject } from "../../memo";
import type { ConfigContext } from "../reader";

/** The lines that the change adds to or deletes from those other configuration files whose path passes the test. */
export async function linesElsewhere(
  own: string,
  { change }: ConfigContext,
  kind: RegExp,
): Promise<{ added: string[]; deleted: string[] }> {
  const others = configsOf(change).filter(({ path, name }) => path !== own && kind.test(name));
  const lines = await Promise.all(others.map(({ file }) => linesOf(change)(file)));
  const textsOf = (side: "added" | "deleted"): string[] => lines.flatMap((file) => file[side].map(({ text }) => text));
  return { added: textsOf("added"), deleted: textsOf("deleted") };
}

// In a monorepo, each changed configuration asks about all the others.
const linesOf = perObject((change: Change) => memoize((file: ChangedFile) => change.lines(file)));
const configsOf = perObject(({ files }: Change) =>
  files
    .filter(({ role }) => role === "config")
    .map((file) => ({ file, path: pathOf(file), name: posix.basename(pathOf(file)) })),
);

/** Files that hold commands, where a setting can be a flag. */
export const COMMAND_FILES = /^package\.json$|\.ya?ml$|^Makefile$|^justfile$/i;

/** Whether some line names the same path as the pattern, however it spells the wildcards around it. */
export function namesPath(lines: readonly string[], pattern: string): boolean {
  const stem = stemOf(pattern);
  return (
    stem !== "" &&
    lines.some(
      (line) =>
        line.includes(stem.split("/", 1)[0] ?? "") && line.split(/[\s"'`=[\]]+/).some((word) => stemOf(word) === stem),
    )
  );
}

function stemOf(pattern: string): string {
  const names = pattern.replace(/^!+|,$/g, "").split("/");
  return names.filter((name) => !/^(?:\*{0,2}|\.|<rootDir>)$/.test(name)).join("/");
}
