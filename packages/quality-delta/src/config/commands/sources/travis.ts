import { yaml } from "../../formats/data";
import { isRecord, readDocument } from "../../formats/document";
import type { Lapse, Task, TaskSource } from "../model";
import { commandsIn } from "../shell/commands";
import { USES } from "./github-actions";
import { fits, productOf, type Variant, variantName } from "./matrix";
import { itemsOf, quoted, recordOf, stringsOf } from "./values";

const AXES = /^(?:python|node_js|rvm|ruby|go|rust|php|jdk|scala|dotnet|os|osx_image|compiler|gemfile|arch|env)$/;

export const travis: TaskSource = {
  path: /^\.travis\.ya?ml$/,
  async read(file, context) {
    const document = await readDocument(file, yaml, context);
    if (!document) return undefined;
    const root = recordOf(document.value);
    const key = recordOf(root.jobs).allow_failures ? "jobs" : "matrix";
    const included = itemsOf([root.jobs, root.matrix].map((jobs) => recordOf(jobs).include)).filter(isRecord);
    const allowed = itemsOf(recordOf(root[key]).allow_failures);
    const variants = [...productOf(axesOf(root)), ...included];

    const jobs = variants.map((variant): Task => {
      const index = allowed.findIndex((entry) =>
        isRecord(entry) ? fits(variant, entry) : Object.values(variant).includes(entry),
      );
      const line = document.lineOf([key, "allow_failures", index]);
      const name = variantName(
        Object.fromEntries(Object.entries(variant).filter(([axis]) => AXES.test(axis) || axis === "name")),
      );
      const lapse: Lapse | undefined =
        index === -1 ? undefined : { cause: "`allow_failures` lists it", effect: "tolerated", line };
      return { file, line, venue: "ci", name, label: `the ${quoted(name)} job`, commands: [], lapse };
    });

    const line = document.lineOf(["script"]);
    const scripts = stringsOf([root, ...included].map(({ script }) => script));
    const commands = scripts.flatMap((script) => commandsIn(script, { line, directory: "" }));
    // Without a script of its own, Travis runs the language's usual tests.
    const implied = root.script === undefined ? [{ words: [USES, "travis"], env: {}, directory: "", line }] : [];
    const lapse = jobs.every((job) => job.lapse) ? jobs[0]?.lapse : undefined;
    return [
      ...jobs,
      { file, line, venue: "ci", name: "script", label: "the `script`", commands: [...commands, ...implied], lapse },
    ];
  },
};

function axesOf(root: Record<string, unknown>): Variant {
  const env = isRecord(root.env) ? (root.env.matrix ?? root.env.jobs) : root.env;
  return Object.fromEntries(Object.entries({ ...root, env }).filter(([key, values]) => AXES.test(key) && values));
}
