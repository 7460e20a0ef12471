import type { ConfigReader } from "../../reader";
import type { Rule } from "../../settings/rules";
import { defineTool } from "../../settings/tool";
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

export const LINTER_READERS: readonly ConfigReader[] = Object.entries({
  ESLint: ESLINT_SOURCES,
  Biome: BIOME_SOURCES,
  oxlint: OXLINT_SOURCES,
  TSLint: TSLINT_SOURCES,
}).map(([name, sources]) => defineTool({ name, sources, rules: [loosenedRules, ignoredPaths], newFile: "parent" }));
