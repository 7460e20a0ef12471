import { groupBy } from "@proofmark/core";
import { shapeAs, unwrap } from "../shape";
import type { SourceFile } from "../source-file";
import type { SyntaxNode } from "../tree";

const MAX_HOPS = 5;

type Scopes = Map<SyntaxNode, Map<string, SyntaxNode[]>>;

/** What a name was last given, followed through aliases; the node itself when that cannot be told. */
export function resolve(node: SyntaxNode): SyntaxNode {
  return follow(node, false);
}

/** The same, but only through constants, so that the answer holds on every run. */
export function resolveConstant(node: SyntaxNode): SyntaxNode {
  return follow(node, true);
}

/** How often the file spells a name, its declaration included. */
export function mentionsOf(name: string, file: SourceFile): number {
  return file.memo(countNames).get(name) ?? 0;
}

function follow(node: SyntaxNode, constantsOnly: boolean): SyntaxNode {
  let current = unwrap(node);
  for (let hop = 0; hop < MAX_HOPS; hop++) {
    const binding = shapeAs(bindingOf(current), "binding");
    if (!binding?.value || (constantsOnly && !binding.constant)) break;
    current = unwrap(binding.value);
  }
  return current;
}

/** The declaration or assignment that a name refers to. */
export function bindingOf(use: SyntaxNode): SyntaxNode | undefined {
  const name = shapeAs(use, "name")?.name;
  if (name === undefined) return undefined;
  const scopes = use.file.memo(collectBindings);
  for (let scope = use.parent; scope; scope = scope.parent) {
    const candidates = scopes.get(scope)?.get(name);
    if (candidates) {
      // A function may use a name that its file declares further down.
      const later = candidates.length === 1 && !candidates[0]?.contains(use) ? candidates[0] : undefined;
      return candidates.findLast((binding) => binding.end <= use.start) ?? later;
    }
    if (scope.shape?.is === "function" && scope.shape.parameters.includes(name)) return undefined;
  }
  return undefined;
}

function collectBindings(file: SourceFile): Scopes {
  const bindings = file.root.all((node) => node.shape?.is === "binding");
  const byScope = groupBy(bindings, (binding) => binding.closest(opensScope) ?? file.root);
  return new Map(
    [...byScope].map(([scope, own]) => [scope, groupBy(own, (binding) => shapeAs(binding, "binding")?.name ?? "")]),
  );
}

function opensScope({ shape }: SyntaxNode): boolean {
  return shape?.is === "function" || shape?.is === "type";
}

function countNames(file: SourceFile): Map<string, number> {
  const counts = new Map<string, number>();
  file.root.each((node) => {
    if (node.named && node.children.length === 0) counts.set(node.text, (counts.get(node.text) ?? 0) + 1);
  });
  return counts;
}
