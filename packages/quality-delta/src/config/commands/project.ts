import type { Side } from "@proofmark/diff-census";
import type { ConfigContext, ConfigText } from "../reader";
import type { Task } from "./model";
import { resolvePath } from "./paths";
import { sourceOf } from "./sources";
import { scriptTasks } from "./sources/scripts";

const MAX_FILE_LENGTH = 256 * 1024;
const MAX_LINES = 4000;
const MAX_COMMANDS_FOLLOWED = 20_000;
const GATE_FOLDERS = ["", ".github/workflows", ".gitlab/ci", ".husky", ".githooks"];
/** CI whose files are not read. It may run anything. */
export const OTHER_CI =
  /^\.?(?:circleci|circle\.yml|bitrise|wercker|codemagic|buildkite|Jenkinsfile|azure-pipelines|appveyor|cirrus|drone|woodpecker|bitbucket-pipelines|teamcity|semaphore)\b/;

/** The tasks on one side of a change. Files are read when they are first asked for. */
export class Project {
  private readonly files = new Map<string, Promise<Task[] | undefined>>();
  private followed = 0;

  constructor(
    private readonly side: Side,
    private readonly context: ConfigContext,
  ) {}

  /** For a changed file. Undefined, and listed as not measured, when it cannot be understood. */
  load(file: ConfigText): Promise<Task[] | undefined> {
    const tasks = parseTasks(file, this.context);
    this.files.set(file.path, tasks);
    return tasks;
  }

  /** Undefined when the file is missing or cannot be understood. */
  tasksAt(path: string): Promise<Task[] | undefined> {
    const tasks = this.files.get(path) ?? this.read(path);
    this.files.set(path, tasks);
    return tasks;
  }

  /** Counts one more command. False, and listed as not measured, once there have been too many. */
  mayFollow(task: Task): boolean {
    if (this.followed++ === MAX_COMMANDS_FOLLOWED) {
      this.context.notMeasured(task.file.path, "its scripts were followed only as far as 20,000 commands");
    }
    return this.followed <= MAX_COMMANDS_FOLLOWED;
  }

  /** Everything that CI and git hooks run. `complete` is false when some of it cannot be seen. */
  async gates(): Promise<{ tasks: Task[]; complete: boolean }> {
    const tree = this.context.change.trees?.[this.side];
    const paths = new Set(this.files.keys());
    let complete = tree !== undefined;
    for (const folder of GATE_FOLDERS) {
      for (const { name } of (await tree?.list(folder)) ?? []) {
        const path = resolvePath(folder, name);
        if (OTHER_CI.test(path)) complete = false;
        if (!sourceOf(path)) continue;
        paths.add(path);
        complete &&= (await this.tasksAt(path)) !== undefined;
      }
    }
    const tasks = await Promise.all([...paths].map(async (path) => (await this.tasksAt(path)) ?? []));
    return { tasks: tasks.flat().filter(({ venue }) => venue !== "script"), complete };
  }

  private async read(path: string): Promise<Task[] | undefined> {
    const file = path.startsWith("..") || path.startsWith("/") ? undefined : await this.context.read(path, this.side);
    // A fault in a file that the change left alone is not the change's to answer for.
    return file && parseTasks(file, { ...this.context, notMeasured: () => undefined });
  }
}

async function parseTasks(file: ConfigText, context: ConfigContext): Promise<Task[] | undefined> {
  let cause = "it is larger than 256 KiB or 4,000 lines";
  try {
    if (file.text.length <= MAX_FILE_LENGTH && file.text.split("\n").length <= MAX_LINES)
      return await (sourceOf(file.path)?.read ?? scriptTasks)(file, context);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    cause = "a script in it is too long, or nested too deeply";
  }
  context.notMeasured(file.path, `its commands were not compared (${cause})`);
  return undefined;
}
