import { valueAt } from "../../formats/document";
import { ini } from "../../formats/ini";
import { booleanOf, demands, exemptions, flag, type Rule } from "../../settings/rules";
import { defineTool } from "../../settings/tool";
import { unlessMoved } from "../shared/evidence";
import { regexes, rooted, selection } from "../shared/paths";
import { arrayAt, inParts, listAt, ranked, type Table, tableAt } from "../shared/values";
import { inPyproject, inSharedIni, isPython, stillNamed } from "./shared";

/** What `strict` turns on. */
const STRICT_FLAGS = `disallow_any_generics disallow_subclassing_any disallow_untyped_calls disallow_untyped_defs
  disallow_incomplete_defs check_untyped_defs disallow_untyped_decorators warn_redundant_casts warn_unused_ignores
  warn_return_any no_implicit_reexport strict_equality`.split(/\s+/);
const OPT_IN_FLAGS = `disallow_any_unimported disallow_any_expr disallow_any_decorated disallow_any_explicit
  warn_unreachable`.split(/\s+/);
const DEFAULT_FLAGS = ["strict_optional", "warn_no_return", "no_implicit_optional"];
const LOOSE_FLAGS = ["ignore_missing_imports", "allow_untyped_globals", "allow_redefinition"];
const STRICTER_WHEN_ON = new Set([...STRICT_FLAGS, ...OPT_IN_FLAGS, ...DEFAULT_FLAGS]);

/** Each flag has an opposite spelling: `allow_untyped_defs`, `implicit_reexport`, `no_strict_optional`. */
function respell(section: unknown): Table {
  const entries = Object.entries(tableAt(section)).map(([key, value]) => {
    const opposite = [`dis${key}`, `no_${key}`, key.replace(/^no_/, "")].find(
      (name) => name !== key && STRICTER_WHEN_ON.has(name),
    );
    return opposite ? [opposite, !booleanOf(value)] : [key, value];
  });
  return Object.fromEntries(entries);
}

function withOverrides(general: unknown, sections: [modules: string[], section: unknown][]): Table {
  const overrides = new Map<string, Table>();
  for (const [modules, section] of sections) {
    for (const module of modules) overrides.set(module, { ...overrides.get(module), ...respell(section) });
  }
  return {
    ...respell(general),
    ...overrides.get("*"),
    overrides: Object.fromEntries([...overrides].filter(([module]) => module !== "*")),
  };
}

function fromToml(value: unknown): Table {
  return withOverrides(
    value,
    arrayAt(value, "overrides").map((section) => [listAt(section, "module"), section]),
  );
}

function fromIni(value: unknown): Table | undefined {
  const sections = Object.entries(tableAt(value)).filter(([name]) => /^mypy(?:-|$)/.test(name));
  const modulesOf = (name: string): string[] =>
    name
      .slice("mypy-".length)
      .split(",")
      .flatMap((each) => each.trim() || []);
  if (sections.length === 0) return undefined;
  return withOverrides(
    valueAt(value, ["mypy"]),
    sections.map(([name, section]) => [modulesOf(name), section]),
  );
}

const isOn = (root: unknown, key: string): boolean => booleanOf(valueAt(root, [key])) === true;
const isStrict = (root: unknown): boolean => isOn(root, "strict");

const strictMode: Rule = (settings) =>
  STRICT_FLAGS.every((key) => isOn(settings.after, key))
    ? []
    : flag("strict", { strict: true, unset: false, blocks: true })(settings);

const CHECKS: Rule[] = [
  ...STRICT_FLAGS.map((key) => unlessNowFlag(flag(key, { strict: true, unset: isStrict }))),
  ...OPT_IN_FLAGS.map((key) => flag(key, { strict: true, unset: false })),
  ...DEFAULT_FLAGS.map((key) => flag(key, { strict: true, unset: true })),
  ...LOOSE_FLAGS.map((key) => flag(key, { strict: false, unset: false })),
  flag("ignore_errors", { strict: false, unset: false, blocks: true }),
  exemptions("disable_error_code"),
  demands("enable_error_code"),
  ranked("follow_imports", { ranks: { skip: 0, silent: 1, normal: 2, error: 2 }, unset: "normal" }),
];

function unlessNowFlag(rule: Rule): Rule {
  return unlessMoved(rule, "added", (line) => /mypy\b.{0,200}--strict(?![\w-])/.test(line));
}

export const mypy = defineTool({
  name: "mypy",
  sources: [
    { name: /^\.?mypy\.ini$/, format: ini, normalize: fromIni },
    inPyproject("mypy", fromToml),
    inSharedIni([], fromIni),
  ],
  outlives: stillNamed(/\bmypy(?![\w-])/, /^\[(?:tool\.)?mypy\]/m, ["mypy.ini", ".mypy.ini"]),
  precedence: ["mypy.ini", ".mypy.ini", "pyproject.toml", "setup.cfg"],
  rules: [
    unlessNowFlag(strictMode),
    ...CHECKS,
    inParts("overrides", CHECKS),
    demands("packages"),
    selection(isPython, [
      { at: "exclude", dialect: regexes, items: (value) => [value].flat().map((each) => String(each).trim()) },
      { at: "files", dialect: rooted, includes: true },
    ]),
  ],
});
