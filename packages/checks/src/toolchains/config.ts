import path from "node:path";
import { type FileSource, globMatcher, parseYaml, readText } from "@proofmark/core";

/** A file's folder, then each one above it. The root is "". */
export function foldersAbove(file: string): string[] {
  const names = file.split("/").slice(0, -1);
  return [...names.map((_, up) => names.slice(0, names.length - up).join("/")), ""];
}

interface Config {
  folder: string;
  file: string;
}

/** The nearest of the named files above `file`. With `holding`, its text must match. */
export async function nearest(
  file: string,
  tree: FileSource,
  names: readonly string[],
  holding: (text: string, name: string) => boolean = () => true,
): Promise<Config | undefined> {
  for (const folder of foldersAbove(file)) {
    for (const name of names) {
      const candidate = path.posix.join(folder, name);
      const text = await readText(tree, candidate);
      if (text !== undefined && holding(text, name)) return { folder, file: candidate };
    }
  }
  return undefined;
}

/** Each file is read once, however many changed files lie beneath it. */
export function remembering(tree: FileSource): FileSource {
  const known = new Map<string, Promise<Uint8Array | undefined>>();
  return {
    list: (directory) => tree.list(directory),
    read(file) {
      const bytes = known.get(file) ?? tree.read(file);
      known.set(file, bytes);
      return bytes;
    },
  };
}

/** YAML, JSON with comments or TOML, by the file's name. */
export async function readConfig(tree: FileSource, file: string | undefined): Promise<unknown> {
  const text = file && (await readText(tree, file));
  if (!file || !text) return undefined;
  if (file.endsWith(".toml")) return (await import("smol-toml")).parse(text);
  if (/\.jsonc?$/.test(file)) return (await import("jsonc-parser")).parse(text);
  return parseYaml(text, file, "TOOLCHAIN_CONFIG_INVALID").value;
}

export function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => entriesOf(inner).find(([name]) => name === key)?.[1], value);
}

export function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === "object" && value !== null ? Object.entries(value) : [];
}

export function listOf(value: unknown): unknown[] {
  return value === undefined || value === null ? [] : [value].flat();
}

export function stringsOf(value: unknown): string[] {
  return listOf(value).filter((item) => typeof item === "string");
}

/** Whether a glob matches the file, or a folder that holds it. */
export function isBeneath(glob: string, file: string): boolean {
  if (/^\.?\/?$/.test(glob)) return true;
  return [file, ...foldersAbove(file).slice(0, -1)].some(globMatcher([glob]));
}
