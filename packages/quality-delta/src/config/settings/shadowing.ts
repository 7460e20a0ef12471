import { posix } from "node:path";
import type { ConfigContext, ConfigFile } from "../reader";
import { foundIn, type Loaded } from "./files";
import type { Tool } from "./tool";

const COMMAND_FILES = ["package.json", "Makefile", "tox.ini", "pyproject.toml", ".pre-commit-config.yaml"];
const WORKFLOWS = ".github/workflows";
const NAMES_SETTINGS = /\s(?:-c|--(?:cov-)?config(?:-file)?|--rcfile|--project)[\s="',]{1,8}([\w./-]{1,200})/g;

/** Settings that are still there, and that the tool no longer reads because it finds a changed file first. */
export interface Shadowing {
  hidden: Loaded;
  by: Loaded;
  /** False when a command names the hidden file, and so goes on reading it. */
  certain: boolean;
}

export async function shadowingIn(
  tool: Tool,
  directory: string,
  files: readonly ConfigFile[],
  context: ConfigContext,
): Promise<Shadowing | undefined> {
  const by = await foundIn(tool, directory, "head", context);
  if (!by || !files.some(({ after }) => after?.path === by.file.path)) return undefined;
  const hidden = await foundIn(tool, directory, "base", context);
  const rankOf = ({ file }: Loaded): number => tool.precedence?.indexOf(posix.basename(file.path)) ?? 0;
  if (!hidden || rankOf(by) >= rankOf(hidden) || !(await context.read(hidden.file.path, "head"))) return undefined;
  return { hidden, by, certain: !(await isNamedByCommand(posix.basename(hidden.file.path), directory, context)) };
}

async function isNamedByCommand(name: string, directory: string, context: ConfigContext): Promise<boolean> {
  const workflows = (await context.change.trees?.head.list(WORKFLOWS)) ?? [];
  const paths = new Set([
    ...COMMAND_FILES.flatMap((file) => [file, posix.join(directory, file)]),
    ...workflows.map((entry) => `${WORKFLOWS}/${entry.name}`),
    ".gitlab-ci.yml",
  ]);
  for (const path of paths) {
    const text = (await context.read(path, "head"))?.text ?? "";
    if ([...text.matchAll(NAMES_SETTINGS)].some(([, named = ""]) => posix.basename(named) === name)) return true;
  }
  return false;
}
