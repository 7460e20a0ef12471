import { posix } from "node:path";
import { Computed, isRecord, type Key, valueAt } from "../../formats/document";
import type { ConfigContext, ConfigText } from "../../reader";
import { ceiling, flag, type Rule } from "../../settings/rules";
import { directoryOf, type Source } from "../../settings/tool";
import { withModel } from "../model";
import { joined, patternsOf } from "../patterns";
import { byExtension, VITEST_INCLUDE } from "../script";
import { METRICS, switchedOff, thresholds, unmeasured } from "./coverage";
import { delegatedTo, unknownRoots } from "./projects";
import type { Runner, TestScope } from "./runner";

const WORKSPACE = /^vitest\.(?:workspace|projects)\.(?:[cm]?[jt]s|json)$/;
const COVERAGE = ["test", "coverage"];

export const VITEST_SOURCES: readonly Source[] = [
  {
    name: /^vite(?:st)?[.-](?:[\w.-]{1,40}\.)?(?:config|shared)(?:\.[\w-]{1,40})?\.[cm]?[jt]s$/,
    format: byExtension,
    normalize,
  },
  { name: WORKSPACE, format: byExtension, normalize },
];

export const VITEST_RULES: readonly Rule[] = [
  ...thresholds([...COVERAGE, "thresholds"]),
  ...thresholds([...COVERAGE, "thresholds", "*"]),
  unmeasured(),
  flag([...COVERAGE, "thresholds", "perFile"], { strict: true, unset: false }),
  switchedOff([...COVERAGE, "enabled"], [...COVERAGE, "thresholds"]),
  flag("test.passWithNoTests", { strict: false, unset: false }),
  flag("test.allowOnly", { strict: false, unset: false }),
  flag("test.update", { strict: false, unset: false }),
  flag("test.dangerouslyIgnoreUnhandledErrors", { strict: false, unset: false }),
  flag("test.expect.requireAssertions", { strict: true, unset: false }),
  flag("test.typecheck.enabled", { strict: true, unset: false }),
  flag("test.typecheck.ignoreSourceErrors", { strict: false, unset: false }),
  ceiling("test.retry", { unset: 0 }),
];

async function normalize(written: unknown, file: ConfigText, context: ConfigContext): Promise<unknown> {
  const { path } = file;
  const root = directoryOf(path);
  if (written instanceof Computed) return path.includes("vitest") ? written : undefined;
  if (Array.isArray(written)) {
    return withModel<Runner>({}, { path, tests: await projectsIn(written, [], root, {}) });
  }
  if (valueAt(written, ["test"]) === undefined && !posix.basename(path).startsWith("vitest")) return undefined;
  const key = valueAt(written, ["test", "projects"]) === undefined ? "workspace" : "projects";
  const projects = valueAt(written, ["test", key]);
  const tests = Array.isArray(projects)
    ? await projectsIn(projects, ["test", key], root, written)
    : [await projectScope(written, [], root, {})];
  const list = (name: string): ReturnType<typeof patternsOf> =>
    patternsOf(valueAt(written, [...COVERAGE, name]), [...COVERAGE, name], { root, syntax: "tree" });
  return withModel<Runner>(withThresholds(written), {
    path,
    tests: hadWorkspace(file, context) ? [] : tests,
    measured: { root, at: [...COVERAGE, "include"], include: [await list("include")], exclude: await list("exclude") },
    filters: [{ at: ["test", "testNamePattern"], value: valueAt(written, ["test", "testNamePattern"]), keeps: true }],
  });
}

async function projectsIn(projects: unknown[], at: Key[], root: string, parent: unknown): Promise<TestScope[]> {
  const scopes = await delegatedTo(projects, at, root);
  for (const [index, project] of projects.entries()) {
    if (!isRecord(project)) continue;
    scopes.push(await projectScope(project, [...at, index], root, project.extends === true ? parent : {}));
  }
  return scopes;
}

async function projectScope(project: unknown, at: Key[], directory: string, parent: unknown): Promise<TestScope> {
  const own = (key: string): unknown => valueAt(project, ["test", key]);
  const root = joined(joined(directory, own("root") ?? valueAt(project, ["root"])), own("dir"));
  const list = async (key: string, syntax: "glob" | "tree"): ReturnType<typeof patternsOf> => [
    ...(await patternsOf(valueAt(parent, ["test", key]), ["test", key], { root, syntax })),
    ...(await patternsOf(own(key), [...at, "test", key], { root, syntax })),
  ];
  const include = await list("include", "glob");
  const defaults = await patternsOf(VITEST_INCLUDE, [], { root, syntax: "glob" });
  const isEmptied = Array.isArray(own("include")) && include.length === 0;
  const nothing = await patternsOf("(nothing)", [], { root, syntax: "glob" });
  return {
    root,
    at: [...at, "test", "include"],
    include: [
      isEmptied ? nothing : include.length > 0 ? include : defaults,
      await unknownRoots([own("root"), own("dir"), valueAt(project, ["root"])]),
    ],
    exclude: await list("exclude", "tree"),
  };
}

/** Floors stood directly under `coverage` before version 1, and `100: true` stands for all four. */
function withThresholds(written: unknown): unknown {
  const [test, coverage] = [valueAt(written, ["test"]), valueAt(written, COVERAGE)];
  if (!isRecord(written) || !isRecord(test) || !isRecord(coverage)) return written;
  const floors = coverage.thresholds ?? coverage;
  if (!isRecord(floors)) return written;
  const own = coverage.thresholds ? floors : { perFile: floors.perFile };
  const metrics = METRICS.map((metric) => [metric, floors[100] === true ? 100 : floors[metric]]);
  const all = { ...own, ...Object.fromEntries(metrics) };
  return { ...written, test: { ...test, coverage: { ...coverage, thresholds: all } } };
}

/** A workspace file overrules the settings beside it, which matters when its projects move into them. */
function hadWorkspace({ path, side }: ConfigText, { change }: ConfigContext): boolean {
  const isBeside = (other: string): boolean =>
    directoryOf(other) === directoryOf(path) && WORKSPACE.test(posix.basename(other));
  return (
    side === "base" && change.files.some(({ oldPath, newPath }) => isBeside(oldPath ?? "") && !isBeside(newPath ?? ""))
  );
}
