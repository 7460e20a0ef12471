import type { ConfigReader } from "../../reader";
import { withExtensions } from "../../settings/files";
import type { Rule } from "../../settings/rules";
import { defineTool, type Source, type ToolReader } from "../../settings/tool";
import { modelOf } from "../model";
import { BIOME_SOURCES } from "./biome";
import { ESLINT_SOURCES, OXLINT_SOURCES, TSLINT_SOURCES } from "./eslint";
import { newlyIgnored } from "./ignored";
import type { Linter } from "./linter";
import { loosenedRules } from "./rules";

const ignoredPaths: Rule = ({ before, after, directory, context }) => {
  const [was, is] = [modelOf<Linter>(before), modelOf<Linter>(after)];
  if (!was || !is) return [];
  return newlyIgnored(
    { path: is.path, directory, before: [was.scope], after: [is.scope], kin: /lint|biome|^package\.json$/ },
    context,
  );
};

export const eslint = linter("ESLint", ESLINT_SOURCES, [
  ...withExtensions("eslint.config", "js mjs cjs ts mts cts"),
  ...withExtensions(".eslintrc", "js cjs yaml yml json"),
  ".eslintrc",
  "package.json",
]);
export const biome = linter("Biome", BIOME_SOURCES, ["biome.json", "biome.jsonc"]);
export const oxlint = linter("oxlint", OXLINT_SOURCES, [".oxlintrc.json"]);

export const LINTER_READERS: readonly ConfigReader[] = [eslint, biome, oxlint, linter("TSLint", TSLINT_SOURCES, [])];

function linter(name: string, sources: readonly Source[], precedence: string[]): ToolReader {
  return defineTool({ name, sources, precedence, rules: [loosenedRules, ignoredPaths], newFile: "parent" });
}
