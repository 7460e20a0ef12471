import fs from "node:fs";
import path from "node:path";
import { CACHE_DIRECTORY, decodeText, globMatcher, openCache, ProofmarkError } from "@proofmark/core";
import { type JunitReport, parseReport } from "./junit";

export const MAX_REPORT_MIB = 64;
export const MAX_FOLDER_DEPTH = 100;
const WILDCARD = /[*?{[]/;

export function isGlob(pattern: string): boolean {
  return WILDCARD.test(pattern);
}

/**
 * Call it before the command, and its result after: only reports that were written in between are read. So an old
 * report never counts, and none of the user's files has to be deleted.
 */
export function watchReports(root: string, pattern: string): () => Promise<JunitReport> {
  // node:test and others do not make their report's folder.
  if (pattern.startsWith(`${CACHE_DIRECTORY}/`)) openCache(root);
  if (!isGlob(pattern)) fs.mkdirSync(path.join(root, path.dirname(pattern)), { recursive: true });
  const before = stampsOf(root, pattern);
  return async () => {
    const written = [...stampsOf(root, pattern)].filter(([file, stamp]) => before.get(file) !== stamp);
    if (written.length === 0) throw unreadable(`It wrote no report at ${pattern}`);
    const reports: JunitReport[] = [];
    for (const [file] of written) reports.push(await readReport(root, file));
    return {
      cases: reports.flatMap(({ cases }) => cases),
      texts: new Map(reports.flatMap(({ texts }) => [...texts])),
      suites: reports.flatMap(({ suites }) => suites),
      suiteFaults: reports.flatMap(({ suiteFaults }) => suiteFaults),
      hasUniqueNames: reports.every(({ hasUniqueNames }) => hasUniqueNames),
      isOneSuite: false,
    };
  };
}

async function readReport(root: string, file: string): Promise<JunitReport> {
  const onDisk = path.join(root, file);
  if (fs.statSync(onDisk).size > MAX_REPORT_MIB * 2 ** 20) throw unreadable(`${file} is over ${MAX_REPORT_MIB} MiB`);
  const bytes = fs.readFileSync(onDisk);
  return parseReport(decodeText(bytes) ?? bytes.toString(), file, root);
}

function unreadable(message: string): ProofmarkError {
  return new ProofmarkError("JUNIT_UNREADABLE", message, {
    help: "Point `junit` at the report that the command writes.",
  });
}

function stampsOf(root: string, pattern: string): Map<string, string> {
  const files = isGlob(pattern) ? filesUnder(root, "", pattern.split("/")).filter(globMatcher([pattern])) : [pattern];
  return new Map(
    files.sort().flatMap((file) => {
      const stats = fs.statSync(path.join(root, file), { bigint: true, throwIfNoEntry: false });
      return stats?.isFile() ? [[file, `${stats.ino} ${stats.size} ${stats.ctimeNs}`]] : [];
    }),
  );
}

/** Enters only the folders that the glob's next name allows. */
function filesUnder(root: string, folder: string, [next = "", ...rest]: readonly string[]): string[] {
  if (folder.split("/").length > MAX_FOLDER_DEPTH + 1) return [];
  const allows = next === "**" ? (name: string) => !/^(node_modules|\.git)$/.test(name) : globMatcher([next || "*"]);
  return fs.readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    if (!allows(entry.name)) return [];
    if (!entry.isDirectory()) return folder + entry.name;
    return next === "" ? [] : filesUnder(root, `${folder}${entry.name}/`, next === "**" ? [next] : rest);
  });
}
