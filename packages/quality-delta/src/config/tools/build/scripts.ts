import type { ConfigText } from "../../reader";
import { directoryOf } from "../../settings/tool";
import { isPytestFile } from "../python/pytest-filters";
import { floating, ownCode, rooted } from "../shared/paths";
import { blocking, type Dial, excuse, maximum, minimum, type Reading } from "./dial";
import { defineBuildTool } from "./reader";
import { statementsOf, stringsIn } from "./statements";

// Settings that are written in the language of the tests.

const SIMPLECOV_CALL =
  /(?:^|SimpleCov\.|\{ ?)(minimum_coverage(?:_by_file)?|maximum_coverage_drop|refuse_coverage_drop|add_filter)\b[ (=]{0,3}(.*)/;

function simplecovReadings(name: string, rest: string): Reading[] {
  if (name === "refuse_coverage_drop") return [maximum("maximum_coverage_drop", "0")];
  if (name === "add_filter") {
    return stringsIn(rest).map((part) => ({ ...excuse(name, part), admits: (path) => !`/${path}`.includes(part) }));
  }
  const values = rest.replace(/ (?:if|unless) .*|[(){}]/g, "").split(",");
  return values.map((written) => {
    const [, kind = "line", value = ""] = /^(?::?(\w+)(?::| ?=>) ?)?(.*)$/.exec(written.trim()) ?? [];
    const setting = kind === "line" ? name : `${name} ${kind}`;
    return name.startsWith("minimum") ? blocking(minimum(setting, value)) : maximum(setting, value);
  });
}

export const simplecov = defineBuildTool({
  name: "SimpleCov",
  reads: (path) =>
    /(?:^|\/)(?:\.simplecov|(?:spec|test|rails|coverage)_helper\.rb|simplecov\w{0,20}\.rb|support\/coverage\.rb)$/.test(
      path,
    ),
  dials: ({ text }) =>
    statementsOf(text, "hash").flatMap(({ text: statement, line }) => {
      const [, name, rest = ""] = SIMPLECOV_CALL.exec(statement) ?? [];
      return name ? simplecovReadings(name, rest).map((reading) => ({ ...reading, line })) : [];
    }),
  subject: ownCode(/(?<!\/version)\.rb$/, ["source"]),
  folderOf: (path) => directoryOf(path).replace(/(?:^|\/)(?:spec|test)(?:\/.*)?$/, ""),
});

function ignoredInConftest({ text }: ConfigText): Dial[] {
  const lines = text.includes("collect_ignore") ? text.split("\n") : [];
  return statementsOf(lines.join("\n"), "hash").flatMap(({ text: statement, line }) => {
    const [, name, rest = ""] =
      /^(collect_ignore(?:_glob)?)\b(?:\.(?:append|extend)|(?::[^=]{1,40}| ?\+?)=)(.*)/.exec(statement) ?? [];
    if (!name) return [];
    const isNested = /^\s/.test(lines[line - 1] ?? "") || / if /.test(rest);
    return stringsIn(rest).map((pattern) => {
      const matches = (name === "collect_ignore" ? rooted : floating)([pattern]);
      return {
        ...blocking(excuse(name, pattern)),
        admits: (path: string) => !matches(path),
        line,
        scope: isNested ? "some runs" : undefined,
      };
    });
  });
}

export const conftest = defineBuildTool({
  name: "pytest",
  reads: (path) => /(?:^|\/)conftest\.py$/.test(path),
  dials: ignoredInConftest,
  subject: isPytestFile,
  appliesWhenNew: true,
});
