import { compareText, type FileSource, type NotMeasured, ProofmarkError, shorten } from "@proofmark/core";
import { digestOf, textAt } from "../read";
import { joinPath, type Place, parentOf, type Resolution } from "../resolve";
import { resolveWritten } from "../spelling";
import { applicability } from "./conditions";
import type { ModuleGuide, ModuleGuides } from "./guide";
import { importsIn } from "./imports";
import { type Candidate, candidatesIn } from "./locations";

export const MAX_IMPORT_HOPS = 5;
export const MAX_IMPORTS_PER_GUIDE = 200;

/** The guides that apply to the changed files. Only those files' folders and their ancestors are looked in. */
export async function findModuleGuides(source: FileSource, changedPaths: readonly string[]): Promise<ModuleGuides> {
  const search = new GuideSearch(source);
  for (const [path, beneath] of pathsByAncestor(changedPaths)) {
    for (const candidate of await candidatesIn({ source, path }, search.notMeasured)) {
      await search.consider(candidate, path, beneath);
    }
  }
  await search.followImports();
  return { guides: search.guides(), notMeasured: search.notMeasured };
}

function pathsByAncestor(paths: readonly string[]): Map<string, string[]> {
  const beneath = new Map<string, string[]>();
  for (const path of paths.toSorted(compareText)) {
    const names = path.split("/");
    for (const ancestor of names.map((_, depth) => names.slice(0, depth).join("/"))) {
      const list = beneath.get(ancestor) ?? [];
      list.push(path);
      beneath.set(ancestor, list);
    }
  }
  return beneath;
}

class GuideSearch {
  readonly notMeasured: NotMeasured[] = [];
  private readonly skipped = new Set<string>();
  private readonly found = new Map<string, ModuleGuide>();
  /** Guides that came to apply to more files, so that their imports must too. It grows while it is worked through. */
  private readonly pending: { guide: ModuleGuide; text: string; hops: number }[] = [];

  constructor(private readonly source: FileSource) {}

  guides(): ModuleGuide[] {
    return [...this.found.values()].sort((a, b) => compareText(a.path, b.path));
  }

  async consider({ folder, name, kind, conditional }: Candidate, directory: string, beneath: string[]): Promise<void> {
    const target = await this.locate(folder, name);
    if (target.kind === "directory" || (target.kind === "missing" && name.includes("/"))) return;
    const text = await this.read(target, joinPath(folder.path, name));
    if (text === undefined || target.kind !== "file") return;
    try {
      const applies = conditional ? applicability(text, kind, directory, beneath) : { paths: beneath };
      this.add({ path: target.path, kind, sha256: digestOf(text), ...applies }, text, 0);
    } catch (error) {
      if (!(error instanceof ProofmarkError)) throw error;
      this.skip(target.path, "one of its globs is too complex");
    }
  }

  async followImports(): Promise<void> {
    for (const { guide, text, hops } of this.pending) {
      // What a guide points at may be source code, where an `@` means something else.
      const names = hops === 0 || /\.md[cx]?$/i.test(guide.path) ? importsIn(text) : [];
      if (names.length > MAX_IMPORTS_PER_GUIDE) {
        this.skip(`imports of ${guide.path}`, `only the first ${MAX_IMPORTS_PER_GUIDE} are followed`);
      }
      for (const name of names.slice(0, MAX_IMPORTS_PER_GUIDE)) await this.follow(guide, name, hops + 1);
    }
  }

  private async follow(importer: ModuleGuide, name: string, hops: number): Promise<void> {
    const what = `@${shorten(name, 200)} in ${importer.path}`;
    let target = await this.locate({ source: this.source, path: parentOf(importer.path) }, name);
    if (target.kind === "missing" && importer.kind === "cursor") {
      target = await this.locate({ source: this.source, path: "" }, name);
    }
    if (target.kind !== "file") {
      if (/\.mdc?$/i.test(name)) this.skip(what, "it is not a file of this repository");
    } else if (hops > MAX_IMPORT_HOPS) {
      if (!this.found.has(target.path)) this.skip(what, `imports are followed for ${MAX_IMPORT_HOPS} hops`);
    } else {
      const text = await this.read(target, what);
      const guide = { path: target.path, kind: "import", paths: importer.paths, importedBy: importer.path } as const;
      if (text !== undefined) this.add({ ...guide, sha256: digestOf(text) }, text, hops);
    }
  }

  private add(guide: ModuleGuide, text: string, hops: number): void {
    const earlier = this.found.get(guide.path);
    const paths = [...new Set([...(earlier?.paths ?? []), ...guide.paths])].sort(compareText);
    if (paths.length === (earlier?.paths.length ?? 0)) return;
    const merged = { ...(earlier ?? guide), paths };
    this.found.set(guide.path, merged);
    this.pending.push({ guide: merged, text, hops });
  }

  private async locate(from: Place, name: string): Promise<Resolution> {
    const { target } = await resolveWritten(from, name);
    return "source" in target && target.source !== this.source ? { kind: "outside" } : target;
  }

  private async read(target: Resolution, what: string): Promise<string | undefined> {
    const read = await textAt(target);
    if ("text" in read) return read.text;
    this.skip(what, read.fault);
    return undefined;
  }

  private skip(what: string, fault: string): void {
    if (this.skipped.has(what)) return;
    this.skipped.add(what);
    this.notMeasured.push({ what, reason: `guide not read: ${fault}` });
  }
}
