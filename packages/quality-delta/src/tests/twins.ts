import { posix } from "node:path";
import { type FileSource, readText } from "@proofmark/core";
import { languageOf, roleOf } from "@proofmark/diff-census";
import { discoveryOf, readFacts } from "@proofmark/syntax";
import { memoize, perObject } from "../memo";
import type { Version } from "../versions";
import { casesOf, Entries, type Entry } from "./entries";
import { runs } from "./running";

/** So that the cost follows the change. */
const MAX_NEIGHBOURS = 200;

/** Finds a deleted test again in the test files beside its own, changed or not. */
export class Twins {
  private readonly parsed = new Map<string, Promise<{ setUp: string; tests: Set<string> } | undefined>>();

  constructor(private readonly tree: FileSource | undefined) {}

  /** Whether one of them runs the same test after the same set-up. */
  async has(lost: Entry): Promise<boolean> {
    const { version, unit } = lost;
    for (const { path, text } of await this.testFilesIn(posix.dirname(version.path))) {
      if (path === version.file.newPath || !text.includes(unit.name)) continue;
      if (!this.parsed.has(path))
        this.parsed.set(path, testsOf({ ...version, path, text, language: languageOf(path) }));
      const other = await this.parsed.get(path);
      if (other?.tests.has(identityOf(lost)) && other.setUp === setUpOf(version)) return true;
    }
    return false;
  }

  private readonly testFilesIn = memoize(async (folder: string) => {
    const entries = (await this.tree?.list(folder === "." ? "" : folder)) ?? [];
    const paths = entries.filter(({ kind }) => kind === "file").map(({ name }) => posix.join(folder, name));
    const files: { path: string; text: string }[] = [];
    for (const path of paths.filter((one) => roleOf(one) === "test").slice(0, MAX_NEIGHBOURS)) {
      const text = this.tree && (await readText(this.tree, path).catch(() => undefined));
      if (text) files.push({ path, text });
    }
    return files;
  });
}

async function testsOf(file: Omit<Version, "facts">): Promise<{ setUp: string; tests: Set<string> } | undefined> {
  const facts = await readFacts(file);
  if (!facts || discoveryOf(file, facts) === "not-found") return undefined;
  const version = { ...file, facts };
  const side = new Entries([version]);
  const running = side.ofKind("test").filter((test) => runs(test, side));
  return { setUp: setUpOf(version), tests: new Set(running.map(identityOf)) };
}

function identityOf(test: Entry): string {
  return [test.unit.name, test.unit.digest, ...casesOf(test).map(({ key }) => key)].join("\0");
}

/**
 * The file without its tests, its suites' names and its layout. Suites for two implementations of one interface
 * often differ in nothing but an import or a field.
 */
const setUpOf = perObject(({ text, facts }: Version) => {
  const lines = text.split("\n");
  for (const { kind, name, line, endLine } of facts.units) {
    if (kind === "test") lines.fill("", line - 1, endLine);
    if (kind === "suite") lines[line - 1] = lines[line - 1]?.replace(name, "") ?? "";
  }
  return lines.join("").replace(/\s+/g, "");
});
