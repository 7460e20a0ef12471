import { json } from "../../formats/data";
import { Computed, isRecord, type Key, valueAt } from "../../formats/document";
import type { ConfigText } from "../../reader";
import { eachSetting, flag, numberOf, type Rule } from "../../settings/rules";
import { directoryOf, type Source } from "../../settings/tool";
import { withModel } from "../model";
import { joined, type Pattern, patternsOf, type Syntax } from "../patterns";
import { byExtension } from "../script";
import { switchedOff, thresholds, unmeasured } from "./coverage";
import { delegatedTo, unknownRoots } from "./projects";
import type { Runner, TestScope } from "./runner";

const DEFAULT_MATCH = ["**/__tests__/**/*.?([mc])[jt]s?(x)", "**/?(*.)+(spec|test).?([mc])[jt]s?(x)"];

export const JEST_SOURCES: readonly Source[] = [
  {
    name: /^jest[.-](?:(?:[\w.-]{1,40}\.)?config(?:\.[\w-]{1,40})?\.(?:[cm]?[jt]s|json)|[\w-]{1,40}\.json)$/,
    format: byExtension,
    normalize,
  },
  { name: /^package\.json$/, format: json, at: ["jest"], normalize },
];

export const JEST_RULES: readonly Rule[] = [
  ...thresholds(["coverageThreshold", "*"]),
  switchedOff(["collectCoverage"], ["coverageThreshold"]),
  unmeasured(),
  flag("passWithNoTests", { strict: false, unset: false }),
  eachSetting("testFailureExitCode", ({ path, name, after }) =>
    numberOf(after) === 0
      ? [{ path, value: 0, message: `${name} is now 0, so a failed run passes`, blocks: true }]
      : [],
  ),
  flag("errorOnDeprecated", { strict: true, unset: false }),
  flag("globals.ts-jest.diagnostics", { strict: true, unset: true }),
];

async function normalize(written: unknown, { path }: ConfigText): Promise<unknown> {
  if (!isRecord(written)) return written instanceof Computed ? written : undefined;
  const root = joined(directoryOf(path), written.rootDir);
  const projects: unknown[] = [written.projects ?? []].flat();
  const tests = await delegatedTo(projects, ["projects"], root);
  for (const [index, project] of projects.entries()) {
    if (isRecord(project)) tests.push(await scopeOf(project, ["projects", index], joined(root, project.rootDir)));
  }
  const list = listIn(written, [], root);
  const collected = await list("collectCoverageFrom", "glob");
  const negations = collected.filter(({ negated }) => negated).map((pattern) => ({ ...pattern, negated: false }));
  return withModel<Runner>(written, {
    path,
    tests: projects.length > 0 ? tests : [await scopeOf(written, [], root)],
    measured: {
      root,
      at: ["collectCoverageFrom"],
      include: [collected.filter(({ negated }) => !negated)],
      exclude: [...negations, ...(await list("coveragePathIgnorePatterns", "regex"))],
    },
    filters: [{ at: ["testNamePattern"], value: written.testNamePattern, keeps: true }],
  });
}

async function scopeOf(project: Record<string, unknown>, at: Key[], root: string): Promise<TestScope> {
  const list = listIn({ testMatch: DEFAULT_MATCH, roots: ["."], ...project }, at, root);
  const key = project.testRegex === undefined ? "testMatch" : "testRegex";
  return {
    root: "",
    at: [...at, project[key] === undefined && project.roots !== undefined ? "roots" : key],
    include: [
      await list("roots", "tree"),
      await list(key, key === "testRegex" ? "regex" : "glob"),
      await unknownRoots([project.rootDir]),
    ],
    exclude: [...(await list("testPathIgnorePatterns", "regex")), ...(await list("modulePathIgnorePatterns", "regex"))],
  };
}

function listIn(settings: unknown, at: Key[], root: string): (key: string, syntax: Syntax) => Promise<Pattern[]> {
  return (key, syntax) => patternsOf(valueAt(settings, [key]), [...at, key], { root, syntax });
}
