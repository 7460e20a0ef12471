import { toml } from "../../config/formats/data";
import { valueAt } from "../../config/formats/document";
import { type Declared, keysAt, type Manifest, tableAt } from "./manifest";

const REQUIREMENT = /^([A-Za-z0-9][\w.-]*)(?![\w.+-]*:)\s*(.*)$/;

export const pyproject: Manifest = {
  ecosystem: "pypi",
  path: /(^|\/)pyproject\.toml$/,
  async read(file, context) {
    const { value } = await toml(file, context);
    const under = (...path: string[]) => keysAt(value, path).map((key) => [...path, key]);
    const lists = [
      ["project", "dependencies"],
      ...under("project", "optional-dependencies"),
      ...under("dependency-groups"),
      ["build-system", "requires"],
      ["tool", "uv", "dev-dependencies"],
    ];
    const poetry = [
      ["tool", "poetry", "dependencies"],
      ["tool", "poetry", "dev-dependencies"],
      ...under("tool", "poetry", "group").map((group) => [...group, "dependencies"]),
    ];
    return [
      ...lists.flatMap((path) =>
        [valueAt(value, path)]
          .flat()
          .flatMap((line) => (typeof line === "string" ? requirement(line, path.join(".")) : [])),
      ),
      ...poetry.flatMap((path) => tableAt(value, path)).map((one) => ({ ...one, name: normalName(one.name) })),
    ];
  },
};

export const requirements: Manifest = {
  ecosystem: "pypi",
  path: /(^|\/)([\w.-]*requirements[\w.-]*|constraints|requirements\/[\w.-]+)\.(txt|in)$/i,
  read: ({ text }) =>
    text
      .replaceAll("\\\n", " ")
      .split("\n")
      .map((line) =>
        line
          .replace(/(^|\s)(#|--hash).*/, "")
          .replace(/^\s*(-e|--editable)\s+/, "")
          .trim(),
      )
      .filter((line) => line !== "" && !line.startsWith("-"))
      .flatMap((line) => requirement(line, "requirements")),
};

/** One that is only an address or a path is named by its `egg`, or else by itself. */
function requirement(line: string, section: string): Declared {
  const [, name, rest = ""] = REQUIREMENT.exec(line.trim()) ?? [];
  if (name) return { section, name: normalName(name), version: rest.replace(/\s+/g, "") };
  const egg = /[#&]egg=([\w.-]+)/.exec(line)?.[1];
  return { section, name: egg ? normalName(egg) : line, version: egg ? line : "" };
}

/** As the package index compares names. */
function normalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}
