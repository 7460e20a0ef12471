import { ini } from "../../formats/ini";
import { ceiling } from "../../settings/rules";
import { defineTool } from "../../settings/tool";
import { floating, selection } from "../shared/paths";
import { dashed, type Table, wordsOf } from "../shared/values";
import { perFileIgnores, selectedCodes } from "./codes";
import { inPyproject, inSharedIni, isPython } from "./shared";

const DEFAULT_IGNORE = "E121 E123 E126 E226 E24 E704 W503 W504";

function normalize(value: unknown): Table {
  const own = dashed(value);
  const both = (key: string, unset: string): string[] => [
    ...wordsOf(own[key] ?? unset),
    ...wordsOf(own[`extend-${key}`]),
  ];
  return {
    ...own,
    select: both("select", "ALL"),
    ignore: both("ignore", DEFAULT_IGNORE),
    exclude: both("exclude", ""),
    "per-file-ignores": readPerFile(own["per-file-ignores"]),
  };
}

/** `a.py b.py: E1, E2  c.py: F4`: the codes after a colon belong to all the files before it. */
function readPerFile(value: unknown): Table {
  const table = new Map<string, string[]>();
  let codes: string[] = [];
  for (const word of wordsOf(value).flatMap((each) => each.split(":").filter(Boolean))) {
    if (/^[A-Z]{1,4}\d{0,4}$/.test(word)) {
      codes.push(word);
    } else {
      if (codes.length > 0) codes = [];
      table.set(word, codes);
    }
  }
  return Object.fromEntries(table);
}

export const flake8 = defineTool({
  name: "Flake8",
  sources: [
    { name: /^\.flake8$/, format: ini, at: ["flake8"], normalize },
    inSharedIni(["flake8"], normalize),
    inPyproject("flake8", normalize),
  ],
  precedence: ["setup.cfg", "tox.ini", ".flake8"],
  rules: [
    selectedCodes,
    perFileIgnores,
    selection(isPython, [{ at: "exclude", dialect: floating }]),
    ceiling("max-line-length", { unset: 79 }),
    ceiling("max-complexity", { unset: Number.POSITIVE_INFINITY }),
    ceiling("max-doc-length"),
  ],
});
