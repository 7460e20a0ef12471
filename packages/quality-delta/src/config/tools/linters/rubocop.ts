import { groupBy } from "@proofmark/core";
import { yaml } from "../../formats/data";
import type { ConfigReader } from "../../reader";
import { ceiling, flag, quoteAll, type Rule } from "../../settings/rules";
import { defineTool } from "../../settings/tool";
import { newPlaces, ownCode, rooted, selection, without } from "../shared/paths";
import { allOf, byKey, keysOf, listAt, lookUp, lossOf, ranked, type Table, tableAt } from "../shared/values";
import { identityOf, normalizeRubocop as normalize } from "./rubocop-shape";

const DEFAULT_MAX = {
  AbcSize: 17,
  BlockLength: 25,
  BlockNesting: 3,
  ClassLength: 100,
  CyclomaticComplexity: 7,
  ExampleLength: 5,
  LineLength: 120,
  MethodLength: 10,
  ModuleLength: 100,
  MultipleExpectations: 1,
  MultipleMemoizedHelpers: 5,
  NestedGroups: 3,
  ParameterLists: 5,
  PerceivedComplexity: 8,
};
const SEVERITIES = { info: 0, refactor: 1, convention: 1, warning: 2, error: 3, fatal: 3 };
/** These lists have had several names. */
const EXCUSES = /^(?:Allowed|Ignored|Excluded)[A-Z]/;

const isRuby = ownCode(/(?<!(?:^|\/)db\/\w{0,20}schema)\.(?:rb|rake)$/);

function isEnabled(root: unknown, cop: string): boolean {
  const enabled = tableAt(root, cop).Enabled ?? tableAt(root, cop.split("/")[0] ?? "").Enabled;
  if (enabled !== undefined) return enabled !== false;
  return tableAt(root, "AllCops").DisabledByDefault !== true || Object.hasOwn(tableAt(root), cop);
}

function options(cop: string, was: Table, is: Table): Rule {
  const excuses = (table: Table): string[] =>
    keysOf(table).flatMap((key) => (EXCUSES.test(key) ? listAt(table, key) : []));
  return byKey([cop], (path, key) => (settings) => {
    const gained = (items: string[]) =>
      lossOf(path, items, (quoted) => `${quoteAll([`${cop}.${key}`])} gained ${quoted}`);
    const unset = key === "Max" ? lookUp(DEFAULT_MAX, identityOf(cop)) : undefined;
    if (key === "Exclude") return gained(newPlaces(listAt(was, key), listAt(is, key), settings));
    if (key === "Severity") return ranked(path, { ranks: SEVERITIES, unset: "convention" })(settings);
    if (key.startsWith("Max")) return ceiling(path, unset === undefined ? {} : { unset })(settings);
    if (/^(?:Allow|Ignore)[A-Z]/.test(key))
      return was[key] === false ? flag(path, { strict: false, unset: true })(settings) : [];
    return EXCUSES.test(key) ? gained(without(listAt(is, key), excuses(was))) : [];
  });
}

const cops: Rule = (settings) => {
  const { before, after } = settings;
  const gone = without(keysOf(before), keysOf(after));
  const fresh = without(keysOf(after), keysOf(before));
  const renamed = new Map(fresh.map((cop) => [cop, gone.find((old) => identityOf(old) === identityOf(cop))]));
  const names = without(keysOf(before, after), ["AllCops", ...[...renamed.values()].flatMap((old) => old ?? [])]);
  const judge =
    (cop: string): Rule =>
    () => {
      const old = renamed.get(cop) ?? cop;
      if (!isEnabled(before, old)) return [];
      if (!isEnabled(after, cop))
        return [{ path: [cop, "Enabled"], value: false, message: `${quoteAll([cop])} is now off`, blocks: false }];
      const [was, is] = [tableAt(before, old), tableAt(after, cop)];
      return options(cop, was, is)({ ...settings, before: { [cop]: was } });
    };
  return allOf(names.filter((name) => /^[A-Z]/.test(name)).map(judge))(settings);
};

const reader = defineTool({
  name: "RuboCop",
  sources: [{ name: /^\.rubocop[\w.-]{0,40}\.ya?ml$/, format: yaml, normalize }],
  newFile: "parent",
  rules: [
    cops,
    flag("AllCops.DisabledByDefault", { strict: false, unset: false }),
    flag("AllCops.EnabledByDefault", { strict: true, unset: false }),
    ranked("AllCops.NewCops", { ranks: { disable: 0, pending: 0, enable: 1 }, unset: "pending" }),
    selection(isRuby, [{ at: "AllCops.Exclude", dialect: rooted }]),
  ],
});

export const rubocop: ConfigReader = {
  reads: reader.reads,
  /** Each changed file shows the losses of all that are read with it. The one that names the cop keeps the finding. */
  async compare(files, context) {
    const all = await reader.compare(files, context);
    const alike = groupBy(all, ({ setting, value }) => `${setting} ${value}`);
    return [...alike.values()].flatMap((group) => group.toSorted((a, b) => b.line - a.line).slice(0, 1));
  },
};
