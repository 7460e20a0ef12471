import { posix } from "node:path";
import { type Check, type Command, gravest, type Hop, type Kind, type Task } from "./model";
import { type Call, callOf } from "./programs/calls";
import { checkerOf, checksNothing, kindByName } from "./programs/checkers";
import { disarmedBy, flagsOf } from "./programs/flags";
import { launched } from "./programs/launchers";
import { operandsOf } from "./programs/options";
import type { Project } from "./project";
import { commandsIn } from "./shell/commands";
import { USES } from "./sources/github-actions";
import { quoted } from "./sources/values";
import { matchesInOrder } from "./wildcards";

const MAX_DEPTH = 8;
const MAX_WORDS = 200;
const MAX_WORD_LENGTH = 2000;

type Found = Pick<Check, "kind" | "tool" | "opaque" | "args">;

/** Stands for whatever lies past a limit, so that it is not taken for a loss. */
const UNSEEN: Found = { kind: "unknown", tool: "", opaque: true, args: [] };

/** The checks that a task runs, through every script that can be followed. */
export async function checksOf(task: Task, project: Project): Promise<Check[]> {
  const expansion = new Expansion(task, project);
  await expansion.enter(task, [], []);
  return expansion.checks;
}

class Expansion {
  readonly checks: Check[] = [];

  constructor(
    private readonly root: Task,
    private readonly project: Project,
  ) {}

  /** `args` go where the script asks for them, or else to the end of a package script. */
  async enter(task: Task, above: readonly Hop[], args: readonly string[]): Promise<void> {
    const inherited = above.at(-1)?.command.env;
    const isAppended = task.file.path.endsWith(".json");
    for (const command of task.commands) {
      const own = command.words.flatMap((word) => (/^\$\{?[@*]\}?$/.test(word) ? args : [word]));
      const words = isAppended && command === task.commands.at(-1) ? [...own, ...args] : own;
      await this.run({ task, command: { ...command, env: { ...inherited, ...command.env } } }, above, words);
    }
  }

  private async run(written: Hop, above: readonly Hop[], command: readonly string[]): Promise<void> {
    if (!this.project.mayFollow(this.root)) return this.add(UNSEEN, written, above);
    const bounded = command.slice(0, MAX_WORDS).map((word) => word.slice(0, MAX_WORD_LENGTH));
    const start = launched(bounded, written.command.env);
    const hop = { ...written, command: { ...written.command, env: start.env } };
    const [program = "", ...args] = start.words;
    const checker = checkerOf(start.words);
    if (start.coverage)
      this.add({ kind: "coverage", tool: "nyc", opaque: false, args: start.coverage.slice(1) }, hop, above);
    if (checker) return this.add({ ...checker, opaque: false }, hop, above);
    if (program === USES) return this.use(args[0] ?? "", hop, above);

    const inner = innerCommands(start.words, hop.command);
    for (const one of inner) await this.run({ ...hop, command: one }, above, one.words);
    if (inner.length > 0) return;
    const call = callOf(start, hop.command.directory);
    if (call) return this.follow(call, hop, above);
    if (program !== "" && !checksNothing(start.words))
      this.add({ kind: "unknown", tool: program, opaque: true, args }, hop, above);
  }

  private async follow(call: Call, hop: Hop, above: readonly Hop[]): Promise<void> {
    if (call.names.length === 0 && call.fallback) return this.run(hop, above, call.fallback);
    const tasks = (await Promise.all(call.files.map((path) => this.project.tasksAt(path)))).find((all) => all) ?? [];
    for (const name of call.names) {
      const hooks = call.runner === "npm" ? [`pre${name}`, `post${name}`] : [];
      const pieces = name.split("*");
      const called = tasks.filter((task) => matchesInOrder(task.name, pieces, true));
      if (called.length > 0) {
        await this.descend(called, hop, above, call.args);
        await this.descend(
          tasks.filter((task) => hooks.includes(task.name)),
          hop,
          above,
          [],
        );
      } else if (
        call.fallback &&
        (checkerOf(call.fallback) || /^(?:turbo|nx|lerna|lint-staged|run-[sp])$/.test(name))
      ) {
        await this.run({ ...hop, command: { ...hop.command, directory: call.directory } }, above, call.fallback);
      } else {
        const kind = kindOfUnseen(call, name);
        if (kind) this.add({ kind, tool: `${call.runner} ${name}`, opaque: true, args: call.args }, hop, above);
      }
    }
  }

  private async use(name: string, hop: Hop, above: readonly Hop[]): Promise<void> {
    const paths = /\.ya?ml$/.test(name) ? [name] : [`${name}/action.yml`, `${name}/action.yaml`];
    for (const path of name.startsWith("./.github/") ? paths : []) {
      const tasks = await this.project.tasksAt(path.slice(2));
      if (tasks) return this.descend(tasks, hop, above, []);
    }
    const kind = name.startsWith("actions/") ? undefined : kindByName(name.replace(/^[^/]*\/(?:.*\/workflows\/)?/, ""));
    // Whatever a shared workflow is called, it may hold any job.
    const known = /\.ya?ml$/.test(name) && kind ? "unknown" : kind;
    if (known) this.add({ kind: known, tool: name, opaque: true, args: [] }, hop, above);
  }

  private async descend(
    tasks: readonly Task[],
    hop: Hop,
    above: readonly Hop[],
    args: readonly string[],
  ): Promise<void> {
    const trail = [...above, hop];
    if (trail.length > MAX_DEPTH) return this.add(UNSEEN, hop, above);
    for (const task of tasks) if (!trail.some((earlier) => earlier.task === task)) await this.enter(task, trail, args);
  }

  private add(found: Found, origin: Hop, above: readonly Hop[]): void {
    const trail = [...above, origin];
    const { env, directory } = origin.command;
    const variables = flagsOf(found).variables ?? [];
    const args = [...found.args, ...variables.flatMap((name) => env[name]?.match(/\S+/g) ?? [])];
    const lapses = trail.flatMap(({ task, command }) =>
      [task.lapse, command.lapse].map((lapse) => lapse && { ...lapse, task }),
    );
    const flag = disarmedBy({ ...found, args });
    if (flag) {
      const { task, command } = hopWith(trail, flag) ?? origin;
      lapses.push({ cause: `it is given ${quoted(flag)}`, effect: "tolerated", line: command.line, task });
    }
    this.checks.push({ ...found, args, directory, task: this.root, trail, origin, lapse: gravest(...lapses) });
  }
}

function kindOfUnseen({ runner }: Call, name: string): Kind | undefined {
  if (posix.basename(name).startsWith("$")) return "unknown";
  // A file called `build` is as likely as not the whole pipeline.
  return kindByName(runner === "script" ? posix.basename(name).replace("build", "ci") : name);
}

/** The call in which these words were written. */
export function hopWith(trail: readonly Hop[], text: string): Hop | undefined {
  return trail.find(({ command }) => [...command.words, ...Object.values(command.env)].join(" ").includes(text));
}

/** The commands that `sh -c` and `concurrently` are given as text. */
function innerCommands([program = "", ...args]: readonly string[], outer: Command): Command[] {
  const isShell = /^(?:ba|z)?sh$/.test(program) && args.some((arg) => /^-[a-z]*c$/.test(arg));
  if (!isShell && program !== "concurrently") return [];
  const operands = operandsOf(args, isShell ? /^-[a-z]*o$/ : /^(?:-[nc]|--names|--prefix-colors)$/);
  const scripts = isShell
    ? operands.slice(0, 1)
    : operands.map((script) => script.replace(/^(npm|pnpm|yarn):/, "$1 run "));
  const shell = { ...outer, errexit: args.some((arg) => /^-[a-z]*e/.test(arg)), pipefail: args.includes("pipefail") };
  return scripts
    .flatMap((script) => commandsIn(script, shell))
    .map((command) => ({ ...command, lapse: gravest(outer.lapse, command.lapse) }));
}
