import fs from "node:fs";
import path from "node:path";
import { createScratch, diskSource, type FileSource, groupBy } from "@proofmark/core";
import type { Place } from "../execute";
import type { Adapter, Diagnostic, Lint } from "./adapter";
import { remembering } from "./config";
import type { Gap } from "./contract";
import { createJob } from "./job";

export interface Tool {
  name: string;
  adapter: Adapter;
  wanted: string[];
  /** Throws when it is not installed. */
  programFor(home: string, root: string): string;
}

/** What a tool said of some files, over all the folders that it ran in. */
export interface Survey {
  gap(file: string, wanted: string): Gap | undefined;
  diagnostics(file: string, wanted: readonly string[]): Diagnostic[];
}

/** The files that the tool is wired for, by the folder to run it in. */
export async function homesOf(adapter: Adapter, files: readonly string[], tree: FileSource) {
  const homes = new Map<string, string>();
  for (const file of files) {
    const home = await adapter.homeOf(file, tree);
    if (home !== undefined) homes.set(file, home);
  }
  return groupBy(homes.keys(), (file) => homes.get(file) ?? "");
}

export async function survey(tool: Tool, paths: readonly string[], place: Place): Promise<Survey> {
  const { name, adapter, wanted } = tool;
  const tree = remembering(diskSource(place.root));
  const isFile = (file: string) => fs.lstatSync(path.join(place.root, file), { throwIfNoEntry: false })?.isFile();
  const readable = new Set(paths.filter((file) => adapter.reads.test(file) && isFile(file)));
  const answers = new Map<string, { lint: Lint; found: Diagnostic[] }>();
  for (const [home, files] of await homesOf(adapter, [...readable], tree)) {
    const program = tool.programFor(home, place.root);
    const scratch = createScratch();
    try {
      const lint = await adapter.lint(createJob(place, { tree, home, program, files, wanted, scratch: scratch.path }));
      const byPath = groupBy(lint.diagnostics, (diagnostic) => diagnostic.path);
      for (const file of files) answers.set(file, { lint, found: byPath.get(file) ?? [] });
    } finally {
      scratch.remove();
    }
  }
  return {
    gap(file, rule) {
      if (!readable.has(file)) return { cause: "ignored", reason: `${name} is not run on this kind of file` };
      const answer = answers.get(file);
      if (!answer) return { cause: "switched-off", reason: `no config of ${name} applies to the file` };
      return answer.lint.gap(file, rule);
    },
    diagnostics(file, rules) {
      const { lint, found = [] } = answers.get(file) ?? {};
      return found.filter(({ rule }) => rules.some((one) => lint?.covers(one, rule)));
    },
  };
}
