import { posix } from "node:path";
import { readDocument } from "../../formats/document";
import type { ConfigContext, ConfigFile, ConfigText } from "../../reader";
import { directoryOf } from "../../settings/tool";
import type { BuildTool, Dial } from "./dial";
import { type Turn, turnsBetween } from "./turns";

export interface Compared extends ConfigFile {
  /** The folder that it governs. */
  folder: string;
  /** Its dials before the change. */
  earlier: Dial[];
  turns: Turn[];
  /** The files from which it inherits now. */
  parents: ConfigText[];
}

/** Undefined when no dial differs, or a side does not parse. */
export async function compareFile(
  tool: BuildTool,
  file: ConfigFile,
  context: ConfigContext,
): Promise<Compared | undefined> {
  const [was, is] = [await dialsOf(tool, file.before, context), await dialsOf(tool, file.after, context)];
  if (!was || !is || turnsBetween({ own: was, inherited: [] }, { own: is, inherited: [] }).length === 0)
    return undefined;
  const parents = (file.after && (await tool.parents?.(file.after, context))) ?? [];
  const inherited = async (side: ConfigText["side"]): Promise<Dial[]> => {
    const texts = await Promise.all(parents.map(({ path }) => context.read(path, side)));
    return (await Promise.all(texts.map((text) => dialsOf(tool, text, context)))).flatMap((dials) => dials ?? []);
  };
  const turns = turnsBetween(
    { own: was, inherited: await inherited("base") },
    { own: is, inherited: await inherited("head") },
  );
  const folder = (tool.folderOf ?? directoryOf)((file.after ?? file.before)?.path ?? "");
  return { ...file, folder, earlier: was, turns, parents };
}

async function dialsOf(
  tool: BuildTool,
  file: ConfigText | undefined,
  context: ConfigContext,
): Promise<Dial[] | undefined> {
  if (!file) return [];
  const document = await readDocument(file, async () => ({ value: await tool.dials(file), lineOf: () => 1 }), context);
  return document?.value as Dial[] | undefined;
}

/** The files with these names in a file's folder and those above it, nearest first. */
export async function filesAbove(
  file: ConfigText,
  names: readonly string[],
  context: ConfigContext,
): Promise<ConfigText[]> {
  const parts = file.path.split("/").slice(0, -1);
  const folders = [...parts.keys(), parts.length].map((depth) => parts.slice(0, depth).join("/")).reverse();
  const paths = folders.flatMap((folder) => names.map((name) => posix.join(folder, name)));
  const others = paths.filter((path) => path !== file.path);
  return (await Promise.all(others.map((path) => context.read(path, file.side)))).flatMap((found) => found ?? []);
}
