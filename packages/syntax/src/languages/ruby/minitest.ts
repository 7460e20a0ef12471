import type { Claim } from "../../language";
import { numberOf } from "../../model/constants";
import { type CallShape, shapeAs, stringOf } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { takesExpected } from "../../vocabulary";
import { claimsOfPredicate, claimsOfTruth, compared } from "./conditions";
import { MINITEST } from "./matchers";
import { argumentsOf, blockOf, resultOf } from "./nodes";

const ASSERTION = /^(?<verb>assert_not|assert_no|assert|refute)(?:_(?<word>\w+))?$/;
const EXPECTATION = /^(?<verb>must|wont)_(?:be_)?(?<word>\w+)$/;
const EXPECTED_FIRST = /^(equal|same|match|instance_of|kind_of|in_delta|in_epsilon)$/;
const TAKES_BLOCK = /^(raise|throw|nothing|output|silent|difference|changes|pattern)/;
const DEFAULT_TOLERANCE = 0.001;

/** `assert_equal expected, actual` and its kin. */
export function fromAssertion({ name, receiver }: CallShape, node: SyntaxNode): Claim[] | undefined {
  if (receiver && receiver.type !== "self") return undefined;
  if (name === "flunk") return [{ meaning: "fail" }];
  const { verb, word } = ASSERTION.exec(name)?.groups ?? {};
  if (!verb) return undefined;
  const negated = verb !== "assert";
  const args = argumentsOf(node);
  const [first, second, ...rest] = args;
  const block = resultOf(blockOf(node));
  if (!word || word === "block") {
    const subject = block ?? first;
    return subject && claimsOfTruth(subject, negated);
  }
  if (TAKES_BLOCK.test(word)) return claimOf(word, negated, block, args);
  return EXPECTED_FIRST.test(word)
    ? claimOf(word, negated, second, [first, ...rest])
    : claimOf(word, negated, first, args.slice(1));
}

/** `_(actual).must_equal expected`. */
export function fromMust({ name, receiver }: CallShape, node: SyntaxNode): Claim[] | undefined {
  const { verb, word } = EXPECTATION.exec(name)?.groups ?? {};
  if (!word || !receiver) return undefined;
  const wrapped = shapeAs(receiver, "call");
  const isWrapped = wrapped && !wrapped.receiver && /^(_|value|expect|proc|lambda)$/.test(wrapped.name);
  return claimOf(word, verb === "wont", resultOf(isWrapped ? wrapped.args[0] : receiver), argumentsOf(node));
}

function claimOf(
  word: string,
  negated: boolean,
  subject: SyntaxNode | undefined,
  args: (SyntaxNode | undefined)[],
): Claim[] | undefined {
  const [first, second] = args;
  if (word === "operator" || word === "predicate" || word === "be") {
    const operator = stringOf(first) ?? "";
    const other = word === "predicate" ? undefined : second;
    return claimsOfPredicate(operator, subject, [other], negated) ?? [compared(operator, subject, other, negated)];
  }
  const meaning = MINITEST(word)?.meaning;
  if (!meaning) return undefined;
  if (meaning === "equal") return [compared("==", subject, first, negated)];
  if (meaning === "other") return [{ meaning, matcher: word, negated, subject, expected: args }];
  if (meaning === "throws") {
    // A string after the error classes is the failure's message, not the error's.
    const expected = word.includes("message") ? args : args.filter((arg) => arg?.type !== "string");
    return [{ meaning, negated, subject, expected }];
  }
  const tolerance = meaning === "approx" ? (second ? numberOf(second) : DEFAULT_TOLERANCE) : undefined;
  return [{ meaning, negated, subject, expected: takesExpected(meaning) ? [first] : [], tolerance }];
}
