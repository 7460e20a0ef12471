import type { ConfigText } from "../../reader";
import type { Task, TaskSource } from "../model";
import { commandsIn } from "../shell/commands";
import { optionState } from "../shell/status";
import { quoted } from "./values";

const HOOKS = /(?:^|\/)\.(?:husky|githooks|git-hooks|hooks)\/(?:pre-commit|pre-push|pre-merge-commit)$/;
const CHECK_NAME =
  "(?:run[-_]?)?(?:tests?|checks?|lint|typecheck|ci|cibuild|verify|validate|coverage)(?:[-_]\\w{1,20})?";
const CHECKS = new RegExp(`^(?:\\.?[\\w-]+/){0,2}${CHECK_NAME}\\.(?:ba)?sh$|^(?:scripts?|bin|ci|tools)/${CHECK_NAME}$`);

/** Git hooks, and shell scripts whose name says that they are the checks. */
export const shellScripts: TaskSource = { path: new RegExp(`${HOOKS.source}|${CHECKS.source}`), read: scriptTasks };

/** One task, named after the file; none when it is written in another language. */
export function scriptTasks(file: ConfigText): Task[] {
  const isHook = HOOKS.test(file.path);
  const shebang = /^#!.*/.exec(file.text)?.[0];
  if (shebang ? !/\b(?:ba|z|da|k)?sh\b/.test(shebang) : !isHook && !file.path.endsWith("sh")) return [];
  // Husky runs its hooks with `sh -e`, and a file that is sourced may set either option.
  const sources = /^(?:source|\.) /m.test(file.text);
  const errexit =
    sources || file.path.includes(".husky/") || optionState(shebang?.split(" ") ?? [], "errexit", "e") === true;
  return [
    {
      file,
      line: 1,
      venue: isHook ? "hook" : "script",
      name: file.path,
      label: `the ${quoted(file.path)} ${isHook ? "hook" : "script"}`,
      commands: commandsIn(file.text, { line: 1, directory: "", errexit, pipefail: sources }),
    },
  ];
}
