import type { Skip } from "../../facts";
import type { SkipMark } from "../../language";
import { canonical } from "../../model/canonical";
import { type CallShape, type Entry, shapeAs, stringOf } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { entry } from "./literals";
import { isStatement, resultOf } from "./nodes";

const EFFECTS = new Map<string, Skip["effect"]>([
  ["skip", "skip"],
  ["omit", "skip"],
  ["pending", "expected-failure"],
  ["pend", "expected-failure"],
]);

/** RSpec's and Minitest's `skip` and `pending`, and test-unit's `omit` and `pend`. */
export function skipOf(node: SyntaxNode): SkipMark | undefined {
  const { shape } = node;
  if (shape?.is !== "call" || (shape.receiver && shape.receiver.type !== "self") || !isStatement(node))
    return undefined;
  const { name, args } = shape;
  if (name === "omit_if" || name === "omit_unless") {
    return { node, effect: "skip", when: args[0], unless: name === "omit_unless" };
  }
  if (name === "skip_until") return { node, effect: "skip", when: canonical(node) };
  const effect = EFFECTS.get(name);
  return effect && !isLetValue(node) ? { node, effect } : undefined;
}

/** RSpec's metadata after the title. `:slow` is short for `slow: true`. */
export function metadataOf({ args, named = [] }: CallShape): Entry[] {
  const listed = args.slice(1).flatMap((arg) => {
    if (arg.type === "hash") return arg.namedChildren.map(entry);
    return arg.type === "simple_symbol" ? [{ key: stringOf(arg) ?? "", value: arg }] : [];
  });
  return [...listed, ...named];
}

export function metadataSkips(metadata: readonly Entry[]): SkipMark[] {
  return metadata.flatMap(({ key, value }): SkipMark[] => {
    if (key === "if" || key === "unless")
      return [{ node: value, effect: "skip", when: resultOf(value), unless: key === "if" }];
    const effect = key === "skip" || key === "pending" ? EFFECTS.get(key) : undefined;
    // A reason with a `#{}` in it is no condition.
    return effect ? [{ node: value, effect, when: value.type === "string" ? undefined : value }] : [];
  });
}

/** In `expect { pending }` or `let(:state) { pending }`, the word is the test's own. */
function isLetValue(node: SyntaxNode): boolean {
  const owner = shapeAs(node.parent?.parent?.parent, "call");
  return node.type === "identifier" && /^(let!?|subject!?|expect|change)$/.test(owner?.name ?? "");
}
