import type { Claim } from "../../language";
import { numberOf } from "../../model/constants";
import { type CallShape, chainOf, shapeAs, stringOf } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { takesExpected } from "../../vocabulary";
import { isGinkgoCall } from "./ginkgo";
import { isTestHandle } from "./handles";
import { exactnessOf, MATCHER } from "./matchers";

const OPENING = /^(Expect|Ω|Eventually|Consistently)(WithOffset)?$/;
const VERB = /^(To|Should|(ToNot|NotTo|ShouldNot))$/;
/** Gomega's threshold for `BeNumerically("~", x)`. */
const DEFAULT_THRESHOLD = 1e-8;

/** `Expect(x).NotTo(Equal(1))`. */
export function fromGomega(call: CallShape, node: SyntaxNode): Claim | undefined {
  const verb = VERB.exec(call.name);
  if (!verb) {
    const isBare = OPENING.test(call.name) && node.parent?.type === "expression_statement" && isGinkgoCall(call, node);
    return isBare ? { meaning: "other", subject: call.args[0], inert: "incomplete" } : undefined;
  }
  const opening = chainOf(node).find(({ name, args }) => args && OPENING.test(name));
  const [matcher] = call.args;
  if (!opening || !matcher) return undefined;
  const subject = opening.args?.[opening.name.endsWith("WithOffset") ? 1 : 0];
  return { ...claimOf(matcher, [], verb[2] !== undefined), subject };
}

/** `c.Assert(x, Equals, 1)`, `qt.Assert(t, x, qt.Equals, 1)` and `So(x, ShouldEqual, 1)`. */
export function fromChecker(call: CallShape, node: SyntaxNode): Claim | undefined {
  if (!/^(Assert|Check|So)$/.test(call.name)) return undefined;
  const isPackage = call.receiver?.text === "qt";
  const isKnown =
    call.name === "So" ? isGinkgoCall(call, node) : isTestHandle(call.receiver) || call.receiver?.text === "c";
  const [subject, checker, ...expected] = call.args.slice(isPackage ? 1 : 0);
  if (!subject || !(isPackage || isKnown)) return undefined;
  if (checker) return { ...claimOf(checker, expected, false), subject };
  // quicktest's generic form has it all in the checker: `qt.Equals(x, 1)`.
  const generic = shapeAs(subject, "call");
  return generic && { ...named(generic.name, generic.args.slice(1), false), subject: generic.args[0] };
}

function claimOf(matcher: SyntaxNode, given: readonly SyntaxNode[], negated: boolean): Claim {
  const { name = "", args = [] } = chainOf(matcher).at(-1) ?? {};
  if (name === "Not" && args[0]) return claimOf(args[0], given, !negated);
  const plain = name.replace(/^Should(Not)?/, "");
  return named(plain, [...args, ...given], negated !== name.startsWith("ShouldNot"));
}

function named(name: string, args: readonly SyntaxNode[], negated: boolean): Claim {
  if (name === "BeNumerically" || name === "BeTemporally") return { ...comparison(args), negated };
  const word = MATCHER(name);
  if (!word) return { meaning: "other", matcher: name, negated, expected: [...args] };
  // `MatchError(ContainSubstring("x"))` is only as exact as the matcher in it.
  const inner = name === "MatchError" && MATCHER(shapeAs(args[0], "call")?.name ?? "") && args[0];
  if (inner) return claimOf(inner, [], negated);
  const claim = { ...word, negated: word.negated !== negated, exactness: exactnessOf(name) };
  if (word.meaning === "approx") return { ...claim, expected: [args[0]], tolerance: numberOf(args[1]) };
  return { ...claim, expected: takesExpected(word.meaning) ? [...args] : [] };
}

function comparison([comparator, value, threshold]: readonly SyntaxNode[]): Claim {
  const operator = stringOf(comparator);
  const expected = [value];
  if (operator === "<" || operator === "<=" || operator === ">" || operator === ">=") {
    return { meaning: operator, expected };
  }
  if (operator !== "~") return { meaning: "equal", expected };
  return { meaning: "approx", expected, tolerance: threshold ? numberOf(threshold) : DEFAULT_THRESHOLD };
}
