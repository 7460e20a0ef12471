import { type CallShape, shapeAs } from "../shape";
import type { SyntaxNode } from "../tree";
import { resolve } from "./bindings";

const ITERATES = /^(for_?each|each(_with_index|_pair)?|map)$/i;
const KEEPS_ITEMS = /^(entries|items|values|keys|iter|into_iter|enumerated?|withIndex|freeze|stream)$/;
const MAX_HOPS = 4;

/** The cases of a table that is written out in this file; undefined when it is computed or comes from elsewhere. */
export function rowsOf(table: SyntaxNode | undefined, hops = 0): SyntaxNode[] | undefined {
  if (!table || hops > MAX_HOPS) return undefined;
  const { shape } = resolve(table);
  if (shape?.is === "list") return shape.items;
  if (shape?.is === "record") return shape.entries.map(({ value }) => value.parent ?? value);
  if (shape?.is !== "call" || !KEEPS_ITEMS.test(shape.name)) return undefined;
  return rowsOf(shape.args[0] ?? shape.receiver, hops + 1);
}

/** `cases.forEach(fn)` as the loop that it is. */
export function iterationOf(call: CallShape): { over: SyntaxNode; body: SyntaxNode | undefined } | undefined {
  const callback = shapeAs(call.args.at(-1), "function");
  return callback && call.receiver && ITERATES.test(call.name)
    ? { over: call.receiver, body: callback.body }
    : undefined;
}
