import { json, toml, yaml } from "../../formats/data";
import { isRecord, type Key, valueAt } from "../../formats/document";
import { ceiling, demands, eachSetting, exemptions, flag, floor, quoteAll, type Rule } from "../../settings/rules";
import { defineTool } from "../../settings/tool";
import { ownCode, regexes, selection, without } from "../shared/paths";
import { allOf, arrayAt, byKey, listAt, lookUp, lossOf, ranked, tableAt } from "../shared/values";
import { isRetired, lintersOf, normalizeGolangci as normalize, runsLinter, STANDARD_LINTERS } from "./golangci-shape";

const CONDITIONS = ["path", "path-except", "text", "source"];
const LIMIT =
  /^(?:max-|min-(?:complexity|len|occurrences)$|(?:lines|statements|line-length|threshold|max|package-average)$)/;
const DEFAULT_LIMITS = {
  "cyclop.max-complexity": 10,
  "dupl.threshold": 150,
  "funlen.lines": 60,
  "funlen.statements": 40,
  "gocognit.min-complexity": 30,
  "goconst.min-len": 3,
  "goconst.min-occurrences": 3,
  "gocyclo.min-complexity": 30,
  "lll.line-length": 120,
  "nakedret.max-func-lines": 30,
  "nestif.min-complexity": 5,
};

const enabledLinters: Rule = ({ before, after }) => {
  const named = [...listAt(before, "linters", "enable"), ...listAt(after, "linters", "disable"), ...STANDARD_LINTERS];
  const off = without(named, []).filter(
    (name) => !isRetired(name) && runsLinter(before, name) && !runsLinter(after, name),
  );
  const noneLeft = valueAt(after, ["linters", "default"]) === "none" && listAt(after, "linters", "enable").length === 0;
  const key = off.some((name) => listAt(after, "linters", "disable").includes(name)) ? "disable" : "enable";
  return lossOf(["linters", key], off, (quoted) => `${quoted} no longer ${off.length > 1 ? "run" : "runs"}`, noneLeft);
};

const exclusionRules: Rule = ({ before, after }) => {
  const path = ["linters", "exclusions", "rules"];
  const old = arrayAt(before, ...path);
  return arrayAt(after, ...path).flatMap((rule, index) => {
    const wider = old.filter((other) =>
      CONDITIONS.every((key) => implies(valueAt(rule, [key]), valueAt(other, [key]))),
    );
    if (wider.some((other) => lintersOf(other).length === 0)) return [];
    const named = lintersOf(rule);
    const linters = without(named, wider.flatMap(lintersOf)).filter((name) => runsLinter(before, name));
    if (named.length > 0 && linters.length === 0) return [];
    const where = CONDITIONS.flatMap((key) => tableAt(rule)[key] ?? []).map(String);
    const message = `an exclusion now turns off ${quoteAll(linters) || "every linter"} for ${quoteAll(where) || "all files"}`;
    return [{ path: [...path, index], value: [linters, where], message, blocks: false }];
  });
};

/** An expression that holds an old one matches no more than that did, unless it adds a choice. */
function implies(pattern: unknown, old: unknown): boolean {
  if (old === undefined) return true;
  const plain = (value: unknown): string[] =>
    String(value)
      .replace(/\(\?i\)|\(\.\+\)|[\\^$()]/g, "")
      .split("|");
  return pattern !== undefined && plain(pattern).every((choice) => plain(old).some((other) => choice.includes(other)));
}

/** Lists such as staticcheck's `checks`, in which `-ST1000` takes one out. */
function signedChecks(path: Key[]): Rule {
  return eachSetting(path, ({ name, before, after }) => {
    const was = listAt(before ?? ["all", "-ST1000", "-ST1003", "-ST1016", "-ST1020", "-ST1021", "-ST1022"]);
    const off = without(listAt(after), was).filter((check) => check.startsWith("-"));
    return lossOf(path, off, (quoted) => `${name} gained ${quoted}`);
  });
}

/** revive's rules are a list of records. */
function namedRules(path: Key[]): Rule {
  return eachSetting(path, ({ name, before, after }) => {
    const names = (rules: unknown, disabled: boolean): string[] =>
      arrayAt(rules).flatMap((rule) => ((tableAt(rule).disabled === true) === disabled ? listAt(rule, "name") : []));
    const dropped = after === undefined ? [] : without(names(before, false), names(after, false));
    const off = without([...names(after, true), ...dropped], names(before, true));
    return lossOf(path, off, (quoted) => `${name} no longer checks ${quoted}`);
  });
}

function linterSetting(path: Key[], key: string): Rule {
  return (settings) => {
    const value = valueAt(settings.after, path) ?? valueAt(settings.before, path);
    if (isRecord(value)) return byKey(path, linterSetting)(settings);
    return ruleFor(path, key, value)?.(settings) ?? [];
  };
}

function ruleFor(path: Key[], key: string, value: unknown): Rule | undefined {
  const excuses = /^(?:disable|exclude|ignore|allow|skip)/.test(key);
  const asks = /^(?:enable|check-|require-|include|forbid$|deny$)/.test(key);
  const unset = lookUp(DEFAULT_LIMITS, path.slice(2).join("."));
  if (typeof value === "number" && key === "under") return floor(path, { unset: 20 });
  if (typeof value === "number")
    return LIMIT.test(key) ? ceiling(path, unset === undefined ? {} : { unset }) : undefined;
  if (typeof value === "boolean") return excuses || asks ? flag(path, { strict: asks, unset: false }) : undefined;
  if (key === "checks") return signedChecks(path);
  if (key === "rules") return namedRules(path);
  if (excuses) return exemptions(path);
  return asks ? demands(path) : undefined;
}

const linterSettings = byKey(["linters", "settings"], (path, linter) => (settings) => {
  const stays = runsLinter(settings.before, linter) && runsLinter(settings.after, linter);
  const wider = valueAt(settings.after, [...path, "enable-all"]) && !valueAt(settings.before, [...path, "enable-all"]);
  return stays && !wider ? byKey(path, linterSetting)(settings) : [];
});

const onlyNewIssues = allOf(
  ["new", "new-from-rev", "new-from-merge-base", "new-from-patch"].map((key) =>
    eachSetting(["issues", key], ({ path, name, before, after }) =>
      after && !before
        ? [{ path, value: after, message: `${name} now hides the issues in older code`, blocks: false }]
        : [],
    ),
  ),
);

export const golangci = defineTool({
  name: "golangci-lint",
  sources: [
    { name: /^\.golangci\.ya?ml$/, format: yaml, normalize },
    { name: /^\.golangci\.toml$/, format: toml, normalize },
    { name: /^\.golangci\.json$/, format: json, normalize },
  ],
  newFile: "parent",
  precedence: [".golangci.json", ".golangci.toml", ".golangci.yaml", ".golangci.yml"],
  rules: [
    enabledLinters,
    ranked("linters.default", { ranks: { none: 0, standard: 0, fast: 0, all: 1 } }),
    exclusionRules,
    exemptions("linters.exclusions.presets"),
    selection(ownCode(/\.go$/), [
      { at: "linters.exclusions.paths", dialect: regexes, items: (value) => arrayAt(value).map(String) },
    ]),
    linterSettings,
    onlyNewIssues,
    flag("run.tests", { strict: true, unset: true }),
    eachSetting("run.issues-exit-code", ({ path, name, after }) =>
      after === 0 ? [{ path, value: 0, message: `${name} is now 0, so no issue fails the run`, blocks: true }] : [],
    ),
  ],
});
