import type { SkipMark } from "../../language";
import { resolveConstant } from "../../model/bindings";
import { chainOf, type Link, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";

export interface Callee {
  links: Link[];
  /** The skip in `(ready ? it : it.skip)(...)`. */
  skip?: SkipMark;
}

const FRAMEWORK = /^(node:test|bun:test|vitest|@jest\/globals|@playwright\/test|mocha|ava|tape?|uvu|qunit)$/;
const MAX_ALIASES = 4;

/** A call's chain with its start traced back through imports and aliases such as `const check = it.skip`. */
export function calleeOf(node: SyntaxNode, aliases = 0): Callee {
  const links = chainOf(node);
  const [first, ...rest] = links;
  if (!first || aliases > MAX_ALIASES) return { links };

  const imported = node.file.importOf(first.name);
  if (imported && FRAMEWORK.test(imported.from)) {
    // A default import is the test function itself; `vitest.it` is a namespace.
    const isNamespace = imported.name === "*" && /^(vitest|mocha|@jest)/.test(imported.from);
    return {
      links: isNamespace ? rest : [{ ...first, name: imported.name === "*" ? "test" : imported.name }, ...rest],
    };
  }

  const start = first.args ? first.node.child("function") : first.node;
  const value = start && resolveConstant(start);
  const target = value && (value !== start || first.name === "") ? aliasOf(value, aliases) : undefined;
  if (!target) return { links };
  const call = first.args ? [{ ...first, name: "" }] : [];
  return { ...target, links: [...target.links, ...call, ...rest] };
}

function aliasOf(value: SyntaxNode, aliases: number): Callee | undefined {
  const choice = shapeAs(value, "if");
  if (!choice?.whenTrue || !choice.whenFalse) {
    const is = value.shape?.is;
    return is === "name" || is === "member" || is === "call" ? calleeOf(value, aliases + 1) : undefined;
  }
  const [onTrue, onFalse] = [calleeOf(choice.whenTrue, aliases + 1), calleeOf(choice.whenFalse, aliases + 1)];
  if (skips(onTrue) === skips(onFalse)) return onTrue;
  const skip: SkipMark = { node: value, effect: "skip", when: choice.condition, unless: skips(onFalse) };
  return { links: skips(onTrue) ? onFalse.links : onTrue.links, skip };
}

function skips({ links }: Callee): boolean {
  return links.some(({ name }) => /^(skip|todo|x(it|test|describe))$/.test(name));
}
