import { toml } from "../../formats/data";
import { ini } from "../../formats/ini";
import { exemptions, flag, listOf } from "../../settings/rules";
import { defineTool } from "../../settings/tool";
import { floating, ownCode, selection } from "../shared/paths";
import { listAt, type Table, tableAt } from "../shared/values";
import { coverageFloor, inPyproject, inSharedIni, stillNamed } from "./shared";

/** What coverage.py leaves out by itself. */
const EXCLUDED_ANYWAY = /pragma.{1,8}no.{1,4}(?:cover|branch)|TYPE_CHECKING|^\^?(?:\\s\*)?\\\.\\\.\\\./i;

function normalize(value: unknown): Table {
  const report = tableAt(value, "report");
  const excluded = ["exclude_lines", "exclude_also", "partial_branches", "partial_also"]
    .flatMap((key) => listAt(report, key))
    .filter((pattern) => !EXCLUDED_ANYWAY.test(pattern));
  const run = tableAt(value, "run");
  const source = ["source", "source_pkgs", "source_dirs"].flatMap((key) => listAt(run, key));
  return { run: { ...run, source }, report: { ...report, exclude_lines: excluded } };
}

/** A source is a folder or the name of a package, wherever that lies. */
function sourcesOf(value: unknown): string[] {
  const sources = listOf(value);
  return sources.some((source) => source === "." || source.includes("$")) ? [] : sources;
}

export const coveragePy = defineTool({
  name: "coverage.py",
  sources: [
    {
      name: /^\.coveragerc$/,
      format: ini,
      normalize: (value) => normalize({ ...tableAt(value), ...tableAt(value, "coverage") }),
    },
    {
      name: /^\.coveragerc\.toml$/,
      format: toml,
      normalize: (value) => normalize(tableAt(value, "tool").coverage ?? value),
    },
    inPyproject("coverage", normalize),
    inSharedIni(["coverage"], normalize),
  ],
  outlives: stillNamed(/pytest-cov|\bcoverage\b|--cov\b/, /^\[(?:tool\.)?coverage\b/m, [
    ".coveragerc",
    ".coveragerc.toml",
  ]),
  precedence: [".coveragerc", ".coveragerc.toml", "setup.cfg", "tox.ini", "pyproject.toml"],
  rules: [
    coverageFloor("report.fail_under"),
    flag("run.branch", { strict: true, unset: false }),
    exemptions("report.exclude_lines"),
    selection(ownCode(/(?<!(?:^|\/)(?:setup|conf))\.py$/, ["source"]), [
      { at: "run.omit", dialect: floating },
      { at: "report.omit", dialect: floating },
      { at: "run.include", dialect: floating, includes: true },
      { at: "report.include", dialect: floating, includes: true },
      {
        at: "run.source",
        dialect: (sources) =>
          floating(sources.flatMap((name) => [name, `**/${name.replaceAll(".", "/")}`, `${name}.py`])),
        includes: true,
        items: sourcesOf,
      },
    ]),
  ],
});
