import { isRecord, type Key } from "../../formats/document";
import { patternsOf } from "../patterns";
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
