import { yaml } from "../../formats/data";
import { type Document, isRecord, type Key, readDocument, valueAt } from "../../formats/document";
import type { ConfigText } from "../../reader";
import { gravest, type Lapse, type Task, type TaskSource } from "../model";
import { resolvePath } from "../paths";
import { commandsIn, type Shell } from "../shell/commands";
import { actionCommands, withoutExpressions } from "./github-actions";
import { holds } from "./github-expression";
import { fits, productOf, type Variant, variantName } from "./matrix";
import { environmentOf, itemsOf, quoted, recordOf, stringsOf, textOf } from "./values";

const TOLERANCE = "continue-on-error";
const CHANGE_EVENTS = /^(?:pull_request(?:_target)?|merge_group|workflow_call|workflow_run)$/;
const MAX_STEPS_BY_VARIANT = 100;
const MAX_VARIANT_STEPS = 50_000;

interface Job {
  file: ConfigText;
  document: Document;
  id: string;
  at: Key[];
  value: Record<string, unknown>;
  variants: Variant[];
}

export const github: TaskSource = {
  path: /^\.(?:github|gitea|forgejo)\/workflows\/[^/]+\.ya?ml$|^\.github\/actions\/.+\/action\.ya?ml$/,
  async read(file, context) {
    const document = await readDocument(file, yaml, context);
    if (!document) return undefined;
    const root = recordOf(document.value);
    if (root.runs)
      return jobTasks({ file, document, id: "runs", at: ["runs"], value: recordOf(root.runs), variants: [] });

    const { offPath, lapse } = triggersOf(root.on, document.lineOf(["on"]));
    const jobs = Object.entries(recordOf(root.jobs)).map(
      ([id, job]): Job => ({ file, document, id, at: ["jobs", id], value: recordOf(job), variants: variantsOf(job) }),
    );
    const size = jobs.reduce((sum, { variants, value }) => sum + variants.length * itemsOf(value.steps).length, 0);
    if (size > MAX_VARIANT_STEPS) {
      context.notMeasured(file.path, "its commands were not compared (its matrices come to over 50,000 steps)");
      return undefined;
    }
    return jobs.flatMap(jobTasks).map((task) => ({ ...task, offPath, lapse: gravest(task.lapse, lapse) }));
  },
};

/** Why a change does not start the workflow. One that a schedule, a release or a merge starts still runs, only later. */
function triggersOf(on: unknown, line: number): { offPath: boolean; lapse?: Lapse } {
  const events = isRecord(on) ? Object.keys(on) : stringsOf(on);
  const skipped = (cause: string, partial: boolean): Lapse => ({ cause, effect: "skipped", line, partial });
  if (on === undefined || events.some((event) => CHANGE_EVENTS.test(event))) return { offPath: false };
  const { tags, branches, "branches-ignore": ignored } = recordOf(recordOf(on).push);
  if (events.includes("push") && (branches || ignored || !tags)) {
    const everyBranch = !branches || stringsOf(branches).some((branch) => /^\*+$/.test(branch));
    return { offPath: false, ...(!everyBranch && { lapse: skipped("no pull request starts its workflow", true) }) };
  }
  const byHand = events.every((event) => event.endsWith("_dispatch"));
  const cause = byHand ? "its workflow starts only by hand" : "no push or pull request starts its workflow";
  return { offPath: true, lapse: skipped(cause, !byHand) };
}

function variantsOf(job: unknown): Variant[] {
  const { include, exclude, ...axes } = recordOf(valueAt(job, ["strategy", "matrix"]));
  const product = productOf(axes).filter(
    (variant) => !itemsOf(exclude).some((gone) => isRecord(gone) && fits(variant, gone)),
  );
  const added: Variant[] = [];
  for (const extra of itemsOf(include).filter(isRecord)) {
    const onAxes = Object.fromEntries(Object.entries(extra).filter(([key]) => key in axes));
    const extended = product.filter((variant) => fits(variant, onAxes));
    for (const variant of extended) Object.assign(variant, extra);
    if (extended.length === 0) added.push(extra);
  }
  return [...product, ...added];
}

function jobTasks(job: Job): Task[] {
  const { file, document, id, at, value } = job;
  const line = document.lineOf(at);
  const lapse = lapseAt(job, at, `needs.${id}.`);
  const commands = value.uses ? actionCommands(textOf(value.uses), {}, { line, directory: "" }) : [];
  const whole: Task = {
    file,
    line,
    venue: "ci",
    group: id,
    name: "(job)",
    label: `the ${quoted(id)} job`,
    commands,
    lapse,
  };
  const steps = itemsOf(value.steps).flatMap((_, index) => {
    const keys = [...at, "steps", index];
    const step = stepTask(job, keys, lapse);
    return index < MAX_STEPS_BY_VARIANT ? [step, ...variantTasks(job, step, keys)] : [step];
  });
  return [whole, ...variantTasks(job, whole, at), ...steps];
}

/** A job or a step once for each variant of the matrix, since only some of them may be allowed to fail. */
function variantTasks({ document, variants }: Job, task: Task, at: Key[]): Task[] {
  const tolerance = valueAt(document.value, [...at, TOLERANCE]);
  return variants.map((variant) => {
    const name = variantName(variant);
    const cause = `\`${TOLERANCE}\` is on for ${quoted(name)}`;
    const own: Lapse | undefined = holds(tolerance, variant)
      ? { cause, effect: "tolerated", line: document.lineOf([...at, TOLERANCE]) }
      : undefined;
    return { ...task, name: `${task.label} (${name})`, commands: [], lapse: gravest(task.lapse, own) };
  });
}

function stepTask(job: Job, at: Key[], inherited: Lapse | undefined): Task {
  const { file, document, id } = job;
  const step = recordOf(valueAt(document.value, at));
  const name = textOf(step.name ?? step.id);
  const [script, uses] = [textOf(step.run), textOf(step.uses)];
  const line = document.lineOf([...at, uses ? "uses" : "run"]);
  const shell = shellOf(job, step, script.includes("\n") ? line + 1 : line);
  return {
    file,
    line,
    venue: "ci",
    group: id,
    name,
    label: `the ${quoted(name || script || (uses.split("@")[0] ?? ""))} step of ${quoted(id)}`,
    commands: uses ? actionCommands(uses, recordOf(step.with), shell) : commandsIn(withoutExpressions(script), shell),
    lapse: gravest(inherited, lapseAt(job, at, `steps.${textOf(step.id)}.outcome`)),
  };
}

function shellOf({ document, value }: Job, step: Record<string, unknown>, line: number): Shell {
  const root = recordOf(document.value);
  const settings = {
    ...recordOf(valueAt(root, ["defaults", "run"])),
    ...recordOf(valueAt(value, ["defaults", "run"])),
    ...step,
  };
  const shell = textOf(settings.shell);
  const directory = textOf(settings["working-directory"]);
  const isCustom = /^(?:ba)?sh .*\{0\}/.test(shell);
  return {
    line,
    directory: directory.includes("$") ? "" : resolvePath("", directory),
    env: environmentOf(root.env, value.env, step.env),
    errexit: !isCustom || / -[a-z]*e/.test(shell),
    pipefail: isCustom
      ? shell.includes("pipefail")
      : !/^(?:sh)?$/.test(shell) || /windows/.test(textOf(value["runs-on"])),
  };
}

/** `outcome` is how a later step would ask about this one, to fail in its place. */
function lapseAt({ file, document, variants }: Job, at: Key[], outcome: string): Lapse | undefined {
  const { if: condition = true, [TOLERANCE]: tolerance } = recordOf(valueAt(document.value, at));
  if (holds(condition) === false)
    return { cause: "its `if` is never true", effect: "skipped", line: document.lineOf([...at, "if"]) };
  const answers = variants.length > 0 ? variants.map((variant) => holds(tolerance, variant)) : [holds(tolerance)];
  if (answers.includes(false)) return undefined;
  const always = !answers.includes(undefined);
  return {
    cause: `\`${TOLERANCE}\` is ${always ? "on" : quoted(textOf(tolerance))}`,
    effect: "tolerated",
    line: document.lineOf([...at, TOLERANCE]),
    partial: !always || file.text.includes(outcome),
  };
}
