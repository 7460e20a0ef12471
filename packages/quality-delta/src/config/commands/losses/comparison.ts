import { Matching } from "../../../matching";
import { memoize } from "../../../memo";
import type { ConfigContext, ConfigFile } from "../../reader";
import { checksOf } from "../checks";
import { type Check, isEnforced, type Task } from "../model";
import { Project } from "../project";

/** What the changed tasks ran, and what they run now. */
export interface Comparison {
  context: ConfigContext;
  head: Project;
  tasks: [before: Task, after: Task][];
  checks: [before: Check, after: Check][];
  /** Enforced before, and without a counterpart now. */
  gone: Check[];
  /** Enforced now, and without a counterpart that was. */
  gained: Check[];
  /** Every check of the changed tasks, as they are now. */
  current: Check[];
  /** What the tasks of a file run now. */
  checksIn(path: string): Promise<Check[]>;
  /** What CI and hooks run now, in unchanged files too. */
  gates(): Promise<{ checks: Check[]; complete: boolean }>;
}

export async function compareTasks(files: readonly ConfigFile[], context: ConfigContext): Promise<Comparison> {
  const [base, head] = [new Project("base", context), new Project("head", context)];
  const renames = new Map(files.map(({ before, after }) => [before?.path, after?.path]));
  const pathOf = ({ file }: Task): string => (file.side === "base" && renames.get(file.path)) || file.path;
  const jobOf = (task: Task): string => `${pathOf(task)}\n${task.group}`;
  const idOf = (task: Task): string => `${jobOf(task)}\n${task.name}`;

  const sides: [Task[], Task[]] = [[], []];
  for (const { before, after } of files) {
    const [was, is] = [before ? await base.load(before) : [], after ? await head.load(after) : []];
    if (!was || !is) continue;
    sides[0].push(...was);
    sides[1].push(...is);
  }
  const changed = new Matching(...sides).byKey((task) => `${idOf(task)}\n${contentOf(task)}`);
  const [old, current] = [await expand(changed.before, base), await expand(changed.after, head)];

  const tasks = new Matching(changed.before, changed.after)
    .byKey((task) => `${idOf(task)}\n${wordsOf(task)}`)
    .byKey((task) => (task.name ? idOf(task) : undefined))
    .byKey(
      (task) => `${task.group}\n${task.name}\n${wordsOf(task)}`,
      (before) => before.venue === "ci",
    )
    .byKey((task) => (task.commands.length > 0 ? `${task.venue}\n${wordsOf(task)}` : undefined))
    .byKey((task) => task.commands[0] && `${jobOf(task)}\n${task.commands[0].words.slice(0, 2)}`);
  const checks = new Matching(old, current)
    .byKey((check) => `${idOf(check.task)}\n${signatureOf(check)}\n${isEnforced(check)}`)
    .byKey((check) => `${idOf(check.task)}\n${signatureOf(check)}`)
    .byKey((check) => `${check.task.venue}\n${signatureOf(check)}\n${isEnforced(check)}`, bothOrNeitherOnPath)
    .byKey((check) => `${idOf(check.task)}\n${check.tool}\n${isEnforced(check)}`)
    .byKey((check) => `${idOf(check.task)}\n${check.tool}`)
    .byKey((check) => `${jobOf(check.task)}\n${signatureOf(check)}`)
    .byKey((check) => (check.task.group ? `${jobOf(check.task)}\n${check.tool}` : undefined));
  const revived = checks.pairs.filter(([before]) => !isEnforced(before)).map(([, after]) => after);

  let gates: ReturnType<Comparison["gates"]> | undefined;
  return {
    context,
    head,
    tasks: tasks.pairs,
    checks: checks.pairs,
    gone: checks.before.filter(isEnforced),
    gained: [...checks.after, ...revived].filter(isEnforced),
    current,
    checksIn: memoize(async (path: string) => expand((await head.tasksAt(path)) ?? [], head)),
    gates: () => {
      gates ??= head.gates().then(async ({ tasks, complete }) => ({ checks: await expand(tasks, head), complete }));
      return gates;
    },
  };
}

async function expand(tasks: readonly Task[], project: Project): Promise<Check[]> {
  const checks: Check[] = [];
  for (const task of tasks) checks.push(...(await checksOf(task, project)));
  return checks;
}

export function signatureOf({ tool, directory, args }: Check): string {
  return JSON.stringify([tool, directory, args]);
}

/** A script that loses its check is not made good by another script that has it, unless it was renamed. */
function bothOrNeitherOnPath(before: Check, after: Check): boolean {
  return before.task.venue !== "script" && before.task.offPath === after.task.offPath;
}

function wordsOf({ commands }: Task): string {
  return JSON.stringify(commands.map(({ words }) => words));
}

function contentOf({ commands, lapse }: Task): string {
  return JSON.stringify([commands, lapse], (key, value) => (key === "line" ? undefined : value));
}
