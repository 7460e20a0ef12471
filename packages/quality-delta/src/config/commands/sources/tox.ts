import { iniEntries } from "../../formats/ini";
import { booleanOf } from "../../settings/rules";
import { directoryOf } from "../../settings/tool";
import type { Lapse, Task, TaskSource } from "../model";
import { recipeCommands } from "./makefile";
import { quoted } from "./values";

export const tox: TaskSource = {
  path: /(?:^|\/)tox\.ini$/,
  read(file) {
    const entries = iniEntries(file.text, true);
    return entries
      .filter(({ section, key }) => section.startsWith("testenv") && key === "commands")
      .map(({ section, value, line }): Task => {
        const ignore = entries.find((entry) => entry.section === section && entry.key === "ignore_outcome");
        const lapse: Lapse | undefined =
          ignore && booleanOf(ignore.value)
            ? { cause: "`ignore_outcome` is on", effect: "tolerated", line: ignore.line }
            : undefined;
        const commands = value
          .replaceAll("\\\n", " ")
          .split("\n")
          .flatMap((text, index) =>
            recipeCommands(asShell(text), { line: line + index, directory: directoryOf(file.path) }),
          );
        const name = section.split(":")[1] ?? "tests";
        return { file, line, venue: "script", name, label: `the ${quoted(section)} environment`, commands, lapse };
      });
  },
};

/** Drops a condition on factors, and gives each substitution its default or else a computed value. */
function asShell(command: string): string {
  return command
    .replace(/^[\w!,{}.-]+: /, "")
    .replace(/\{posargs:?([^{}]*)\}/g, "$1")
    .replace(/\{env_?python\}/g, "python")
    .replace(/\{[^{}]*\}/g, "$$TOX");
}
