import { ProofmarkError } from "@proofmark/core";
import type { ConfigContext, ConfigText } from "../reader";

const MAX_DEPTH = 100;
const MAX_VALUES = 100_000;

export type Key = string | number;

/** A value that only running the configuration would give. It is never taken for a missing one. */
export class Computed {
  constructor(readonly code: string) {}
}

/** A parsed configuration file, whatever its format. */
export interface Document {
  /** Plain objects, arrays, strings, numbers, booleans, null, and `Computed`. */
  value: unknown;
  /** The line of the key or item at `path`, or of its nearest ancestor that exists. */
  lineOf(path: readonly Key[]): number;
}

/** Throws a ProofmarkError that names the line when the text does not parse. */
export type Format = (file: ConfigText, context: ConfigContext) => Document | Promise<Document>;

export function unreadable(file: ConfigText, line: number, cause: string): ProofmarkError {
  return new ProofmarkError("CONFIG_UNREADABLE", `Cannot parse ${file.path}:${line}: ${cause}`, {
    help: "Correct the file.",
  });
}

/** Undefined, and listed as not measured, when the file does not parse. */
export async function readDocument(
  file: ConfigText,
  format: Format,
  context: ConfigContext,
): Promise<Document | undefined> {
  try {
    const document = await format(file, context);
    const excess = excessOf(document.value);
    if (excess) throw new ProofmarkError("CONFIG_UNREADABLE", excess, { help: "Simplify the file." });
    return document;
  } catch (error) {
    if (!(error instanceof ProofmarkError) && !(error instanceof RangeError)) throw error;
    const cause =
      error instanceof RangeError
        ? "it is nested too deeply"
        : error.message.replace(/^Cannot parse [^:]*:(\d+)/, "line $1");
    context.notMeasured(
      file.path,
      `its settings${file.side === "base" ? " in the base" : ""} were not compared (${cause})`,
    );
    return undefined;
  }
}

/** Aliases can make a short text hold itself, or a vast tree. Whatever reads the value may recurse once it passes here. */
function excessOf(root: unknown): string | undefined {
  let count = 0;
  let level = [root];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_DEPTH) return `it is nested too deeply: over ${MAX_DEPTH} levels`;
    const next: unknown[] = [];
    for (const value of level) {
      if (typeof value !== "object" || value === null) continue;
      for (const child of Object.values(value)) next.push(child);
      if (count + next.length > MAX_VALUES) return "it holds more than 100,000 values, with its aliases written out";
    }
    count += next.length;
    level = next;
  }
  return undefined;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Computed);
}

/** The value at a path. Anything below a computed value is computed too. */
export function valueAt(root: unknown, path: readonly Key[]): unknown {
  let value = root;
  for (const key of path) {
    if (value instanceof Computed) return value;
    const isContainer = isRecord(value) || Array.isArray(value);
    value = isContainer && Object.hasOwn(value as object, key) ? (value as Record<Key, unknown>)[key] : undefined;
  }
  return value;
}

/** For parsers that keep no positions: looks for each key of the path in turn, further and further down. */
export function lineBySearch(text: string, root: unknown): Document["lineOf"] {
  const lineAt = lineFinder(text);
  return (path) => {
    let offset = 0;
    for (const [index, key] of path.entries()) {
      const item = valueAt(root, path.slice(0, index + 1));
      const word = typeof key === "string" ? key : typeof item === "string" ? item : undefined;
      offset = Math.max(offset, word ? text.indexOf(word, offset) : -1);
    }
    return lineAt(offset);
  };
}

/** Gives the line of an offset. */
export function lineFinder(text: string): (offset: number) => number {
  const breaks: number[] = [];
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) breaks.push(at);
  return (offset) => {
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((breaks[middle] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}
