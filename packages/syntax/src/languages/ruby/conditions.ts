import type { Claim } from "../../language";
import { shapeAs, unwrap } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { type Meaning, takesExpected } from "../../vocabulary";
import { PREDICATE } from "./matchers";
import { grouped } from "./nodes";

type Node = SyntaxNode | undefined;

/** What `assert condition` says. Only Ruby's own idioms are picked out here; the shared model reads the rest. */
export function claimsOfTruth(subject: SyntaxNode, negated: boolean): Claim[] {
  const { shape, type } = unwrap(subject);
  if (type === (negated ? "true" : "false")) return [{ meaning: "fail" }];
  if (shape?.is === "not") return claimsOfTruth(shape.operand, !negated);
  if (shape?.is === "binary" && shape.operator === "==" && classOf(shape.left)) {
    return [compared("==", shape.left, shape.right, negated)];
  }
  const asks = shape?.is === "call" && shape.name.endsWith("?") ? shape : undefined;
  const known = asks?.receiver && claimsOfPredicate(asks.name, asks.receiver, asks.args, negated);
  // A question's answer is true or false already.
  return known ?? [{ meaning: "truthy", negated, subject, exactness: asks ? undefined : "loose" }];
}

export function claimsOfPredicate(
  name: string,
  subject: Node,
  [low, high]: Node[],
  negated: boolean,
): Claim[] | undefined {
  if (name === "between?" && !negated)
    return [compared(">=", subject, low, false), compared("<=", subject, high, false)];
  const word = low ? undefined : PREDICATE(name);
  if (!word) return undefined;
  const expected = takesExpected(word.meaning) && subject ? [grouped("implied_zero", subject, [])] : [];
  return [{ meaning: word.meaning, negated: word.negated !== negated, subject, expected }];
}

/** A comparison whose operator is written apart from its subject. */
export function compared(operator: string | undefined, subject: Node, other: Node, negated: boolean): Claim {
  const claim = { negated, subject, expected: [other] };
  if (operator === "!=") return compared("==", subject, other, !negated);
  if (operator === "==") {
    const instance = classOf(subject);
    return instance ? { ...claim, meaning: "type", subject: instance } : { ...claim, meaning: "equal" };
  }
  if (operator === "=~" || operator === "include?") return { ...claim, meaning: "contains" };
  return /^[<>]=?$/.test(operator ?? "")
    ? { ...claim, meaning: operator as Meaning }
    : { ...claim, meaning: "other", matcher: operator };
}

/** The `x` of `x.class`. */
function classOf(node: Node): Node {
  const call = shapeAs(node, "call");
  return call?.name === "class" ? call.receiver : undefined;
}
