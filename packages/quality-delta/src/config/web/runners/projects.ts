import { Computed, isRecord, type Key } from "../../formats/document";
import { type Pattern, patternsOf } from "../patterns";
import type { TestScope } from "./runner";

/** The projects that are given as folders, or as the settings files in them, as one scope. */
export async function delegatedTo(
  projects: readonly unknown[],
  at: readonly Key[],
  root: string,
): Promise<TestScope[]> {
  const folders = projects.map((project) => {
    if (typeof project !== "string") return isRecord(project) ? undefined : project;
    return project.replace(/(?:^|\/)[^/]*(?:\.(?:[cm]?[jt]s|json|\{[\w,]+\})|config[^/]*\*)$/, "") || ".";
  });
  const patterns = await patternsOf(folders, at, { root, syntax: "tree" });
  return patterns.length > 0 ? [{ root: "", at, include: [patterns], exclude: [], delegates: true }] : [];
}

/** A starting folder that is computed, as a list of one unknown pattern: what is included cannot be told then. */
export function unknownRoots(folders: readonly unknown[]): Promise<Pattern[]> {
  const computed = folders.filter(
    (folder) => folder instanceof Computed && !/^(?:__dirname|import\.meta\.dirname)$/.test(folder.code),
  );
  return patternsOf(computed, [], { root: "", syntax: "tree" });
}
