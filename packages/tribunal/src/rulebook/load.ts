import { posix } from "node:path";
import { type FileSource, type NotMeasured, ProofmarkError, readText } from "@proofmark/core";
import { findGuides, GuideBudget, type Registry } from "@proofmark/registry-discovery";
import { type Binding, bind } from "./bindings";
import { bansOf, type RuleFile, type Rules, readRules } from "./read";
import { comesUp, topicsOf } from "./topics";

export interface Rulebook extends Rules {
  /** The files that were read, and the folders that were looked in. */
  files: string[];
  folders: string[];
  /** Those of `files` that are registries. A rule in one counts as written only if a detector enforces it. */
  registries?: string[];
  notMeasured: NotMeasured[];
}

interface RulebookOptions {
  /** The text that is to be judged. A domain's file is read only if its topic comes up. Default: all are read. */
  about?: string | undefined;
  registries?: readonly Registry[];
  bindings?: readonly Binding[];
  /** Folders that hold specs. */
  specs?: readonly string[];
}

const RULES_FOLDER = "docs/rules";
const ALWAYS_READ = /\/(critical-rules[\w-]*|radical-honesty|autonomous-safety|zero-project-leakage)\.md$/i;
const MAX_DEPTH = 3;
const MAX_FILES = 1000;
const MAX_FOLDERS = 1000;

/** The root's guides with their imports, `docs/rules`, and the registries' titles. */
export async function loadRulebook(source: FileSource, options: RulebookOptions = {}): Promise<Rulebook> {
  const { about, registries = [], bindings = [], specs = [] } = options;
  const { guides, notMeasured } = await findGuides(source, () => false);
  const files = new Map<string, RuleFile>();
  for (const { path, text, paths } of guides) {
    if (paths.some((glob) => /^\*\*(\/\*)?$/.test(glob)))
      files.set(path, { path, text, isCanonical: isCanonical(path) });
  }
  const { documents, folders } = await documentsUnder(source, RULES_FOLDER, notMeasured);
  const budget = new GuideBudget();
  if (documents.length > MAX_FILES)
    notMeasured.push({ what: RULES_FOLDER, reason: `only its first ${MAX_FILES} files are read` });
  for (const path of documents.slice(0, MAX_FILES).filter((one) => !files.has(one))) {
    const topics = path.split("/").length > 3 && !ALWAYS_READ.test(path) ? topicsOf(path) : undefined;
    if (topics && about !== undefined && !comesUp(topics, about)) continue;
    const text = await textOrReport(source, path, budget, notMeasured);
    if (text !== undefined) files.set(path, { path, text, topics, isCanonical: isCanonical(path) });
  }

  // One at a time, so that only one file's syntax tree is in memory.
  const read: Rules[] = [];
  for (const file of files.values()) read.push(await readRules(file));
  // A rule that was drafted from a guide is enforced from the guide.
  const declared = registries.flatMap(({ path, rules }) =>
    rules
      .filter(({ source: origin }) => !origin)
      .map(({ id, title, line }) => ({ id, file: path, lines: [line, line] as [number, number], text: title })),
  );
  const rules = [...read.flatMap((one) => one.rules), ...declared];
  const bans = [...read.flatMap((one) => one.bans), ...declared.flatMap(bansOf)];
  const bound = await bind({ rules, bans }, bindings, [...files.values()]);
  for (const ban of bound.bans) if (ban.act === "no-spec" && specs.length > 0) ban.names = [...specs];
  return {
    ...bound,
    files: [...files.keys(), ...registries.map(({ path }) => path)],
    folders,
    registries: registries.map(({ path }) => path),
    notMeasured: [...notMeasured, ...bound.notMeasured],
  };
}

export async function documentsUnder(
  source: FileSource,
  top: string,
  notMeasured: NotMeasured[],
): Promise<{ documents: string[]; folders: string[] }> {
  const [documents, folders]: [string[], string[]] = [[], [top]];
  const skip = (what: string, cause: string) => notMeasured.push({ what, reason: `its rules were not read: ${cause}` });
  const beside = top === "" ? [] : await source.list(posix.dirname(top));
  for (const { name, kind } of beside ?? []) {
    const path = `${posix.dirname(top)}/${name}`;
    if (path === top && kind === "symlink") skip(path, "it is a link");
    if (path !== top && path.toLowerCase() === top && kind === "directory") folders.push(path);
  }
  for (const folder of folders) {
    for (const { name, kind } of (await source.list(folder)) ?? []) {
      const path = [folder, name].filter(Boolean).join("/");
      if (kind === "file" && /\.md$/i.test(name)) documents.push(path);
      if (kind === "symlink" && /\.md$|^[^.]*$/i.test(name)) skip(path, "it is a link");
      if (kind !== "directory") continue;
      if (path.split("/").length - top.split("/").length > MAX_DEPTH)
        skip(path, `it is over ${MAX_DEPTH} folders deep`);
      else if (folders.length >= MAX_FOLDERS) skip(path, `it is past the first ${MAX_FOLDERS} folders`);
      else folders.push(path);
    }
  }
  return { documents, folders };
}

export async function textOrReport(
  source: FileSource,
  path: string,
  budget: GuideBudget,
  notMeasured: NotMeasured[],
): Promise<string | undefined> {
  const text = await readText(source, path).catch((error) => {
    if (!(error instanceof ProofmarkError)) throw error;
  });
  const refusal = typeof text === "string" ? budget.refusal(text) : "it is not text of up to 512 KiB";
  if (typeof text === "string" && refusal === undefined) return text;
  notMeasured.push({ what: path, reason: `its rules were not read: ${refusal}` });
  return undefined;
}

function isCanonical(path: string): boolean {
  return /^(\.claude\/)?(CLAUDE|AGENTS|GEMINI)\.md$|critical-rules/i.test(path);
}
