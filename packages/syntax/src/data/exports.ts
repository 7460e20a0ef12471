import { ProofmarkError } from "@proofmark/core";
import { javascript } from "../languages/javascript";
import { parse } from "../parser";
import { chainOf, shapeAs } from "../shape";
import type { SyntaxNode } from "../tree";
import { Evaluator } from "./evaluate";
import { childOf, type Data, isObject, type Key, lineAt, put } from "./values";

export interface ModuleExports {
  /** The default export or `module.exports`: plain data, `{ regex }` for a regular expression, and `Opaque`. */
  value: unknown;
  /** The constants that are exported by name. */
  named: Data;
  /** The line of the key or item at `path`, or of its nearest ancestor that is written in this file. */
  lineOf(path: readonly Key[]): number;
}

/**
 * What a JavaScript or TypeScript module exports, without running it. A function stands for what it returns.
 * `load` may give the exports of a module that it imports, with the main one under `default`.
 * Throws a RangeError when the value is too large or too deep.
 */
export async function readExports(
  { path, text }: { path: string; text: string },
  load: (from: string) => Promise<Data | undefined> = async () => undefined,
): Promise<ModuleExports> {
  const file = await parse(path, text, javascript);
  const [error] = file.errors;
  if (error) {
    throw new ProofmarkError("MODULE_UNREADABLE", `Cannot parse ${path}:${error.line}: ${error.reason}`, {
      help: "Correct the file.",
    });
  }
  const modules = new Map<string, Data>();
  for (const from of file.imports) {
    const exports = await load(from);
    if (exports) modules.set(from, exports);
  }
  const evaluator = new Evaluator(modules);
  const exports: Data = {};
  for (const statement of file.root.namedChildren) {
    for (const [keys, node] of exportsIn(statement)) {
      if (keys.length > 1 && exports.default === undefined) put(exports, "default", {}, node.line);
      const holder = keys.slice(0, -1).reduce(childOf, exports);
      if (isObject(holder)) put(holder, keys.at(-1) ?? "", evaluator.value(node), node.line);
    }
  }
  const { default: value, ...named } = exports;
  return { value, named, lineOf: (keys) => lineOf(exports, ["default", ...keys]) };
}

/** Each place in the module's exports that the statement sets, with the expression that it is set to. */
function exportsIn(statement: SyntaxNode): [string[], SyntaxNode][] {
  if (statement.type === "export_statement") return declaredIn(statement);
  const assignment = statement.childOfType("assignment_expression");
  const [left, right] = [assignment?.child("left"), assignment?.child("right")];
  const names = left ? chainOf(left).map(({ name }) => name) : [];
  const keys = names[0] === "module" ? names.slice(1) : names;
  if (!right || keys[0] !== "exports") return [];
  return [[keys[1] === "default" ? keys.slice(1) : ["default", ...keys.slice(1)], right]];
}

function declaredIn(statement: SyntaxNode): [string[], SyntaxNode][] {
  const last = statement.namedChildren.at(-1);
  if (!last || statement.child("source")) return [];
  if (statement.childOfType("default", "=")) return [[["default"], last]];
  return last.namedChildren.flatMap((part): [string[], SyntaxNode][] => {
    const name = part.child("name");
    const value = part.type === "export_specifier" ? name : shapeAs(part, "binding")?.value;
    return name && value ? [[[(part.child("alias") ?? name).text], value]] : [];
  });
}

function lineOf(root: Data, path: readonly Key[]): number {
  let line = 1;
  let value: unknown = root;
  for (const key of path) {
    line = lineAt(value, key) ?? line;
    value = childOf(value, key);
  }
  return line;
}
