import { json } from "../../formats/data";
import { valueAt } from "../../formats/document";
import { demands, flag, type Rule } from "../../settings/rules";
import { defineTool } from "../../settings/tool";
import { rooted, selection } from "../shared/paths";
import { arrayAt, byKey, inParts, ranked, type Table, tableAt } from "../shared/values";
import { inPyproject, isPython, stillNamed } from "./shared";

const MODES = { off: 0, basic: 1, standard: 2, strict: 3, recommended: 4, all: 5 };
const SEVERITIES = { false: 0, none: 0, hint: 0, information: 1, warning: 2, true: 3, error: 3 };
/** Off in every mode. */
const OPT_IN =
  /^report(?:CallInDefault|Implicit|ImportCycles|MissingSuperCall|PropertyTypeMismatch|Shadowed|Uninitialized|UnnecessaryTypeIgnore|UnusedCallResult|Unreachable|Deprecated)/;
/** Off, or only a warning, until the mode is strict. */
const STRICT_ONLY =
  /^report(?:Unknown|Unused|Unnecessary|Untyped|Private(?:Usage|Local)|Missing(?:Type|Parameter|ModuleSource)|Constant|Duplicate|Incomplete|MatchNot|TypeComment|Wildcard|InvalidS|InvalidTypeVar|Unsupported|AssertAlways|Inconsistent)/;

function normalize(value: unknown): Table {
  const environments = arrayAt(value, "executionEnvironments").map((each) => [valueAt(each, ["root"]), each]);
  return { ...tableAt(value), executionEnvironments: Object.fromEntries(environments) };
}

const isStrict = (mode: unknown): boolean => /^(?:strict|recommended|all)$/.test(String(mode));

const diagnostics: Rule = byKey([], (path, key) => {
  if (!key.startsWith("report")) return undefined;
  const unset = (root: unknown): string => {
    if (OPT_IN.test(key)) return "none";
    return STRICT_ONLY.test(key) && !isStrict(valueAt(root, ["typeCheckingMode"])) ? "none" : "error";
  };
  return ranked(path, { ranks: SEVERITIES, unset });
});

export const pyright = defineTool({
  name: "Pyright",
  sources: [
    { name: /^pyrightconfig\.json$/, format: json, normalize },
    {
      ...inPyproject("pyright", normalize),
      at: ["tool"],
      normalize: (tools) => {
        const settings = valueAt(tools, ["basedpyright"]) ?? valueAt(tools, ["pyright"]);
        return settings && normalize(settings);
      },
    },
  ],
  outlives: stillNamed(/pyright\b/, /^\[tool\.(?:based)?pyright\]/m, ["pyrightconfig.json"]),
  precedence: ["pyrightconfig.json", "pyproject.toml"],
  rules: [
    ranked("typeCheckingMode", {
      ranks: MODES,
      unset: "standard",
      blocks: (was, is) => is === "off" || (isStrict(was) && !isStrict(is)),
    }),
    diagnostics,
    inParts("executionEnvironments", [diagnostics]),
    (settings) => (isStrict(valueAt(settings.after, ["typeCheckingMode"])) ? [] : demands("strict")(settings)),
    flag("analyzeUnannotatedFunctions", { strict: true, unset: true }),
    selection(isPython, [
      { at: "include", dialect: rooted, includes: true },
      { at: "exclude", dialect: rooted },
      { at: "ignore", dialect: rooted },
    ]),
  ],
});
