import type { Claim } from "../../language";
import { type Shape, shapeAs, unwrap } from "../../shape";
import type { SyntaxNode } from "../../tree";
import type { Meaning } from "../../vocabulary";
import { qualifiedName } from "./imports";
import { comparisonsOf } from "./shapes";
import { toleranceOf } from "./tolerances";

/** A mock answers to any name, so these are true without checking a thing. */
const MISSPELT_MOCK_CHECK = /^(called_(once|with|once_with)|not_called|has_calls|any_call)$/;

/** What `assert condition` says. Only Python's own idioms are picked out here; the shared model reads the rest. */
export function claimsOfTruth(condition: SyntaxNode, negated = false): Claim[] {
  const node = unwrap(condition);
  const { shape } = node;
  if (shape?.is === "literal" && Boolean(shape.value) === negated) return [{ meaning: "fail" }];
  if (shape?.is === "not") return claimsOfTruth(shape.operand, !negated);
  if (!negated && shape?.is === "binary" && shape.operator === "&&") {
    return [shape.left, shape.right].flatMap((part) => claimsOfTruth(part));
  }
  if (!negated && !shape && node.type === "comparison_operator") return comparisonsOf(node).map(step);

  const isComparison = shape?.is === "binary" && (shape.operator === "==" || shape.operator === "!=");
  const special = isComparison
    ? comparedWith(shape.left, shape.right, negated !== (shape.operator === "!="))
    : idiom(node, negated);
  // `not items` is the usual way to say that something is empty.
  const exactness = negated ? undefined : "loose";
  const inert = !negated && isAlwaysTrue(node) ? "tautology" : undefined;
  return [special ?? { meaning: "truthy", negated, subject: condition, exactness, inert }];
}

/** An equality that is really another check: `approx`, a snapshot, a type, or a mock's count. */
export function comparedWith(left: SyntaxNode, right: SyntaxNode, negated: boolean): Claim | undefined {
  return oriented(left, right, negated) ?? oriented(right, left, negated);
}

function oriented(subject: SyntaxNode, other: SyntaxNode, negated: boolean): Claim | undefined {
  const call = shapeAs(other, "call");
  const [expected] = call?.args ?? [];
  if (call?.name === "approx") {
    return {
      meaning: "approx",
      negated,
      subject,
      expected: [expected],
      tolerance: toleranceOf("approx", call, expected),
    };
  }
  if (call?.name === "snapshot" && !call.receiver) {
    return { meaning: expected ? "equal" : "snapshot", negated, subject, expected: [expected] };
  }
  const typed = shapeAs(subject, "call");
  if (typed?.name === "type" && !typed.receiver)
    return { meaning: "type", negated, subject: typed.args[0], expected: [other] };
  const counted = shapeAs(subject, "member");
  if (!counted || !/^(call|await)_count$/.test(counted.name)) return undefined;
  return { meaning: "called-times", negated, subject: counted.object, expected: [other] };
}

function idiom(node: SyntaxNode, negated: boolean): Claim | undefined {
  const { shape } = node;
  if (shape?.is === "member" && shape.name === "called") return { meaning: "called", negated, subject: shape.object };
  if (shape?.is !== "call") return undefined;
  const [first, second] = shape.args;
  if (!second) return undefined;
  const name = qualifiedName(node);
  if (/^re\.(search|match|fullmatch)$/.test(name))
    return { meaning: "contains", negated, subject: second, expected: [first] };
  if (!/^(math|numpy|np|torch)\.(is|all)close$/.test(name)) return undefined;
  return {
    meaning: "approx",
    negated,
    subject: first,
    expected: [second],
    tolerance: toleranceOf(name, shape, second),
  };
}

/** One step of `0 < x <= 9`. */
function step({ operator, left, right }: Extract<Shape, { is: "binary" }>): Claim {
  if (operator.endsWith("in"))
    return { meaning: "contains", negated: operator !== "in", subject: right, expected: [left] };
  const meaning = /^[<>]/.test(operator) ? (operator as Meaning) : "equal";
  return { meaning, negated: operator === "!=", subject: left, expected: [right] };
}

/** `assert (a == b, "why")` tests a tuple, and `assert (f(x) for x in xs)` a generator. */
function isAlwaysTrue({ type, shape }: SyntaxNode): boolean {
  if (shape?.is === "list") return shape.items.some((item) => item.type !== "list_splat");
  if (shape?.is === "call" || shape?.is === "member") return MISSPELT_MOCK_CHECK.test(shape.name);
  return type === "generator_expression" || type === "lambda";
}
