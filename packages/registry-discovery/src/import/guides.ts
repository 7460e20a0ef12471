import { type FileSource, type NotMeasured, ProofmarkError } from "@proofmark/core";
import { GuideBudget } from "../guides/budget";
import { conditionOf } from "../guides/conditions";
import { MAX_IMPORT_HOPS, MAX_IMPORTS_PER_GUIDE } from "../guides/find";
import { importsIn } from "../guides/imports";
import { candidatesIn } from "../guides/locations";
import { textAt } from "../read";
import { joinPath, parentOf, type Resolution, resolve } from "../resolve";
import { pathMatcher } from "../scope";
import { resolveWritten } from "../spelling";

export interface Guide {
  path: string;
  text: string;
  /** Globs from the repository's root. One file may be listed again with others. */
  paths: string[];
}

export interface LoadedGuides {
  guides: Guide[];
  notMeasured: NotMeasured[];
}

const HOST_FOLDER = /(?:^|\/)\.(?:claude|cursor|github)(?:\/.*)?$/;
const FOLDER_GUIDE = /(?:^|\/)(?:(?:AGENTS|CLAUDE|GEMINI)(?:\.\w+)?\.md|\.cursorrules)$/i;

/** Every guide in the folders that `enters` admits, outermost first, with the files that they import. */
export async function findGuides(source: FileSource, enters: (folder: string) => boolean): Promise<LoadedGuides> {
  const loader = new Loader(source);
  const folders = [""];
  for (const path of folders) {
    for (const { folder, name, kind, conditional } of await candidatesIn({ source, path }, loader.notMeasured)) {
      const target = await resolve(folder, name);
      if (target.kind === "directory" || (target.kind === "missing" && name.includes("/"))) continue;
      const file = await loader.read(target, joinPath(folder.path, name));
      const globs = file && conditional ? conditionOf(file.text) : "always";
      if (file && globs.length === 0 && kind !== "claude") {
        loader.skip(file.path, "it has no globs and does not always apply; name it to import it");
      } else if (file) await loader.add({ ...file, paths: scopeOf(path, globs) });
    }
    const children = ((await source.list(path)) ?? []).filter(({ kind }) => kind === "directory");
    folders.push(
      ...children.map(({ name }) => joinPath(path, name)).filter((one) => !HOST_FOLDER.test(one) && enters(one)),
    );
  }
  return { guides: loader.guides, notMeasured: loader.notMeasured };
}

/** Files of any name. Only one with a guide's name, or in a host's folder, is held to its folder. */
export async function namedGuides(source: FileSource, files: readonly Omit<Guide, "paths">[]): Promise<LoadedGuides> {
  const loader = new Loader(source);
  for (const file of files) {
    const parent = parentOf(file.path);
    const isPlaced = FOLDER_GUIDE.test(file.path) || HOST_FOLDER.test(parent);
    await loader.add({
      ...file,
      paths: scopeOf(isPlaced ? parent.replace(HOST_FOLDER, "") : "", conditionOf(file.text)),
    });
  }
  return { guides: loader.guides, notMeasured: loader.notMeasured };
}

function scopeOf(directory: string, globs: readonly string[] | "always"): string[] {
  const folder = directory.replace(/[*?()[\]{}!]/g, "[$&]").replaceAll("[!]", "?");
  if (globs === "always" || globs.length === 0) return [joinPath(folder, "**")];
  return globs.map((written) => {
    const negation = written.startsWith("!") ? "!" : "";
    const glob = written.slice(negation.length).replace(/\\(?=[\w*])/g, "/");
    const anchored = glob.includes("/") || glob === "**" ? glob.replace(/^\.?\//, "") : `**/${glob}`;
    return negation + (anchored.startsWith(`${directory}/`) ? anchored : joinPath(folder, anchored));
  });
}

class Loader {
  readonly guides: Guide[] = [];
  readonly notMeasured: NotMeasured[] = [];
  private readonly seen = new Set<string>();
  private readonly budget = new GuideBudget();

  constructor(private readonly source: FileSource) {}

  async add(guide: Guide, hops = 0): Promise<void> {
    const key = keyOf(guide);
    if (this.seen.has(key)) return;
    this.seen.add(key);
    const refusal = this.budget.refusal(guide.text);
    if (refusal) return this.skip(guide.path, refusal);
    if (!areValid(guide.paths)) return this.skip(guide.path, "one of its globs is too complex");
    this.guides.push(guide);
    // An import may be source code or a manifest, which holds no directives.
    const names = importsIn(guide.text).filter((name) => /\.(?:md[cx]?|markdown|txt)$/i.test(name));
    for (const [at, name] of names.entries()) {
      const what = `@${name} in ${guide.path}`;
      if (hops >= MAX_IMPORT_HOPS || at >= MAX_IMPORTS_PER_GUIDE)
        return this.skip(what, "it is past the limit on imports");
      const target = await this.locate(guide.path, name);
      if (target.kind === "file" && this.seen.has(keyOf({ path: target.path, paths: guide.paths }))) continue;
      const file = await this.read(target, what);
      if (file) await this.add({ ...file, paths: guide.paths }, hops + 1);
    }
  }

  async read(target: Resolution, what: string): Promise<Omit<Guide, "paths"> | undefined> {
    const isHere = target.kind === "file" && target.source === this.source;
    const read = isHere ? await textAt(target) : { fault: "it is not a file of this repository" };
    if ("fault" in read) this.skip(what, read.fault);
    return isHere && "text" in read ? { path: target.path, text: read.text } : undefined;
  }

  skip(what: string, fault: string): void {
    this.notMeasured.push({ what, reason: `guide not read: ${fault}` });
  }

  private async locate(importer: string, name: string): Promise<Resolution> {
    const { target: beside } = await resolveWritten({ source: this.source, path: parentOf(importer) }, name);
    return beside.kind === "missing" && importer.endsWith(".mdc")
      ? resolve({ source: this.source, path: "" }, name)
      : beside;
  }
}

function keyOf({ path, paths }: Omit<Guide, "text">): string {
  return [path, ...paths].join("\0");
}

function areValid(globs: readonly string[]): boolean {
  try {
    pathMatcher(globs);
    return true;
  } catch (error) {
    if (!(error instanceof ProofmarkError)) throw error;
    return false;
  }
}
