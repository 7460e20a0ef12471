import { Computed } from "../../formats/document";
import type { ConfigContext, ConfigReader, ConfigText } from "../../reader";
import { withExtensions } from "../../settings/files";
import type { Rule } from "../../settings/rules";
import { defineTool, directoryOf, type Source, type Tool, type ToolReader } from "../../settings/tool";
import { modelOf } from "../model";
import { joined } from "../patterns";
import { JEST_RULES, JEST_SOURCES } from "./jest";
import { MOCHA_RULES, MOCHA_SOURCES } from "./mocha";
import { coverageTool } from "./nyc";
import { PLAYWRIGHT_RULES, PLAYWRIGHT_SOURCES } from "./playwright";
import type { Runner } from "./runner";
import { deselected, filteredByName } from "./selection";
import { VITEST_RULES, VITEST_SOURCES } from "./vitest";

export const EVERY_RUNNER = [...VITEST_SOURCES, ...JEST_SOURCES, ...PLAYWRIGHT_SOURCES, ...MOCHA_SOURCES];

const VITE_EXTENSIONS = "ts mts cts js mjs cjs";

export const vitest = runner("Vitest", VITEST_SOURCES, VITEST_RULES, [
  ...withExtensions("vitest.config", VITE_EXTENSIONS),
  ...withExtensions("vite.config", VITE_EXTENSIONS),
]);
export const jest = runner("Jest", JEST_SOURCES, JEST_RULES, [
  ...withExtensions("jest.config", "js ts mjs cjs cts json"),
  "package.json",
]);
export const playwright = runner(
  "Playwright",
  PLAYWRIGHT_SOURCES,
  PLAYWRIGHT_RULES,
  withExtensions("playwright.config", "ts js mts mjs cts cjs"),
);
export const mocha = runner(
  "Mocha",
  MOCHA_SOURCES,
  MOCHA_RULES,
  withExtensions(".mocharc", "cjs js yaml yml jsonc json"),
);
export const nyc = readerOf({
  ...coverageTool("nyc"),
  precedence: [".nycrc", ...withExtensions(".nycrc", "json yml yaml"), ...withExtensions("nyc.config", "js cjs mjs")],
});

export const RUNNER_READERS: readonly ConfigReader[] = [
  vitest,
  jest,
  playwright,
  mocha,
  nyc,
  readerOf(coverageTool("c8")),
];

function readerOf(tool: Tool): ToolReader {
  return defineTool({ ...tool, outlives: (file, context) => outlives(tool, file, context) });
}

function runner(name: string, sources: readonly Source[], own: readonly Rule[], precedence: string[]): ToolReader {
  const rules = [deselected(name, EVERY_RUNNER), filteredByName, ...own];
  const judge: Rule = async (settings) => {
    const { after, directory, context } = settings;
    if (settings.before instanceof Computed) return [];
    const path = modelOf<Runner>(after)?.path;
    const isNew = path !== undefined && modelOf(settings.before) === undefined;
    const before = isNew ? await defaultsBefore(name, sources, path, context) : settings.before;
    if (before === undefined) return [];
    if (after instanceof Computed) {
      context.notMeasured(`${name} settings in ${directory || "the root"}`, "they are now computed, and never run");
      return [];
    }
    return (await Promise.all(rules.map((rule) => rule({ ...settings, before })))).flat();
  };
  return readerOf({ name, sources, precedence, rules: [judge], newFile: "defaults" });
}

/** A first main settings file is compared with the defaults, if the runner already ran on them. */
async function defaultsBefore(
  name: string,
  sources: readonly Source[],
  path: string,
  context: ConfigContext,
): Promise<unknown> {
  const directory = directoryOf(path);
  const isMain = /(?:^|\/)(?:\w+\.config\.\w+|\.mocharc[.\w]*|package\.json)$/.test(path);
  if (!isMain || !(await runsBare(name, directory, "base", context))) return undefined;
  const entries = (await context.change.trees?.base.list(directory)) ?? [];
  const isOwn = (file: string): boolean => file.toLowerCase().includes(name.toLowerCase());
  if (entries.some((entry) => isOwn(entry.name) && sources.some((source) => source.name.test(entry.name)))) {
    return undefined;
  }
  return sources[0]?.normalize?.({ test: {} }, { path, side: "base", text: "" }, context);
}

async function outlives(tool: Tool, file: ConfigText, context: ConfigContext): Promise<boolean> {
  const hasHeir = context.change.files.some(
    ({ newPath }) => newPath !== file.path && tool.sources[0]?.name.test(newPath?.split("/").at(-1) ?? ""),
  );
  const isMain = /(?:^|\/)(?:\w+\.config\.\w+|\.\w+rc[.\w]*|package\.json)$/.test(file.path);
  return isMain && !hasHeir && runsBare(tool.name, directoryOf(file.path), "head", context);
}

/** Whether a script of the folder's package runs the tool without naming its settings. */
async function runsBare(
  name: string,
  directory: string,
  side: ConfigText["side"],
  context: ConfigContext,
): Promise<boolean> {
  const manifest = await context.read(joined(directory, "package.json"), side);
  const scripts = /"scripts"\s*:\s*\{([^}]*)/.exec(manifest?.text ?? "")?.[1] ?? "";
  const command = new RegExp(`:\\s*"(?:[^"]* )?${name}(?: [^"]*)?"`, "i");
  return scripts
    .split("\n")
    .some((line) => line.length < 2000 && command.test(line) && !/ (?:-c|--config)\b/.test(line));
}
