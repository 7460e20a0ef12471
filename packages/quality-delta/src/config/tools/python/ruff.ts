import { posix } from "node:path";
import { toml } from "../../formats/data";
import { readDocument, valueAt } from "../../formats/document";
import type { ConfigContext, ConfigText } from "../../reader";
import { ceiling, flag } from "../../settings/rules";
import { defineTool, directoryOf, overlay } from "../../settings/tool";
import { floating, selection } from "../shared/paths";
import { byKey, keysOf, listAt, lookUp, type Table, tableAt } from "../shared/values";
import { perFileIgnores, selectedCodes, whileOn } from "./codes";
import { inPyproject, isPython } from "./shared";

const DEFAULT_SELECT = ["E4", "E7", "E9", "F"];
const MAX_EXTENDS = 5;
const NEW_NAMES = { C9: "C90", PGH001: "S307", PGH002: "G010", TRY200: "B904", TRY302: "TRY203", PLR1701: "SIM101" };
const REMOVED_RULES = /^(?:ANN10[12]|E999|PT00[45]|UP027|UP038|PD901|S320)$/;
const PYLINT_LIMITS = {
  "max-args": 5,
  "max-positional-args": 5,
  "max-branches": 12,
  "max-returns": 6,
  "max-statements": 50,
  "max-locals": 15,
  "max-public-methods": 20,
  "max-nested-blocks": 5,
  "max-bool-expr": 5,
};

/** The limits that Ruff took over from Pylint. */
export function designLimit(path: readonly (string | number)[], key: string, more: Record<string, number> = {}) {
  const unset = lookUp({ ...PYLINT_LIMITS, ...more }, key);
  return key.startsWith("max-") ? ceiling(path, unset === undefined ? {} : { unset }) : undefined;
}

function codesAt(root: unknown, key: string): string[] {
  return listAt(root, key)
    .map((code) => lookUp(NEW_NAMES, code) ?? code.replace(/^TCH/, "TC"))
    .filter((code) => !REMOVED_RULES.test(code));
}

async function normalize(value: unknown, file: ConfigText, context: ConfigContext, depth = 0): Promise<Table> {
  const own = { ...tableAt(value), ...tableAt(value, "lint") };
  const base = depth < MAX_EXTENDS ? await extended(own.extend, file, context, depth) : {};
  const selects = own.select !== undefined;
  const inherited = selects ? [] : base.select === undefined ? DEFAULT_SELECT : listAt(base, "select");
  const added = [...codesAt(own, "select"), ...codesAt(own, "extend-select")];
  const stillIgnored = selects ? [] : listAt(base, "ignore").filter((code) => !added.includes(code));
  const tables = [own["per-file-ignores"] ?? base["per-file-ignores"], own["extend-per-file-ignores"]];
  const exempt = keysOf(...tables).map((place) => [place, tables.flatMap((table) => codesAt(table, place))]);
  return {
    ...tableAt(overlay(base, own)),
    select: [...inherited, ...added],
    ignore: [...stillIgnored, ...codesAt(own, "ignore"), ...codesAt(own, "extend-ignore")],
    "per-file-ignores": Object.fromEntries(exempt),
    exclude: [base, value, valueAt(value, ["lint"])].flatMap((root) => [
      ...listAt(root, "exclude"),
      ...listAt(root, "extend-exclude"),
    ]),
  };
}

async function extended(name: unknown, file: ConfigText, context: ConfigContext, depth: number): Promise<Table> {
  const base = typeof name === "string" && (await context.read(posix.join(directoryOf(file.path), name), file.side));
  const document = base && (await readDocument(base, toml, context));
  if (!base || !document) return {};
  return normalize(valueAt(document.value, ["tool", "ruff"]) ?? document.value, base, context, depth + 1);
}

export const ruff = defineTool({
  name: "Ruff",
  sources: [{ name: /^\.?ruff\.toml$/, format: toml, normalize }, inPyproject("ruff", normalize)],
  newFile: "parent",
  precedence: [".ruff.toml", "ruff.toml", "pyproject.toml"],
  rules: [
    selectedCodes,
    perFileIgnores,
    selection(isPython, [
      { at: "exclude", dialect: floating },
      { at: "include", dialect: floating, includes: true },
    ]),
    // Unless E501 is on, the length is only a matter of formatting.
    whileOn("E501", ceiling("line-length", { unset: 88 })),
    ceiling("pycodestyle.max-line-length"),
    whileOn("C901", ceiling("mccabe.max-complexity", { unset: 10 })),
    whileOn(
      "PLR09",
      byKey(["pylint"], (path, key) => designLimit(path, key)),
    ),
    flag("fix-only", { strict: false, unset: false, blocks: true }),
  ],
});
