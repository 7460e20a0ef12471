import { posix } from "node:path";
import { type FileSource, readText } from "@proofmark/core";
import { locateModule, type Module, readFacts } from "@proofmark/syntax";
import { memoize } from "../memo";
import type { Version } from "../versions";
import { Entries } from "./entries";
import { isUnconditional, runs } from "./running";

/** So that the cost follows the change. */
const MAX_FILES = 200;

export interface Declared {
  module: Module;
  name: string;
  version: Version;
  /** Where its code may be. */
  paths: string[];
}

export function declaredIn(version: Version): Declared[] {
  return version.facts.modules.flatMap((module) =>
    module.name === undefined ? [] : [{ module, name: module.name, version, paths: locateModule(module, version) }],
  );
}

export function isOff({ module }: Declared): boolean {
  return isUnconditional({ when: module.leftOut });
}

/** Reads the modules of the head, whether or not they changed. */
export class ModuleFiles {
  constructor(private readonly tree: FileSource) {}

  /** How many tests would run if the module were compiled, those of its own modules included. */
  async testsIn(declared: Declared): Promise<number> {
    const paths = new Set(declared.paths);
    let count = 0;
    for (const path of paths) {
      const file = await this.read(path, declared.version);
      if (!file) continue;
      const side = new Entries([file]);
      count += side.ofKind("test").filter((test) => runs(test, side)).length;
      const inner = declaredIn(file).filter((one) => !isOff(one));
      if (paths.size < MAX_FILES) for (const one of inner.flatMap((next) => next.paths)) paths.add(one);
    }
    return count;
  }

  /** Two crates may share a module, as the files of a `tests` folder do. */
  async isDeclaredBeside({ name, version, paths }: Declared): Promise<boolean> {
    const folder = posix.dirname(version.path);
    const entries = await this.tree.list(folder === "." ? "" : folder);
    const others = (entries ?? [])
      .map((entry) => posix.join(folder, entry.name))
      .filter((path) => path !== version.path && posix.extname(path) === posix.extname(version.path));
    for (const path of others.slice(0, MAX_FILES)) {
      if (!(await this.textOf(path))?.includes(name)) continue;
      const file = await this.read(path, version);
      if (file && declaredIn(file).some((other) => other.paths.some((one) => paths.includes(one)))) return true;
    }
    return false;
  }

  private async read(path: string, like: Version): Promise<Version | undefined> {
    const text = await this.textOf(path);
    if (text === undefined) return undefined;
    const file = { ...like, side: "head", role: "test", path, text } as const;
    const facts = await readFacts(file);
    return facts && { ...file, facts };
  }

  private readonly textOf = memoize((path: string) => readText(this.tree, path).catch(() => undefined));
}
