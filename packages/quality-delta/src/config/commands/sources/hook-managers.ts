import { yaml } from "../../formats/data";
import { type Key, readDocument, valueAt } from "../../formats/document";
import type { Lapse, Task, TaskSource } from "../model";
import { commandsIn } from "../shell/commands";
import { itemsOf, quoted, recordOf, stringsOf, textOf } from "./values";

/** Hooks whose id is not the command that they run. */
const COMMANDS_BY_ID: Readonly<Record<string, string>> = {
  "ruff-check": "ruff check",
  "ruff-format": "ruff format",
  "biome-check": "biome check",
  "go-vet": "go vet",
  "golangci-lint-full": "golangci-lint",
  "cargo-check": "cargo check",
};

export const preCommit: TaskSource = {
  path: /^\.pre-commit-config\.ya?ml$/,
  async read(file, context) {
    const document = await readDocument(file, yaml, context);
    if (!document) return undefined;
    const root = recordOf(document.value);
    return itemsOf(root.repos).flatMap((repo, repoIndex) =>
      itemsOf(recordOf(repo).hooks).map((item, index): Task => {
        const hook = recordOf(item);
        const lineOf = (...keys: Key[]): number => document.lineOf(["repos", repoIndex, "hooks", index, ...keys]);
        const [name, line] = [textOf(hook.id), lineOf()];
        const entry = textOf(hook.entry ?? valueAt(COMMANDS_BY_ID, [name]) ?? name);
        const args = [
          ...stringsOf(hook.args),
          ...stringsOf([root.exclude, hook.exclude]).map((paths) => `${HOOK_EXCLUDE}=${paths.replace(/\s/g, "")}`),
        ];
        const commands = commandsIn(entry, { line, directory: "" }).map((command) => ({
          ...command,
          words: [...command.words, ...args],
        }));
        const stages = stringsOf(hook.stages ?? root.default_stages);
        const manual: Lapse = { cause: "its only stage is `manual`", effect: "skipped", line: lineOf("stages") };
        const lapse = stages.length > 0 && stages.every((stage) => stage === "manual") ? manual : undefined;
        return { file, line, venue: "hook", name, label: `the ${quoted(name)} hook`, commands, lapse };
      }),
    );
  },
};

/** Stands among a hook's arguments for the paths that are never given to it. */
export const HOOK_EXCLUDE = "-exclude";

export const lefthook: TaskSource = {
  path: /^\.?lefthook\.ya?ml$/,
  async read(file, context) {
    const document = await readDocument(file, yaml, context);
    if (!document) return undefined;
    return Object.entries(recordOf(document.value)).flatMap(([group, value]) => {
      const hook = recordOf(value);
      const entries: [Key[], unknown][] = [
        ...Object.entries(recordOf(hook.commands)).map(([name, entry]): [Key[], unknown] => [
          ["commands", name],
          entry,
        ]),
        ...itemsOf(hook.jobs).map((entry, index): [Key[], unknown] => [["jobs", index], entry]),
      ];
      return entries.map(([keys, item]): Task => {
        const entry = recordOf(item);
        const name = textOf(entry.name ?? keys[1]);
        const line = document.lineOf([group, ...keys, "run"]);
        const skip: Lapse = {
          cause: "`skip` is on",
          effect: "skipped",
          line: document.lineOf([group, ...(hook.skip ? [] : keys), "skip"]),
        };
        const commands = commandsIn(textOf(entry.run).replace(/\{(\w+)\}/g, "$$$1"), {
          line,
          directory: textOf(entry.root),
        });
        const lapse = hook.skip === true || entry.skip === true ? skip : undefined;
        return {
          file,
          line,
          venue: "hook",
          group,
          name,
          label: `the ${quoted(name)} command of ${quoted(group)}`,
          commands,
          lapse,
        };
      });
    });
  },
};
