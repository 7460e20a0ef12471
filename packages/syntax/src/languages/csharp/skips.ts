import type { SkipMark } from "../../language";
import { canonical } from "../../model/canonical";
import { chainOf, entryOf } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { readAttribute, skipBy } from "./attributes";
import { codeIn, simpleName } from "./calls";

const ALWAYS_SKIPS = /^(Assert\.(Ignore|Inconclusive|Skip)|Skip\.(Test|Always))$/;
const SKIPS_WHEN = /^(Assert\.SkipWhen|Skip\.(If|When))$/;
const SKIPS_UNLESS = /^(Assert\.SkipUnless|Skip\.(IfNot|Unless)|Assume\.(That|True))$/;
const SKIP_EXCEPTION = /^(Skip|SkipTest|Ignore|Inconclusive|AssertInconclusive)Exception$/;

export function skipOf(node: SyntaxNode): SkipMark | undefined {
  const mark = { node, effect: "skip" } as const;
  if (node.type === "attribute" && node.parent?.type === "global_attribute") return skipBy(readAttribute(node));
  if (node.type === "throw_statement") {
    const [thrown] = codeIn(node);
    return thrown && chainOf(thrown).some(({ name }) => SKIP_EXCEPTION.test(name)) ? mark : undefined;
  }
  if (node.shape?.is !== "call" || !node.shape.receiver) return undefined;
  const { name, receiver, args, named } = node.shape;
  const callee = `${simpleName(receiver)}.${name}`;
  const [condition = entryOf(named, "condition"), constraint] = args;
  if (ALWAYS_SKIPS.test(callee)) return mark;
  if (SKIPS_WHEN.test(callee)) return { ...mark, when: condition };
  if (!SKIPS_UNLESS.test(callee)) return undefined;
  const isConstrained = callee === "Assume.That" && constraint && /^(Is|Has|Does)\.(?!True$)/.test(constraint.text);
  return {
    ...mark,
    when: isConstrained ? `${canonical(condition)} ${canonical(constraint)}` : condition,
    unless: true,
  };
}
