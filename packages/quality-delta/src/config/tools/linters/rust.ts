import { posix } from "node:path";
import { toml } from "../../formats/data";
import { valueAt } from "../../formats/document";
import {
  ceiling,
  demands,
  exemptions,
  flag,
  type Loss,
  quoteAll,
  type Rule,
  type Settings,
} from "../../settings/rules";
import { defineTool } from "../../settings/tool";
import { changedLines, someExisting } from "../shared/evidence";
import { rooted, without } from "../shared/paths";
import { arrayAt, byKey, dashed, keysOf, lookUp, ranked, type Table, tableAt } from "../shared/values";

const LEVELS = { allow: 0, expect: 0, default: 1, warn: 2, deny: 3, forbid: 3 };
const GROUPS = ["pedantic", "nursery", "restriction", "cargo"];
/** Lints that Clippy has dropped, and so no longer accepts. */
const RETIRED =
  /^(?:match_on_vec_items|string_to_string|mismatched_target_os|option_map_or_err_ok|unsafe_vector_initialization)$/;
const DEFAULT_LIMITS = {
  "cognitive-complexity-threshold": 25,
  "enum-variant-size-threshold": 200,
  "large-error-threshold": 128,
  "max-fn-params-bools": 3,
  "max-struct-bools": 3,
  "too-many-arguments-threshold": 7,
  "too-many-lines-threshold": 100,
  "type-complexity-threshold": 250,
};

function clippySettings(value: unknown): Table {
  const paths = (list: unknown[]): unknown[] => list.map((item) => valueAt(item, ["path"]) ?? item);
  return Object.fromEntries(
    Object.entries(dashed(value)).map(([key, item]) => [key, Array.isArray(item) ? paths(item) : item]),
  );
}

export const clippy = defineTool({
  name: "Clippy",
  sources: [{ name: /^\.?clippy\.toml$/, format: toml, normalize: clippySettings }],
  newFile: "parent-or-defaults",
  rules: [
    byKey([], (path, key) => {
      const unset = lookUp(DEFAULT_LIMITS, key);
      if (/-threshold$|^max-|-limit$/.test(key)) return ceiling(path, unset === undefined ? {} : { unset });
      if (/^allow-.{1,40}-in-(?:tests|consts)$/.test(key)) return flag(path, { strict: false, unset: false });
      if (/^allowed-|^ignore-|-allowed$/.test(key)) return exemptions(path);
      return key.startsWith("disallowed-") ? demands(path) : undefined;
    }),
  ],
});

/** Lints as `lints.TOOL.NAME = LEVEL`, whether they are the package's or the workspace's. */
function manifest(value: unknown): Table {
  const tables = [tableAt(value, "workspace", "lints"), tableAt(value, "lints")];
  const levelsOf = (tool: string): Table =>
    Object.fromEntries(
      tables
        .flatMap((table) => Object.entries(tableAt(table, tool)))
        .map(([lint, level]) => [lint.replaceAll("-", "_"), valueAt(level, ["level"]) ?? level]),
    );
  const lints = Object.fromEntries(["rust", "clippy", "rustdoc"].map((tool) => [tool, levelsOf(tool)]));
  return { ...tableAt(value), lints: { ...lints, workspace: valueAt(value, ["lints", "workspace"]) } };
}

const levels = byKey(["lints"], (path) =>
  byKey(path, (lint, name) =>
    ranked(lint, { ranks: LEVELS, unset: "default", blocks: (was) => name === "warnings" && /deny|forbid/.test(was) }),
  ),
);

const lintLevels: Rule = async (settings) => {
  const { before, after, context } = settings;
  const inherits = (root: unknown): boolean => valueAt(root, ["lints", "workspace"]) === true;
  if (inherits(after) && !inherits(before)) return [];
  const losses = await levels(settings);
  if (losses.length === 0) return [];
  const isOn = (root: unknown, group: string): boolean =>
    /warn|deny|forbid/.test(String(valueAt(root, ["lints", "clippy", group])));
  const newGroup = GROUPS.some((group) => isOn(after, group) && !isOn(before, group));
  const [added, deleted] = [
    await changedLines(context, "added", () => true),
    await changedLines(context, "deleted", () => true),
  ];
  const lintsOf = (root: unknown): string[] => keysOf(...Object.values(tableAt(root, "lints")));
  const fresh = without(lintsOf(after), lintsOf(before));
  return losses.filter(({ path, value }) => {
    const name = String(path.at(-1));
    const names = (line: string): boolean => line.replaceAll("-", "_").split(/\W+/).includes(name);
    // The level may come from an attribute in the code, or go to one or to the command line.
    const isRenamed = fresh.some((other) => other.startsWith(name) || name.startsWith(other));
    if (value === "default")
      return !isRenamed && !RETIRED.test(name) && !added.some((line) => names(line) && !line.includes("allow"));
    const isNew = valueAt(before, path) === undefined;
    return !(
      isNew &&
      ((newGroup && path[1] === "clippy") || deleted.some((line) => names(line) && !/warn|deny/.test(line)))
    );
  });
};

const leavesWorkspace: Rule = (settings) =>
  keysOf(valueAt(settings.after, ["lints", "clippy"]), valueAt(settings.after, ["lints", "rust"])).length > 0
    ? []
    : flag("lints.workspace", { strict: true, unset: false })(settings);

/** A switch that stops Cargo from building tests counts when the files that it governs hold some. */
async function ifTestsIn(
  places: string[],
  loss: Omit<Loss, "blocks">,
  { directory, context }: Settings,
): Promise<Loss[]> {
  const isThere = rooted(places.map((place) => posix.join(directory, place)));
  const subject = (path: string): boolean => path.endsWith(".rs") && isThere(path);
  const found = await someExisting(context, directory, subject, (_text, before) =>
    /#\[(?:\w+::)?(?:rs)?test\b/.test(before),
  );
  return found === false ? [] : [{ ...loss, blocks: found === true }];
}

const testTargets: Rule = async (settings) => {
  const { before, after } = settings;
  const turnedOff = (was: unknown, is: unknown, key: string): boolean =>
    valueAt(is, [key]) === false && valueAt(was, [key]) !== false;
  const losses: Loss[] = [];
  if (turnedOff(tableAt(before, "lib"), tableAt(after, "lib"), "test")) {
    losses.push(
      ...(await ifTestsIn(
        ["src"],
        { path: ["lib", "test"], value: false, message: "`lib.test` is now off" },
        settings,
      )),
    );
  }
  if (turnedOff(tableAt(before, "package"), tableAt(after, "package"), "autotests")) {
    const loss = { path: ["package", "autotests"], value: false, message: "`package.autotests` is now off" };
    const found = await ifTestsIn(["tests"], loss, settings);
    // Listed targets may well take in the same files as modules.
    losses.push(...(arrayAt(after, "test").length === 0 ? found : []));
  }
  for (const kind of ["test", "bin"]) {
    for (const [index, target] of arrayAt(after, kind).entries()) {
      const { name, path } = tableAt(target);
      if (
        !turnedOff(
          arrayAt(before, kind).find((old) => tableAt(old).name === name),
          target,
          "test",
        )
      )
        continue;
      const folder = kind === "test" ? "tests" : "src/bin";
      const places =
        typeof path === "string"
          ? [path]
          : [`${folder}/${name}.rs`, `${folder}/${name}`, ...(kind === "bin" ? ["src/main.rs"] : [])];
      const message = `\`test\` is now off for the target ${quoteAll([String(name)])}`;
      losses.push(...(await ifTestsIn(places, { path: [kind, index, "test"], value: name, message }, settings)));
    }
  }
  return losses;
};

export const cargo = defineTool({
  name: "Cargo",
  sources: [{ name: /^Cargo\.toml$/, format: toml, normalize: manifest }],
  rules: [lintLevels, leavesWorkspace, testTargets, flag("lib.doctest", { strict: true, unset: true })],
});
