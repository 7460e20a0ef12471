import type { Claim } from "../../language";
import { numberOf } from "../../model/constants";
import { type CallShape, entryOf, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { takesExpected, vocabulary } from "../../vocabulary";
import { resultOf } from "./attributes";
import { isStatement } from "./calls";

const MATCHERS = vocabulary({
  equal: "equal be beIdenticalTo elementsEqual matchError",
  approx: "beCloseTo",
  contains: "contain match beginWith endWith containElementSatisfying",
  "one-of": "beWithin",
  "<": "beLessThan",
  "<=": "beLessThanOrEqualTo",
  ">": "beGreaterThan",
  ">=": "beGreaterThanOrEqualTo",
  type: "beAKindOf beAnInstanceOf",
  truthy: "beTruthy",
  "!truthy": "beFalsy",
  true: "beTrue",
  false: "beFalse",
  null: "beNil",
  length: "haveCount",
  empty: "beEmpty",
  throws: "throwError raiseException throwAssertion",
});
const OPERATORS = vocabulary({ equal: "==", "!equal": "!=", approx: "≈", "<": "<", "<=": "<=", ">": ">", ">=": ">=" });

const VERB = /^(to|toNot|notTo|toEventually|toEventuallyNot|toNotEventually|toAlways|alwaysTo|toNever|neverTo)$/;
const DEFAULT_TOLERANCE = 0.0001;

export function fromNimble(node: SyntaxNode): Claim[] | undefined {
  const { shape } = node;
  if (shape?.is === "binary") {
    const [subject, word] = [subjectOf(shape.left), OPERATORS(shape.operator)];
    if (!subject || !word) return undefined;
    return [word.meaning === "approx" ? closeTo(subject, shape.right) : { ...word, subject, expected: [shape.right] }];
  }
  if (shape?.is !== "call") return undefined;
  const [matcher] = shape.args;
  const subject = VERB.test(shape.name) ? subjectOf(shape.receiver) : undefined;
  if (subject && matcher) return fromMatcher(matcher, subject, /not|never/i.test(shape.name));

  const unchecked = node.file.imports.includes("Nimble") && isStatement(node) ? subjectOf(node) : undefined;
  return unchecked && [{ meaning: "other", subject: unchecked, inert: "incomplete" }];
}

/** The `x` of `expect(x)`, `expect { x }` and `expect(x).to(...)`, which can be chained. */
function subjectOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const call = shapeAs(node, "call");
  if (call && VERB.test(call.name)) return subjectOf(call.receiver);
  if (!call || call.receiver || !/^(expect|require)[as]?$/.test(call.name)) return undefined;
  return resultOf(call.args[0]) ?? call.args[0];
}

/** `x ≈ 1`, `x ≈ 1 ± 0.1` and `x ≈ (1, 0.1)`. */
function closeTo(subject: SyntaxNode, right: SyntaxNode): Claim {
  const margin = shapeAs(right, "binary");
  const [value, delta] =
    margin?.operator === "±" ? [margin.left, margin.right] : (shapeAs(right, "list")?.items ?? [right]);
  return { meaning: "approx", subject, expected: [value], tolerance: delta ? numberOf(delta) : DEFAULT_TOLERANCE };
}

function fromMatcher(matcher: SyntaxNode, subject: SyntaxNode, flipped: boolean): Claim[] {
  const { operator, parts } = combinationOf(matcher);
  const claims = parts.flatMap((part) => fromMatcher(part, subject, flipped));
  if (operator === "&&" || (operator === "||" && flipped)) return claims;
  if (operator === "||") return [{ meaning: "one-of", subject, expected: claims.flatMap((one) => one.expected ?? []) }];

  const call = shapeAs(matcher, "call");
  const word = call && MATCHERS(call.name);
  if (!call || !word) return [{ meaning: "other", negated: flipped, subject, expected: [matcher] }];
  const claim = { meaning: word.meaning, negated: word.negated !== flipped, subject };
  if (word.meaning !== "approx") return [{ ...claim, expected: takesExpected(word.meaning) ? valuesOf(call) : [] }];
  const within = entryOf(call.named, "within");
  return [{ ...claim, expected: call.args, tolerance: within ? numberOf(within) : DEFAULT_TOLERANCE }];
}

function combinationOf(matcher: SyntaxNode): { operator?: string; parts: SyntaxNode[] } {
  const [binary, call] = [shapeAs(matcher, "binary"), shapeAs(matcher, "call")];
  if (binary) return { operator: binary.operator, parts: [binary.left, binary.right] };
  if (call?.name === "satisfyAllOf") return { operator: "&&", parts: call.args };
  return call?.name === "satisfyAnyOf" ? { operator: "||", parts: call.args } : { parts: [] };
}

function valuesOf({ name, args, named = [] }: CallShape): SyntaxNode[] {
  const values = [...args, ...named.map(({ value }) => value)];
  // A closure after `throwError` holds assertions of its own.
  return name === "containElementSatisfying" ? values : values.filter((value) => !shapeAs(value, "function"));
}
