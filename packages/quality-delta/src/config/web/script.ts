import { posix } from "node:path";
import { ProofmarkError } from "@proofmark/core";
import { locateImport, Opaque, readExports } from "@proofmark/syntax";
import { json, jsonOrYaml, yaml } from "../formats/data";
import { Computed, type Document, isRecord } from "../formats/document";
import type { ConfigContext, ConfigText } from "../reader";

const MAX_IMPORT_DEPTH = 3;
/** Other imports are plugins and helpers, which hold no settings. */
const HOLDS_SETTINGS = /config|shared|base|common|preset|rules|ignore|exclude|lint|jest|vitest|coverage/i;
const VITEST_EXCLUDE = ["**/node_modules/**", "**/.git/**"];
export const VITEST_INCLUDE = ["**/*.{test,spec}.?(c|m)[jt]s?(x)"];
const VITEST_EXPORTS = {
  configDefaults: { include: VITEST_INCLUDE, exclude: VITEST_EXCLUDE, coverage: { exclude: [] } },
  coverageConfigDefaults: { exclude: [] },
  defaultInclude: VITEST_INCLUDE,
  defaultExclude: VITEST_EXCLUDE,
};

/** A computed value that comes from a name or a call, such as a preset. */
export class Reference extends Computed {
  constructor(
    code: string,
    readonly names: readonly string[],
    readonly args: unknown[],
  ) {
    super(code);
  }
}

/** A JavaScript or TypeScript module, with what it imports from the repository's other configuration. */
export async function script(file: ConfigText, context: ConfigContext): Promise<Document> {
  const { value, lineOf } = await exportsOf(file, context, 0);
  return { value: marked(value), lineOf };
}

/** For tools that take the same settings as a script, as JSON or as YAML. */
export function byExtension(file: ConfigText, context: ConfigContext): Document | Promise<Document> {
  if (/\.[cm]?[jt]s$/.test(file.path)) return script(file, context);
  const format = /\.ya?ml$/.test(file.path) ? yaml : /\.jsonc?$/.test(file.path) ? json : jsonOrYaml;
  return format(file, context);
}

function exportsOf(file: ConfigText, context: ConfigContext, depth: number): ReturnType<typeof readExports> {
  return readExports(file, async (from) => {
    if (from === "vitest/config") return VITEST_EXPORTS;
    if (depth === MAX_IMPORT_DEPTH || !HOLDS_SETTINGS.test(posix.basename(from))) return undefined;
    for (const path of locateImport(from, { path: file.path, language: "typescript" }) ?? []) {
      const imported = await context.read(path, file.side);
      if (imported) return importedFrom(imported, context, depth + 1);
    }
    return undefined;
  });
}

async function importedFrom(
  file: ConfigText,
  context: ConfigContext,
  depth: number,
): Promise<Record<string, unknown> | undefined> {
  try {
    if (file.path.endsWith(".json")) return { default: JSON.parse(file.text) };
    const { value, named } = await exportsOf(file, context, depth);
    return { ...(isRecord(value) && !(value instanceof Opaque) ? value : {}), ...named, default: value };
  } catch (error) {
    // What it would have given stays computed.
    if (error instanceof ProofmarkError || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function marked(value: unknown): unknown {
  if (value instanceof Opaque) return new Reference(value.code, value.names, (value.args ?? []).map(marked));
  if (Array.isArray(value)) return value.map(marked);
  return isRecord(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, marked(item)])) : value;
}
