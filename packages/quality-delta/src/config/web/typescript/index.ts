import type { Rule } from "../../settings/rules";
import { defineTool, directoryOf } from "../../settings/tool";
import { isOwnCode } from "../files";
import { modelOf, neighboursOf } from "../model";
import { isUnder } from "../patterns";
import { covers, leftOut, lossOf } from "../scope";
import { loosenedOptions } from "./options";
import { type Project, TSCONFIG_SOURCES } from "./project";

/** These choose what is emitted or documented, which says nothing about what is checked. */
const NOT_FOR_CHECKING = /[.-](?:build|dist|prod\w*|lib|esm|cjs|dts|types|docs?|typedoc|emit|declarations?)[.-][^/]*$/;

const narrowed: Rule = async ({ before, after, directory, context }) => {
  const [was, is] = [modelOf<Project>(before), modelOf<Project>(after)];
  if (!was || !is || directoryOf(was.path) !== directory || NOT_FOR_CHECKING.test(is.path)) return [];
  const concerns = (path: string): boolean => /\.[cm]?tsx?$/.test(path) && isOwnCode(path);
  const groups = await leftOut({ path: is.path, directory, before: [was.scope], after: [is.scope], concerns }, context);
  if (groups.length === 0) return [];
  const neighbours = await neighboursOf<Project>(is.path, directory, TSCONFIG_SOURCES, context);
  const isBase = (path: string): boolean =>
    [is, ...neighbours.map(({ model }) => model)].some(({ bases }) => bases.includes(path));
  const isChecked = (path: string): boolean =>
    neighbours.some(({ model, old }) => {
      const isNear = isUnder(directory, model.path) && !(isBase(model.path) && /base/.test(model.path));
      return model.path !== was.path && covers(model.scope, path) && (isNear || !old || !covers(old.scope, path));
    });
  return groups
    .map((group) => ({ ...group, files: group.files.filter((path) => !isChecked(path)) }))
    .filter(({ files }) => files.length > 0)
    .map((group) => lossOf(group, "checked unless imported"));
};

export const typescript = defineTool({
  name: "TypeScript",
  sources: TSCONFIG_SOURCES,
  precedence: ["tsconfig.json"],
  rules: [loosenedOptions, narrowed],
  newFile: "parent",
});
