import { toml } from "../../formats/data";
import { isRecord } from "../../formats/document";
import { ini } from "../../formats/ini";
import { demands, flag, floor, type Rule } from "../../settings/rules";
import { defineTool } from "../../settings/tool";
import { floating, regexes, selection, without } from "../shared/paths";
import { byKey, dashed, listAt, lossOf, type Table, tableAt } from "../shared/values";
import { designLimit } from "./ruff";
import { inPyproject, inSharedIni, isPython } from "./shared";

const LIMITS = { "max-line-length": 100, "max-module-lines": 1000, "max-attributes": 7, "max-parents": 7 };

/** Pylint takes any setting in any of its sections. */
function flatten(sections: unknown[]): Table {
  return Object.fromEntries(sections.flatMap((section) => Object.entries(dashed(section))));
}

function ownFile(value: unknown): Table {
  return flatten([value, ...Object.values(tableAt(value)).filter(isRecord)]);
}

function sharedFile(value: unknown): Table | undefined {
  const sections = Object.entries(tableAt(value)).filter(([name]) => /^pylint\b/.test(name));
  return sections.length > 0 ? flatten(sections.map(([, section]) => section)) : undefined;
}

const messages: Rule = ({ before, after }) => {
  const [was, is] = [listAt(before, "disable"), listAt(after, "disable")];
  const enabled = listAt(after, "enable");
  const disabled = was.includes("all") ? [] : without(is, [...was, ...enabled]);
  const dropped = is.includes("all") ? without(listAt(before, "enable"), enabled) : [];
  const silent = disabled.includes("all") && enabled.length === 0;
  return [
    ...lossOf(["disable"], disabled, (quoted) => `\`disable\` gained ${quoted}`, silent),
    ...lossOf(["enable"], dropped, (quoted) => `\`enable\` lost ${quoted}`),
  ];
};

export const pylint = defineTool({
  name: "Pylint",
  sources: [
    { name: /^\.?pylintrc$/, format: ini, normalize: ownFile },
    { name: /^\.?pylintrc\.toml$/, format: toml, at: ["tool", "pylint"], normalize: ownFile },
    inPyproject("pylint", ownFile),
    inSharedIni([], sharedFile),
  ],
  newFile: "parent",
  precedence: ["pylintrc", "pylintrc.toml", ".pylintrc", ".pylintrc.toml", "pyproject.toml", "setup.cfg", "tox.ini"],
  rules: [
    messages,
    floor("fail-under", { unset: 10 }),
    flag("exit-zero", { strict: false, unset: false, blocks: true }),
    flag("errors-only", { strict: false, unset: false }),
    demands("fail-on"),
    byKey([], (path, key) => designLimit(path, key, LIMITS)),
    selection(isPython, [
      { at: "ignore", dialect: floating },
      { at: "ignore-paths", dialect: regexes },
      {
        at: "ignore-patterns",
        dialect: (patterns) => regexes(patterns.map((each) => `(?:^|/)${each.replace(/^\^/, "")}`)),
      },
    ]),
  ],
});
