import { posix } from "node:path";
import type { Side } from "@proofmark/diff-census";
import { type Document, readDocument, valueAt } from "../formats/document";
import type { ConfigContext, ConfigText } from "../reader";
import type { Source, Tool } from "./tool";

/** A file, read as one tool's settings. `value` is undefined when it holds none. */
export interface Loaded {
  file: ConfigText;
  source: Source;
  document: Document;
  value: unknown;
}

/** A tool passes over one of these that has no section for it. Its own files count even when they are empty. */
const SHARED_FILE = /^(?:pyproject\.toml|setup\.cfg|tox\.ini|package\.json|vite\.config\.\w+)$/;

export function withExtensions(stem: string, extensions: string): string[] {
  return extensions.split(" ").map((extension) => `${stem}.${extension}`);
}

export function sourceOf(tool: Tool, path: string): Source | undefined {
  return tool.sources.find(({ name }) => name.test(posix.basename(path)));
}

export async function load(
  tool: Tool,
  file: ConfigText | undefined,
  context: ConfigContext,
  source = file && sourceOf(tool, file.path),
): Promise<Loaded | undefined> {
  const document = file && source && (await readDocument(file, source.format, context));
  if (!document) return undefined;
  const written = valueAt(document.value, source.at ?? []) ?? undefined;
  const value = written !== undefined && source.normalize ? await source.normalize(written, file, context) : written;
  return { file, source, document, value };
}

/** The file that the tool finds by itself in a folder. Undefined when there is none, or it does not parse. */
export async function foundIn(
  tool: Tool,
  directory: string,
  side: Side,
  context: ConfigContext,
): Promise<Loaded | undefined> {
  const present = new Set((await context.change.trees?.[side].list(directory))?.map(({ name }) => name));
  for (const name of tool.precedence?.filter((each) => present.has(each)) ?? []) {
    const loaded = await load(tool, await context.read(posix.join(directory, name), side), quietly(context));
    if (!loaded || loaded.value !== undefined) return loaded;
    if (!SHARED_FILE.test(name)) return { ...loaded, value: {} };
  }
  return undefined;
}

/** The file that a command gives to the tool. It may have any name, so its extension tells its format. */
export async function namedFile(
  tool: Tool,
  path: string,
  side: Side,
  context: ConfigContext,
): Promise<Loaded | undefined> {
  const file = await context.read(path, side);
  const isPyproject = path.endsWith(".toml") && /^\[tool\./m.test(file?.text ?? "");
  const alike = tool.precedence?.find((name) => posix.extname(name) === posix.extname(path));
  const source = sourceOf(tool, isPyproject ? "pyproject.toml" : path) ?? sourceOf(tool, alike ?? "");
  const asAlike = await load(tool, file, context, source ?? tool.sources[0]);
  // It may lack the section that a shared file would need, and hold the settings as the tool's own file does.
  const mayBeOwn = asAlike && asAlike.value === undefined && asAlike.source.format === tool.sources[0]?.format;
  const loaded = mayBeOwn ? await load(tool, file, context, tool.sources[0]) : asAlike;
  return loaded && { ...loaded, value: loaded.value ?? {} };
}

/** For files that the change may have left alone, whose faults are not its to answer for. */
export function quietly(context: ConfigContext): ConfigContext {
  return { ...context, notMeasured: () => undefined };
}
