import type { Side } from "@proofmark/diff-census";
import type { ConfigContext } from "../../reader";
import { foundIn, type Loaded, namedFile } from "../../settings/files";
import type { Tool, ToolReader } from "../../settings/tool";
import { golangci } from "../../tools/linters/golangci";
import { coveragePy } from "../../tools/python/coverage";
import { flake8 } from "../../tools/python/flake8";
import { mypy } from "../../tools/python/mypy";
import { pylint } from "../../tools/python/pylint";
import { pyright } from "../../tools/python/pyright";
import { pytest } from "../../tools/python/pytest";
import { ruff } from "../../tools/python/ruff";
import { biome, eslint, oxlint } from "../../web/lint";
import { jest, mocha, nyc, playwright, vitest } from "../../web/runners";
import { typescript } from "../../web/typescript";
import type { Check } from "../model";
import { resolvePath } from "../paths";
import { oneOf, valuesOf } from "./options";

/** Settings that a program reads, and the option that gives it another file than the one it would find. */
export interface Config {
  tool: Tool;
  option: RegExp;
}

function config({ tool }: ToolReader, options = "-c --config"): Config {
  return { tool, option: oneOf(options) };
}

const CONFIGS: Readonly<Record<string, readonly Config[]>> = {
  tsc: [config(typescript, "-p --project")],
  vitest: [config(vitest)],
  jest: [config(jest)],
  mocha: [config(mocha, "--config")],
  "playwright test": [config(playwright)],
  nyc: [config(nyc, "--nycrc-path")],
  eslint: [config(eslint)],
  oxlint: [config(oxlint)],
  biome: [config(biome, "--config-path")],
  pytest: [config(pytest, "-c --config-file"), config(coveragePy, "--cov-config")],
  coverage: [config(coveragePy, "--rcfile")],
  mypy: [config(mypy, "--config-file")],
  pyright: [config(pyright, "-p --project")],
  ruff: [config(ruff, "--config")],
  flake8: [config(flake8, "--config")],
  pylint: [config(pylint, "--rcfile")],
  "golangci-lint": [config(golangci)],
};

export function configsOf({ tool }: Check): readonly Config[] {
  return (Object.hasOwn(CONFIGS, tool) && CONFIGS[tool]) || [];
}

/** From the root of the repository. */
export function namedPath(check: Check, { option }: Config): string | undefined {
  const named = valuesOf(check.args, option).at(-1)?.value;
  return named && resolvePath(check.directory, named);
}

/** The settings that the check runs with. Undefined when there are none, or they cannot be read. */
export async function settingsOf(
  check: Check,
  used: Config,
  side: Side,
  context: ConfigContext,
): Promise<Loaded | undefined> {
  const path = namedPath(check, used);
  if (/^\.\.|^\/|\$/.test(path ?? check.directory)) return undefined;
  const file = path ? await namedFile(used.tool, path, side, context) : undefined;
  return file ?? foundIn(used.tool, path ?? check.directory, side, context);
}
