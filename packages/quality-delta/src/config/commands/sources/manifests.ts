import { json, jsonOrYaml } from "../../formats/data";
import { type Document, readDocument, valueAt } from "../../formats/document";
import type { ConfigText } from "../../reader";
import { directoryOf } from "../../settings/tool";
import type { Command, Task, TaskSource } from "../model";
import { commandsIn } from "../shell/commands";
import { quoted, recordOf, stringsOf } from "./values";

interface Table {
  at: readonly string[];
  venue: Task["venue"];
  noun: string;
  /** Keeps its names apart from those of scripts. */
  prefix?: string;
}

const SCRIPTS: Table = { at: ["scripts"], venue: "script", noun: "script" };
const LINT_STAGED: Table = { at: [], venue: "hook", noun: "lint-staged entry", prefix: "lint-staged " };

const TABLES: readonly Table[] = [
  SCRIPTS,
  { at: ["tasks"], venue: "script", noun: "task" },
  { ...LINT_STAGED, at: ["lint-staged"] },
  { at: ["simple-git-hooks"], venue: "hook", noun: "hook", prefix: "hook " },
  { at: ["gitHooks"], venue: "hook", noun: "hook", prefix: "hook " },
  { at: ["husky", "hooks"], venue: "hook", noun: "hook", prefix: "hook " },
];

export const manifests: TaskSource = {
  path: /(?:^|\/)(?:package\.json|composer\.json|deno\.jsonc?)$/,
  async read(file, context) {
    const document = await readDocument(file, json, context);
    return document && TABLES.flatMap((table) => tasksIn(file, document, table));
  },
};

export const lintStaged: TaskSource = {
  path: /(?:^|\/)\.lintstagedrc(?:\.json|\.ya?ml)?$/,
  async read(file, context) {
    const document = await readDocument(file, jsonOrYaml, context);
    return document && tasksIn(file, document, LINT_STAGED);
  },
};

function tasksIn(file: ConfigText, document: Document, { at, venue, noun, prefix = "" }: Table): Task[] {
  return Object.entries(recordOf(valueAt(document.value, at))).map(([name, value]) => {
    const line = document.lineOf([...at, name]);
    const commands = stringsOf(recordOf(value).command ?? value).flatMap((script): Command[] =>
      commandsIn(withoutComposerAlias(script), { line, directory: directoryOf(file.path) }),
    );
    return { file, line, venue, name: prefix + name, label: `the ${quoted(name)} ${noun}`, commands };
  });
}

function withoutComposerAlias(script: string): string {
  return script.replace(/^@(php|composer) /, "$1 ").replace(/^@/, "composer ");
}
