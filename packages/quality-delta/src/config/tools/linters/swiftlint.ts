import { yaml } from "../../formats/data";
import { isRecord, type Key, valueAt } from "../../formats/document";
import { ceiling, exemptions, flag, floor, type Rule } from "../../settings/rules";
import { defineTool } from "../../settings/tool";
import { ownCode, rooted, selection, without } from "../shared/paths";
import { byKey, keysOf, listAt, lookUp, lossOf, mapKeys, ranked, type Table, tableAt } from "../shared/values";

const NEW_NAMES = {
  variable_name: "identifier_name",
  whitelist_rules: "only_rules",
  enabled_rules: "opt_in_rules",
  redundant_optional_initialization: "implicit_optional_initialization",
  operator_whitespace: "function_name_whitespace",
};
/** The warning's limit, then the error's. */
const DEFAULT_LIMITS = {
  closure_body_length: [30, 100],
  cyclomatic_complexity: [10, 20],
  file_length: [400, 1000],
  function_body_length: [50, 100],
  function_parameter_count: [5, 8],
  large_tuple: [2, 3],
  line_length: [120, 200],
  type_body_length: [250, 350],
};
const RULE_LISTS = ["disabled_rules", "opt_in_rules", "analyzer_rules", "only_rules"];
const NOT_RULES = [...RULE_LISTS, "included", "excluded", "custom_rules", "warning_threshold", "indentation"];

const currentName = (name: string): string => lookUp(NEW_NAMES, name) ?? name;

/** Lists of rules become tables, because a nested file adds to its parent's lists. */
function normalize(value: unknown): Table {
  const entries = Object.entries(mapKeys(value, currentName)).map(([key, item]) => {
    if (RULE_LISTS.includes(key))
      return [key, Object.fromEntries(listAt(item).map((rule) => [currentName(rule), true]))];
    return [key, NOT_RULES.includes(key) ? item : spellOut(item)];
  });
  return Object.fromEntries(entries);
}

/** `120`, `[120, 200]` and `warning` are short for tables. */
function spellOut(item: unknown): unknown {
  if (typeof item === "number") return { warning: item };
  if (item === "warning" || item === "error") return { severity: item };
  if (Array.isArray(item) && typeof item[0] === "number") return { warning: item[0], error: item[1] };
  if (!isRecord(item)) return item;
  return Object.fromEntries(
    Object.entries(item).map(([key, inner]) => [key, /_(?:length|level)$/.test(key) ? spellOut(inner) : inner]),
  );
}

const ruleLists: Rule = ({ before, after }) => {
  const names = (root: unknown, ...keys: string[]): string[] => keysOf(...keys.map((key) => valueAt(root, [key])));
  const asked = (root: unknown): string[] =>
    names(root, "opt_in_rules", "analyzer_rules", "only_rules", "custom_rules");
  const startsWith = (key: string, rule: string): boolean =>
    names(after, key).includes(rule) && !names(before, key).includes(rule);
  const [hadOnly, hasOnly] = [before, after].map((root) => names(root, "only_rules").length > 0);
  const known = hadOnly || startsWith("opt_in_rules", "all");
  const disabled = without(names(after, "disabled_rules"), names(before, "disabled_rules")).filter(
    (rule) => !known || asked(before).includes(rule),
  );
  const takesMore = names(after, "opt_in_rules").includes("all") || (hadOnly && !hasOnly);
  const dropped = takesMore ? [] : without(asked(before), [...asked(after), ...disabled]);
  return [
    ...lossOf(["disabled_rules"], disabled, (quoted) => `\`disabled_rules\` gained ${quoted}`),
    ...lossOf([hasOnly ? "only_rules" : "opt_in_rules"], dropped, (quoted) => `the enabled rules lost ${quoted}`),
    ...lossOf(
      ["only_rules"],
      hadOnly ? [] : names(after, "only_rules"),
      (quoted) => `\`only_rules\` now runs only ${quoted}`,
    ),
  ];
};

function option(path: Key[], key: string): Rule | undefined {
  if (key === "warning" || key === "error") {
    if (path.includes("min_length")) return floor(path, { unset: key === "warning" ? 3 : 0 });
    const limits = path.length === 2 ? lookUp(DEFAULT_LIMITS, path[0]) : undefined;
    const unset = path.includes("max_length") && key === "warning" ? 40 : limits?.[key === "warning" ? 0 : 1];
    return ceiling(path, unset === undefined ? {} : { unset });
  }
  if (key === "severity")
    return ranked(path, {
      ranks: { warning: 1, error: 2 },
      unset: /^force_(?:cast|try)$/.test(String(path[0])) ? "error" : "warning",
    });
  if (/^(?:ignores?|allows?)_/.test(key)) return flag(path, { strict: false, unset: false });
  return /^(?:excluded|allowed_)/.test(key) ? exemptions(path) : byKey(path, option);
}

const ruleOptions = byKey([], (path, rule) => (settings) => {
  const toggled = RULE_LISTS.some(
    (list) => valueAt(settings.before, [list, rule]) !== valueAt(settings.after, [list, rule]),
  );
  const isOff = valueAt(settings.after, ["disabled_rules", rule]);
  return NOT_RULES.includes(rule) || toggled || isOff ? [] : byKey(path, option)(settings);
});

const customRules = byKey(
  ["custom_rules"],
  (path) => (settings) =>
    keysOf(tableAt(settings.before, ...path)).length > 0 && valueAt(settings.after, path)
      ? byKey(path, option)(settings)
      : [],
);

export const swiftlint = defineTool({
  name: "SwiftLint",
  sources: [{ name: /^\.swiftlint\.ya?ml$/, format: yaml, normalize }],
  newFile: "parent",
  rules: [
    ruleLists,
    ruleOptions,
    customRules,
    flag("strict", { strict: true, unset: false, blocks: true }),
    flag("lenient", { strict: false, unset: false, blocks: true }),
    ceiling("warning_threshold", { unset: Number.POSITIVE_INFINITY }),
    selection(ownCode(/(?<!(?:^|\/)Package)\.swift$/), [
      { at: "included", dialect: rooted, includes: true },
      { at: "excluded", dialect: rooted },
    ]),
  ],
});
