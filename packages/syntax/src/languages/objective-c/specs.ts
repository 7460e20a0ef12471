import type { Claim, Site } from "../../language";
import { numberOf } from "../../model/constants";
import { chainOf, type Link, shapeAs, stringOf } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { takesExpected, vocabulary } from "../../vocabulary";

const DECLARES = /^(?<mark>[xf]?)(?:(?<test>it|specify|example|pending_?)|describe|context|sharedExamples(?:For)?)$/;

/** Expecta's and Kiwi's. */
const MATCHERS = vocabulary({
  equal: "equal beIdenticalTo",
  approx: "beCloseTo beCloseToWithin",
  contains:
    "contain containString containObjects beginWith startWith startWithString endWith endWithString match matchPattern beSupersetOf",
  "one-of": "beInTheRangeOf beBetween",
  "<": "beLessThan",
  "<=": "beLessThanOrEqualTo",
  ">": "beGreaterThan",
  ">=": "beGreaterThanOrEqualTo",
  type: "beKindOf beAKindOf beInstanceOf beAnInstanceOf beKindOfClass beMemberOfClass",
  truthy: "beTruthy beTrue beYes",
  "!truthy": "beFalsy beFalse beNo",
  null: "beNil beNull",
  "!null": "beNonNil",
  length: "haveCountOf haveACountOf haveLengthOf",
  empty: "beEmpty",
  throws: "raise raiseAny raiseWithReason raiseWithName",
});

/** Specta's, Kiwi's and Quick's blocks. */
export function specSite(node: SyntaxNode): Site | undefined {
  if (node.type !== "call_expression" || node.shape?.is !== "call" || node.shape.receiver) return undefined;
  const { name: callee, args } = node.shape;
  const body = shapeAs(args.at(-1), "function")?.body;
  if (/^(before|after)(Each|All)?$/.test(callee) && body) return { kind: "hook", name: callee, body };
  const { mark, test } = DECLARES.exec(callee)?.groups ?? {};
  const name = stringOf(args[0]);
  if (mark === undefined || name === undefined) return undefined;
  const isOff = mark === "x" || callee.startsWith("pending") || (test && !body);
  return {
    kind: test ? "test" : "suite",
    name,
    body,
    skips: isOff ? [{ node, effect: body ? "skip" : "todo" }] : [],
    focus: mark === "f" ? node : undefined,
  };
}

/** `expect(total).notTo.equal(3)` and `[[total shouldNot] equal:@3]`. */
export function specClaims(node: SyntaxNode): Claim[] | undefined {
  if (node.shape?.is !== "call") return undefined;
  const links = chainOf(node);
  const [first, owner, verb, last] = [links[0], links.at(-3), links.at(-2), links.at(-1)];
  if (!first || !verb || !last) return undefined;
  if (first.name === "expect" && first.args) {
    return [
      matcher(
        last,
        first.args[0],
        links.some(({ name }) => /^(notTo|toNot|willNot)$/.test(name)),
      ),
    ];
  }
  const isKiwi = owner && /^should(Not)?(Eventually\w*)?$/.test(verb.name);
  return isKiwi ? [matcher(last, unboxed(owner.node), verb.name.includes("Not"))] : undefined;
}

function matcher({ name, args = [] }: Link, subject: SyntaxNode | undefined, negated: boolean): Claim {
  const word = MATCHERS(name);
  if (!word) return { meaning: "other", matcher: name, negated, subject, expected: args };
  const hasMargin = (word.meaning === "approx" || name === "equal") && args.length === 2;
  return {
    meaning: hasMargin ? "approx" : word.meaning,
    negated: word.negated !== negated,
    subject,
    expected: takesExpected(word.meaning) ? args.slice(0, hasMargin ? 1 : undefined).map(unboxed) : [],
    tolerance: hasMargin ? numberOf(args[1]) : undefined,
  };
}

function unboxed(node: SyntaxNode): SyntaxNode {
  const call = shapeAs(node, "call");
  return (call?.name === "theValue" && call.args[0]) || node;
}
