import type { CallShape } from "../../shape";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";

/** `junit4` puts the message first and `jupiter` last, as kotlin.test does; `testng` puts the actual value first. */
export type ArgumentOrder = "junit4" | "jupiter" | "testng";

const ORDERS: readonly [ArgumentOrder, RegExp][] = [
  ["junit4", /^(junit\.framework|org\.junit\.Assert$|org\.junit$|org\.testng\.AssertJUnit)/],
  ["testng", /^org\.testng/],
  ["jupiter", /^(org\.junit\.jupiter|kotlin\.test)/],
];

/** The convention of the library that a call leads to; undefined when the imports do not say. */
export function argumentOrderOf({ name, receiver }: CallShape, file: SourceFile): ArgumentOrder | undefined {
  const owner = receiver?.text;
  if (owner === "AssertJUnit") return "junit4";
  if (owner && /^soft/i.test(owner)) return orderAmong(file.imports);
  const origin = file.importOf(owner ?? name)?.from ?? owner;
  if (origin !== undefined) return orderAmong([origin]);
  const wildcards = file.imports.filter((from) =>
    /\.Assert(ions|JUnit)?$|^(kotlin\.test|junit\.framework)$/.test(from),
  );
  return orderAmong(wildcards);
}

function orderAmong(origins: readonly string[]): ArgumentOrder | undefined {
  const found = ORDERS.filter(([, pattern]) => origins.some((from) => pattern.test(from)));
  return found.length === 1 || origins.length === 1 ? found[0]?.[0] : undefined;
}

export function importsAny(file: SourceFile, packages: RegExp): boolean {
  return file.imports.some((from) => packages.test(from));
}

/** Whether the call leads to a function of this file, whatever library has one of that name. */
export function isDeclaredHere({ name, receiver, args }: CallShape, { file }: SyntaxNode): boolean {
  return !receiver && file.memo(signaturesIn).has(`${name}/${args.length}`);
}

function signaturesIn(file: SourceFile): Set<string> {
  const signatures = new Set<string>();
  file.root.each(({ shape }) => {
    if (shape?.is !== "function") return true;
    // An overload for one more type leaves the imported function in use.
    if (shape.name && !file.importOf(shape.name)) signatures.add(`${shape.name}/${shape.parameters.length}`);
    return false;
  });
  return signatures;
}
