import { posix } from "node:path";
import type { FileFacts } from "../../facts";
import type { Discovery } from "../../language";
import { nameSet } from "../../vocabulary";
import { FIXTURES } from "./imports";
import { SHARED_CLASS } from "./tests";

/** What test files import all the time, and no project shadows. */
const WELL_KNOWN = nameSet(`__future__ abc asyncio collections contextlib dataclasses datetime decimal enum functools
  itertools json math mock os pathlib pytest re sys tempfile time typing unittest warnings`);
const SOURCE_ROOTS = ["src", "lib", "."];

export function discovery(path: string, { units }: FileFacts): Discovery {
  const name = posix.basename(path);
  if (/^test_.*\.py$|_test\.py$/.test(name)) return "found";
  // unittest and Django take `test*.py`, and a base class's tests run wherever it is inherited.
  const isInherited = units.some((unit) => unit.kind === "suite" && SHARED_CLASS.test(unit.name));
  return name.endsWith(".py") && (name.startsWith("test") || isInherited) ? "depends-on-config" : "not-found";
}

export function locate(from: string, importer: string): string[] | undefined {
  if (from === FIXTURES) return [];
  const dots = /^\.*/.exec(from)?.[0].length ?? 0;
  const parts = from.slice(dots).split(".").filter(Boolean);
  const folder = posix.dirname(importer);
  if (dots === 0 && WELL_KNOWN.has(parts[0] ?? "")) return undefined;
  const roots =
    dots > 0
      ? [posix.join(folder, "../".repeat(dots - 1))]
      : ancestorsOf(folder).flatMap((ancestor) => SOURCE_ROOTS.map((root) => posix.join(ancestor, root)));
  // The last part may be a name inside the module before it.
  const modules = dots > 0 || parts.length > 1 ? [parts, parts.slice(0, -1)] : [parts];
  return modules.flatMap((module) => roots.flatMap((root) => filesOf(root, module)));
}

function filesOf(root: string, module: readonly string[]): string[] {
  const initialiser = posix.join(root, ...module, "__init__.py");
  return module.length > 0 ? [initialiser, `${posix.join(root, ...module)}.py`] : [initialiser];
}

/** Outermost first. */
function ancestorsOf(folder: string): string[] {
  const parent = posix.dirname(folder);
  return parent === folder ? [folder] : [...ancestorsOf(parent), folder];
}
