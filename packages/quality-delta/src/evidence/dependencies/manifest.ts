import { isRecord, type Key, valueAt } from "../../config/formats/document";
import type { ConfigContext, ConfigText } from "../../config/reader";

export interface Declared {
  section: string;
  name: string;
  /** As written; empty when any will do. */
  version: string;
}

/** One kind of file that declares dependencies. It is parsed and never run. */
export interface Manifest {
  ecosystem: string;
  path: RegExp;
  /** Throws a ProofmarkError when the text does not parse. */
  read(file: ConfigText, context: ConfigContext): Declared[] | Promise<Declared[]>;
}

export function keysAt(root: unknown, path: readonly Key[]): string[] {
  const table = valueAt(root, path);
  return isRecord(table) ? Object.keys(table) : [];
}

/** A table from names to versions, or to tables that say where each comes from. */
export function tableAt(root: unknown, path: readonly Key[]): Declared[] {
  return keysAt(root, path).map((name) => ({
    section: path.join("."),
    name,
    version: versionOf(valueAt(root, [...path, name])),
  }));
}

function versionOf(value: unknown): string {
  if (!isRecord(value)) return typeof value === "object" ? JSON.stringify(value) : String(value);
  const { version, ...rest } = value;
  const others = Object.keys(rest).sort();
  return [version ?? [], ...others.map((key) => `${key}=${versionOf(rest[key])}`)].flat().join(" ");
}
