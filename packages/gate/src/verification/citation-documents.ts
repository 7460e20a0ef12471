import fs from "node:fs";
import path from "node:path";
import {
  compareText,
  diskSource,
  type FileSource,
  type NotMeasured,
  ProofmarkError,
  readText,
  shorten,
} from "@proofmark/core";
import { CONFIG_FILE, documentMatcher, isDocument, plainPath, SPEC_FOLDERS } from "@proofmark/verification";
import { type RepositoryOptions, withRepository, worktreeOf } from "../open";
import { pathWithin } from "../path-within";
import { readPolicy } from "../policy/read";
import { currentSnapshot } from "../rules/list";
import type { CitationSettings } from "./citation-reading";

/** A project's documents, and its settings for them. */
export interface Library {
  /** Undefined in a bare repository. */
  root: string | undefined;
  source: FileSource;
  settings: CitationSettings;
  /** Every document that git does not ignore. */
  list(): Promise<string[]>;
}

interface Selected {
  path: string;
  read(): Promise<string | undefined>;
}

const NEVER_ENTERED = [".git", "node_modules"];
export const UNMATCHED = "a path in citation_discipline.paths that matches no document";

export function withLibrary<T>(options: RepositoryOptions, work: (library: Library) => Promise<T>): Promise<T> {
  return withRepository(options, async (repository) => {
    const root = worktreeOf(repository);
    const snapshot = await currentSnapshot(repository);
    const source = root === undefined ? snapshot.source : diskSource(root);
    const policy = await readPolicy(source, { root, trees: [source] });
    const broken = policy.problems.find(({ message }) => message.includes(CONFIG_FILE));
    if (broken) throw broken;
    const list = async () => {
      const found: string[] = [];
      for await (const file of repository.listFiles(snapshot.tree)) if (isDocument(file.path)) found.push(file.path);
      return found;
    };
    return work({ root, source, settings: policy.verification.citation_discipline, list });
  });
}

/** The documents at the named paths; with none, those under the discipline. */
export async function selectDocuments(
  library: Library,
  named: readonly string[],
): Promise<{ selected: Selected[]; notMeasured: NotMeasured[] }> {
  const { source, settings } = library;
  if (named.length > 0) {
    const found = await Promise.all(named.map((name) => documentsAt(library, name)));
    return { selected: distinct(found.flat()), notMeasured: [] };
  }
  if (!settings.enabled) return { selected: [], notMeasured: [] };
  // A folder that is named outright is read even if git ignores it, as it often does .claude.
  const folders = settings.paths.length > 0 ? settings.paths.map(plainPath).filter(Boolean) : SPEC_FOLDERS;
  const all = [await library.list(), ...(await Promise.all(folders.map((folder) => walk(source, folder))))].flat();
  const unmatched = settings.paths.filter((one) => !one.startsWith("!") && !all.some(documentMatcher([one])));
  return {
    selected: distinct(all.filter(documentMatcher(settings.paths)).map((file) => inSource(source, file))),
    notMeasured: unmatched.map((what) => ({ what, reason: UNMATCHED })),
  };
}

/** A name is looked for from the current folder, then from the repository's root, and then taken for a glob. */
async function documentsAt({ root, source, list }: Library, name: string): Promise<Selected[]> {
  const candidates = root === undefined ? [] : [path.resolve(name), path.resolve(root, name)];
  const file = candidates.map((one) => (fs.existsSync(one) ? fs.realpathSync(one) : "")).find(Boolean);
  const found: Selected[] = [];
  if (root !== undefined && file) {
    const [folder, relative] = [diskSource(path.dirname(file)), path.basename(file)];
    for (const one of await walk(folder, relative)) {
      const absolute = path.join(folder.directory, one);
      found.push({ ...inSource(folder, one), path: pathWithin(root, absolute) ?? absolute });
    }
  } else if (name !== "") {
    found.push(...(await list()).filter(documentMatcher([name])).map((one) => inSource(source, one)));
  }
  if (found.length > 0) return found;
  throw new ProofmarkError("DOCUMENT_MISSING", `"${shorten(name, 200)}" is no Markdown document, and holds none.`, {
    help: "Name a .md or .mdx file, a folder or a glob; or name none, for the documents under citation discipline.",
  });
}

/** The documents at or under a path. Links are not followed. */
async function walk(source: FileSource, start: string): Promise<string[]> {
  const parent = start.slice(0, Math.max(0, start.lastIndexOf("/")));
  const entry = (await source.list(parent))?.find(({ name }) => path.posix.join(parent, name) === start);
  const below = async (file: string, kind: string | undefined): Promise<string[]> => {
    if (kind !== "directory") return kind === "file" && isDocument(file) ? [file] : [];
    const entries = ((await source.list(file)) ?? []).filter(({ name }) => !NEVER_ENTERED.includes(name));
    return (await Promise.all(entries.map((child) => below(`${file}/${child.name}`, child.kind)))).flat();
  };
  return below(start, entry?.kind);
}

function inSource(source: FileSource, file: string): Selected {
  return { path: file, read: () => readText(source, file) };
}

function distinct(documents: readonly Selected[]): Selected[] {
  return [...new Map(documents.map((one) => [one.path, one])).values()].sort((a, b) => compareText(a.path, b.path));
}
