import type { Command } from "../model";
import { resolvePath } from "../paths";
import { commandsIn, type Shell } from "../shell/commands";
import { textOf } from "./values";

/** Stands for the program in a step that uses an action or a workflow. */
export const USES = "uses:";

/** Actions that run a known command, which the inputs that are named here complete. */
const ACTIONS: readonly [action: RegExp, command: string][] = [
  [/^golangci\/golangci-lint-action$/, "golangci-lint run {args}"],
  [/\/ruff-action$/, "ruff {args} {src}"],
  [/^actions-rs\/cargo$/, "cargo {command} {args}"],
  [/\/clippy(?:-check|-action)?$/, "cargo clippy {args}"],
  [/^pre-commit\/action$|\/prek-action$/, "pre-commit run {extra_args}"],
  [/\/pyright-action$/, "pyright"],
  [/\/action-swiftlint$/, "swiftlint {args}"],
  [/^gradle\/gradle-build-action$/, "gradle {arguments}"],
  [/\/retry(?:-action)?$|\/wretry\.action$/, "{command}"],
  [/xvfb/, "{run}"],
  [/\/android-emulator-runner$/, "{script}"],
];

export function actionCommands(uses: string, inputs: Record<string, unknown>, shell: Shell): Command[] {
  const [name = ""] = uses.split("@");
  const template = ACTIONS.find(([action]) => action.test(name.toLowerCase()))?.[1];
  if (template) {
    const script = template.replace(/\{(\w+)\}/g, (_, input) => textOf(inputs[input]));
    return commandsIn(withoutExpressions(script), { ...shell, directory: textOf(inputs["working-directory"]) });
  }
  return [
    {
      words: [USES, name.startsWith("./") ? `./${resolvePath("", name)}` : name],
      env: {},
      directory: "",
      line: shell.line,
    },
  ];
}

/** `${{ matrix.os }}` becomes a variable, which the shell's parser knows to be computed. */
export function withoutExpressions(script: string): string {
  return script.replace(/\$\{\{([^}]{0,500})\}\}/g, (_, code) => `\${${code.trim().replace(/\W+/g, "_")}}`);
}
