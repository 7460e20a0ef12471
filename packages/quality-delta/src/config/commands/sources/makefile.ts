import type { ConfigText } from "../../reader";
import { directoryOf } from "../../settings/tool";
import { type Command, gravest, type Lapse, type Task, type TaskSource } from "../model";
import { DEFAULT_GOAL } from "../programs/calls";
import { commandsIn, type Shell } from "../shell/commands";
import { optionState } from "../shell/status";
import { quoted } from "./values";

interface Line {
  text: string;
  line: number;
}

interface Rule {
  line: number;
  targets: string[];
  prerequisites: string[];
  recipe: Line[];
}

const MAX_TARGETS = 1500;
const REFERENCE = /(?<!\$)\$[({](\w+)[)}]/g;
const MAX_EXPANSIONS = 30;
const MAX_EXPANDED_LENGTH = 1000;

export const makefile: TaskSource = {
  path: /(?:^|\/)(?:GNUmakefile|[Mm]akefile)$/,
  read(file) {
    const lines = logicalLines(file.text);
    const variables = variablesIn(lines);
    const rules = rulesIn(lines.map(({ text, line }) => ({ text: expand(text, variables), line })));
    const options = `${variables.get("SHELL")} ${variables.get(".SHELLFLAGS")}`.split(" ");
    const shell = { errexit: optionState(options, "errexit", "e") ?? false, pipefail: options.includes("pipefail") };
    const byTarget = new Map(rules.flatMap((rule) => rule.targets.map((target) => [target, rule])));
    if (rules.flatMap(({ targets }) => targets).length > MAX_TARGETS)
      throw new RangeError("The Makefile has too many targets.");
    const tasks = rules.flatMap((rule) =>
      rule.targets.filter((name) => !name.startsWith(".")).map((name) => taskOf(file, name, rule, byTarget, shell)),
    );
    const goal = tasks.find(({ name }) => name === variables.get(".DEFAULT_GOAL")) ?? tasks[0];
    if (!goal) return [];
    const commands = [{ words: ["make", goal.name], env: {}, directory: directoryOf(file.path), line: goal.line }];
    return [...tasks, { ...goal, name: DEFAULT_GOAL, commands }];
  },
};

function taskOf(
  file: ConfigText,
  name: string,
  rule: Rule,
  rules: ReadonlyMap<string, Rule>,
  options: Partial<Shell>,
): Task {
  const { line, prerequisites } = rule;
  const directory = directoryOf(file.path);
  const needed = prerequisites
    .filter((target) => rules.get(target))
    .map((target): Command => ({ words: ["make", target], env: {}, directory, line }));
  const [first] = rule.recipe;
  const recipe =
    first && rules.get(".ONESHELL")
      ? [{ ...first, text: rule.recipe.map(({ text }) => text).join("\n") }]
      : rule.recipe;
  const own = recipe.flatMap(({ text, line }) => recipeCommands(text, { ...options, line, directory }));

  const ignore = rules.get(".IGNORE");
  const ignored = ignore && (ignore.prerequisites.length === 0 || ignore.prerequisites.includes(name));
  const lapse: Lapse | undefined = ignored
    ? { cause: "`.IGNORE` covers it", effect: "tolerated", line: ignore.line }
    : undefined;
  return {
    file,
    line,
    venue: "script",
    name,
    label: `the ${quoted(name)} target`,
    commands: [...needed, ...own],
    lapse,
  };
}

/** A line that starts with `-` may fail. */
export function recipeCommands(text: string, shell: Shell): Command[] {
  const [marks = ""] = /^[-@+\s]*/.exec(text) ?? [];
  const dash: Lapse = { cause: "its line starts with `-`", effect: "tolerated", line: shell.line };
  return commandsIn(text.slice(marks.length).replaceAll("$$", "$"), shell).map((command) =>
    marks.includes("-") ? { ...command, lapse: gravest(command.lapse, dash) } : command,
  );
}

function logicalLines(text: string): Line[] {
  const lines: Line[] = [];
  for (const [index, own] of text.split("\n").entries()) {
    const last = lines.at(-1);
    if (last?.text.endsWith("\\")) last.text = `${last.text.slice(0, -1)} ${own.trim()}`;
    else lines.push({ text: own, line: index + 1 });
  }
  return lines;
}

function variablesIn(lines: readonly Line[]): Map<string, string> {
  const variables = new Map([["MAKE", "make"]]);
  for (const { text } of lines) {
    const [, name, operator, value = ""] = /^(?:export )?([\w.-]+)[ \t]*([:?+]{0,2})=(.*)/.exec(text) ?? [];
    if (name)
      variables.set(name, `${operator === "+" ? (variables.get(name) ?? "") : ""} ${value.split("#")[0]}`.trim());
  }
  return variables;
}

/** A variable that is not set in the file stays computed, in the shell's spelling. */
function expand(text: string, variables: ReadonlyMap<string, string>): string {
  let expanded = text;
  for (let count = 0; count < MAX_EXPANSIONS && expanded.length < MAX_EXPANDED_LENGTH; count++) {
    const name = [...expanded.matchAll(REFERENCE)].find(([, name = ""]) => variables.has(name))?.[1];
    if (name === undefined) break;
    expanded = expanded.replace(new RegExp(`(?<!\\$)\\$[({]${name}[)}]`), () => variables.get(name) ?? "");
  }
  return expanded.replace(REFERENCE, (_, name) => `\${${name}}`);
}

function rulesIn(lines: readonly Line[]): Rule[] {
  const rules: Rule[] = [];
  let open: Rule | undefined;
  for (const { text, line } of lines) {
    const [, targets, prerequisites = "", inline] =
      /^([^\s#:=][^#:=]*)::?(?![:=])([^#;=]*)(?:;(.*)|#.*)?$/.exec(text) ?? [];
    if (text.startsWith("\t")) open?.recipe.push({ text, line });
    else if (targets) {
      const recipe = inline ? [{ text: inline, line }] : [];
      open = { line, targets: targets.match(/\S+/g) ?? [], prerequisites: prerequisites.match(/\S+/g) ?? [], recipe };
      rules.push(open);
    } else if (text.startsWith("define ")) open = undefined;
  }
  return rules;
}
