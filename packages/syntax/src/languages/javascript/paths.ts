import { posix } from "node:path";
import type { FileFacts } from "../../facts";
import type { Discovery } from "../../language";

const NAMED_AS_TEST = /(^|[/._-])(test|spec|cy|e2e)(-d)?\.[cm]?[jt]sx?$/;
const FINDS_BY_NAME_ONLY = /^(vitest|@playwright\/test|bun:test)$/;
const JEST_MATCHER = /\)\s*\.(not\.)?to[A-Z]/;
const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs"];

export function discovery(path: string, { imports, units }: FileFacts, text: string): Discovery {
  if (NAMED_AS_TEST.test(path)) return "found";
  if (text.includes("if (import.meta.vitest)")) return "depends-on-config";
  if (imports.some((from) => FINDS_BY_NAME_ONLY.test(from))) return "not-found";
  if (!/\.[cm]?[jt]sx?$/.test(path)) return "not-found";
  // Jest takes all of `__tests__`; Mocha, node:test, tap and AVA take all of `test`.
  const usesJest = units.some(({ assertions }) => assertions.some(({ text }) => JEST_MATCHER.test(text)));
  const folders = usesJest ? /(^|\/)__tests__\// : /(^|\/)(tests?|__tests__|specs?)\//;
  return folders.test(path) ? "depends-on-config" : "not-found";
}

export function locate(from: string, importer: string): string[] | undefined {
  if (!/^\.\.?(\/|$)/.test(from)) return undefined;
  const path = posix.join(posix.dirname(importer), from).replace(/\/$/, "");
  // TypeScript spells an import of `cart.ts` as `cart.js`.
  const stem = path.replace(/\.[cm]?jsx?$/, "");
  return [path, ...EXTENSIONS.map((end) => stem + end), ...EXTENSIONS.map((end) => posix.join(path, `index${end}`))];
}
