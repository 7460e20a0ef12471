import { yaml } from "../../formats/data";
import { type Key, valueAt } from "../../formats/document";
import { ceiling, eachSetting, flag, listOf, type Rule } from "../../settings/rules";
import { defineTool } from "../../settings/tool";
import { newPlaces } from "../shared/paths";
import { byKey, lookUp, lossOf, ranked } from "../shared/values";

const DEFAULT_LIMITS = {
  "CyclomaticComplexMethod.threshold": 15,
  "LargeClass.threshold": 600,
  "LongMethod.threshold": 60,
  "LongParameterList.constructorThreshold": 7,
  "LongParameterList.functionThreshold": 6,
  "MaxLineLength.maxLineLength": 120,
  "NestedBlockDepth.threshold": 4,
  "ReturnCount.max": 2,
  "ThrowsCount.max": 2,
  "TooManyFunctions.thresholdInClasses": 11,
  "TooManyFunctions.thresholdInFiles": 11,
};
const NOT_RULE_SETS = /^(?:build|config|processors|console-reports|output-reports)$/;

/** A setting of a rule set or of a rule, or a rule itself. */
function setting(path: Key[], key: string): Rule | undefined {
  if (key === "active") return flag(path, { strict: true, unset: true });
  if (key === "severity") return ranked(path, { ranks: { info: 0, warning: 1, error: 2 }, unset: "error" });
  if (/^[A-Z]/.test(key)) return whileActive(path);
  if (!/threshold|^max|^allowed|^exclude|^ignore/i.test(key)) return undefined;
  return eachSetting(path, ({ name, before, after }, settings) => {
    const unset = lookUp(DEFAULT_LIMITS, path.slice(1).join("."));
    const value = after ?? before;
    if (typeof value === "number") return ceiling(path, unset === undefined ? {} : { unset })(settings);
    if (typeof value === "boolean") return flag(path, { strict: false, unset: false })(settings);
    return lossOf(path, newPlaces(listOf(before), listOf(after), settings), (quoted) => `${name} gained ${quoted}`);
  });
}

/** The options of a rule that was off lose nothing. */
function whileActive(path: Key[]): Rule {
  return (settings) => (valueAt(settings.before, [...path, "active"]) === false ? [] : byKey(path, setting)(settings));
}

export const detekt = defineTool({
  name: "detekt",
  sources: [{ name: /^\.?(?:default-)?detekt[\w.-]{0,40}\.ya?ml$/, format: yaml }],
  rules: [
    byKey([], (path, key) => (NOT_RULE_SETS.test(key) ? undefined : whileActive(path))),
    (settings) =>
      valueAt(settings.before, ["build", "maxIssues"]) === -1 ? [] : ceiling("build.maxIssues", { unset: 0 })(settings),
    eachSetting("build.maxIssues", ({ path, name, after }) =>
      after === -1
        ? [{ path, value: -1, message: `${name} is now -1, so no issue fails the build`, blocks: true }]
        : [],
    ),
  ],
});
