import { posix } from "node:path";
import { pathOf } from "@proofmark/diff-census";
import type { ConfigContext } from "../reader";

/** The lines that the change adds to or deletes from those other configuration files whose path passes the test. */
export async function linesElsewhere(
  own: string,
  { change }: ConfigContext,
  kind: RegExp,
): Promise<{ added: string[]; deleted: string[] }> {
  const others = change.files.filter((file) => file.role === "config" && pathOf(file) !== own);
  const lines = await Promise.all(
    others.filter((file) => kind.test(posix.basename(pathOf(file)))).map((file) => change.lines(file)),
  );
  const textsOf = (side: "added" | "deleted"): string[] => lines.flatMap((file) => file[side].map(({ text }) => text));
  return { added: textsOf("added"), deleted: textsOf("deleted") };
}

/** Files that hold commands, where a setting can be a flag. */
export const COMMAND_FILES = /^package\.json$|\.ya?ml$|^Makefile$|^justfile$/i;

/** Whether some line names the same path as the pattern, however it spells the wildcards around it. */
export function namesPath(lines: readonly string[], pattern: string): boolean {
  const stem = stemOf(pattern);
  return stem !== "" && lines.some((line) => line.split(/[\s"'`=[\]]+/).some((word) => stemOf(word) === stem));
}

function stemOf(pattern: string): string {
  const names = pattern.replace(/^!+|,$/g, "").split("/");
  return names.filter((name) => !/^(?:\*{0,2}|\.|<rootDir>)$/.test(name)).join("/");
}
