import { yaml } from "../../formats/data";
import { type Document, isRecord, readDocument } from "../../formats/document";
import type { Lapse, Task, TaskSource } from "../model";
import { commandsIn } from "../shell/commands";
import { USES } from "./github-actions";
import { environmentOf, itemsOf, quoted, recordOf, stringsOf } from "./values";

const KEYWORDS =
  /^(?:\..*|default|include|stages|variables|workflow|image|services|cache|before_script|after_script|spec)$/;
const MAX_EXTENDS = 50;

export const gitlab: TaskSource = {
  path: /(?:^|[/.])\.?gitlab-ci\.ya?ml$|^\.gitlab\/ci\/.+\.ya?ml$/,
  async read(file, context) {
    const document = await readDocument(file, yaml, context);
    if (!document) return undefined;
    const root = recordOf(document.value);
    const jobs = Object.keys(root).filter((name) => !KEYWORDS.test(name) && isRecord(root[name]));
    const tasks = jobs.map((name): Task => {
      const job = Object.assign(
        {},
        ...lineageOf(name, root)
          .map((ancestor) => recordOf(root[ancestor]))
          .reverse(),
      );
      const shell = { directory: "", env: environmentOf(root.variables, job.variables), errexit: true, pipefail: true };
      const line = document.lineOf([name, "script", 0]);
      const script = stringsOf([job.before_script, job.script]).join("\n");
      const isElsewhere = job.script === undefined || stringsOf(job.script).some((word) => word === "script");
      const commands = isElsewhere
        ? [{ words: [USES, name], env: {}, directory: "", line }]
        : commandsIn(script, { ...shell, line }).map((command) => ({
            ...command,
            line,
            lapse: command.lapse && { ...command.lapse, line },
          }));
      return {
        file,
        line,
        venue: "ci",
        name,
        label: `the ${quoted(name)} job`,
        commands,
        lapse: lapseOf(job, name, document),
      };
    });
    const included = itemsOf(root.include).map((item, index): Task => {
      const line = document.lineOf(["include", index]);
      const name = stringsOf(isRecord(item) ? Object.values(item) : item).join(" ");
      return {
        file,
        line,
        venue: "ci",
        name,
        label: "an `include`",
        commands: [{ words: [USES, name], env: {}, directory: "", line }],
      };
    });
    return [...tasks, ...included];
  },
};

/** The job, then what it extends, from the strongest to the weakest. */
function lineageOf(name: string, root: Record<string, unknown>): string[] {
  const lineage = new Set([name]);
  for (const job of lineage) {
    if (lineage.size < MAX_EXTENDS)
      for (const parent of stringsOf(recordOf(root[job]).extends).reverse()) lineage.add(parent);
  }
  return [...lineage];
}

function lapseOf(job: Record<string, unknown>, name: string, document: Document): Lapse | undefined {
  const lineOf = (key: string): number => document.lineOf([name, key in job ? key : "rules"]);
  const rules = itemsOf(job.rules).map(recordOf);
  // The first rule without a condition catches everything, so those after it are never reached.
  const last = rules.findIndex((rule) => !rule.if && !rule.changes && !rule.exists);
  const reachable = last === -1 ? rules : rules.slice(0, last + 1);
  const ways = (reachable.length > 0 ? reachable : [{}]).map((rule) => ({ ...job, ...rule }));
  // A manual job that may not fail holds the pipeline up until someone runs it.
  const running = ways.filter(
    ({ when, allow_failure }) => when !== "never" && (when !== "manual" || allow_failure === false),
  );
  if (running.length === 0) {
    const when = ways.some(({ when }) => when === "manual") ? "manual" : "never";
    return { cause: `\`when\` is \`${when}\``, effect: "skipped", line: lineOf("when") };
  }
  if (!running.some(({ allow_failure }) => allow_failure)) return undefined;
  const partial = !running.every(({ allow_failure }) => allow_failure === true);
  return { cause: "`allow_failure` is on", effect: "tolerated", line: lineOf("allow_failure"), partial };
}
