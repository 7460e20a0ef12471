import { isObject, Opaque, spreadEntries, spreadItems } from "./values";

/** `defineConfig`, `defineProject`, `createJestConfig`: there for the types, or to add defaults. */
const PASSES_THROUGH = /^(?:define\w{0,30}(?:Config|Project|Workspace)|create\w{0,30}Config|freeze)$/;

/** The result of a library call that only arranges its arguments; undefined for any other. */
export function arranged(names: readonly string[], args: unknown[], line: number): unknown {
  const name = names.at(-1) ?? "";
  if (name === "config" && /typescript-eslint|tseslint/.test(names[0] ?? "")) return args;
  if (name === "mergeConfig" || name === "assign") return mergedAll(args, line, name === "mergeConfig");
  if (!PASSES_THROUGH.test(name)) return undefined;
  if (/playwright/.test(names[0] ?? "") && args.length > 1) return mergedAll(args, line, false);
  if (args.length > 1) return args;
  const [only] = args;
  return isObject(only) || Array.isArray(only) || only instanceof Opaque ? only : undefined;
}

/** The result of a method of a list; undefined for one that would have to be run. */
export function listMethod(list: unknown[], name: string, args: unknown[], line: number): unknown {
  if (name === "concat") return args.reduce<unknown[]>((all, more) => spreadItems(all, more, line), list);
  return name === "flat" ? list.reduce<unknown[]>((all, item) => spreadItems(all, item, line), []) : undefined;
}

function mergedAll(parts: unknown[], line: number, deep: boolean): unknown {
  return parts.reduce<Record<string, unknown>>((all, part) => spreadEntries(all, part, line, deep), {});
}
