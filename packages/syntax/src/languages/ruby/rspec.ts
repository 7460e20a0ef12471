import type { Claim } from "../../language";
import { numberOf } from "../../model/constants";
import { type CallShape, chainOf, type Link, shapeAs, unwrap } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { type Meaning, takesExpected } from "../../vocabulary";
import { claimsOfPredicate, compared } from "./conditions";
import { RSPEC } from "./matchers";
import { claimsOfMessage } from "./mocks";
import { argumentsOf, blockOf, isStatement, resultOf } from "./nodes";

const EXPECT = /^(expect|expect_any_instance_of|is_expected|are_expected)$/;
const CHANGES: Readonly<Record<string, Meaning>> = { by: "equal", to: "equal", by_at_least: ">=", by_at_most: "<=" };

/** `expect(x).to m`, `is_expected.to m`, `x.should m` and `should m`. */
export function fromExpectation({ name, receiver }: CallShape, node: SyntaxNode): Claim[] | undefined {
  if (name === "expect" && !receiver && isStatement(node) && node.type === "call") {
    return [{ meaning: "other", subject: subjectOf(node), inert: "incomplete" }];
  }
  const [matcher] = argumentsOf(node);
  if (!matcher) return undefined;
  if (/^should(_not)?$/.test(name)) return fromMatcher(matcher, receiver, name !== "should");
  if (!receiver || !/^(to|not_to|to_not)$/.test(name)) return undefined;
  const isExpectation = EXPECT.test(chainOf(receiver).at(-1)?.name ?? "");
  return isExpectation ? fromMatcher(matcher, subjectOf(receiver), name !== "to") : undefined;
}

/** `x.should == 1`. */
export function fromShouldOperator(node: SyntaxNode): Claim[] | undefined {
  const left = node.child("left");
  const last = left && chainOf(left).at(-1);
  if (!last || last.args?.length || !/^should(_not)?$/.test(last.name)) return undefined;
  return [
    compared(node.child("operator")?.text, last.node.child("receiver"), node.child("right"), last.name !== "should"),
  ];
}

/** What is in the parentheses or the block of `expect`. There is none for the implicit subject. */
function subjectOf(expect: SyntaxNode): SyntaxNode | undefined {
  const subject = resultOf(argumentsOf(expect)[0] ?? blockOf(expect));
  return subject?.text === "subject" ? undefined : subject;
}

function fromMatcher(written: SyntaxNode, subject: SyntaxNode | undefined, negated: boolean): Claim[] {
  const matcher = unwrap(written);
  const [left, operator, right] = [matcher.child("left"), matcher.child("operator")?.text, matcher.child("right")];
  if (left?.text === "be") return [compared(operator, subject, right, negated)];
  const chain = chainOf(matcher);
  const last = chain.at(-1);
  const joint = left ? operator : last?.name;
  if (/^(and|or|&|\|)$/.test(joint ?? "")) {
    const sides = left ? [left, right] : [matcher.child("receiver"), last?.args?.[0]];
    const parts = sides.flatMap((side) => (side ? fromMatcher(side, subject, negated) : []));
    if (joint === "and" || joint === "&") return parts;
    return [{ meaning: "one-of", negated, subject, expected: parts.flatMap(({ expected }) => expected ?? []) }];
  }
  if (/^(receive|have_received)$/.test(chain[0]?.name ?? "")) return claimsOfMessage(subject, chain, negated);
  const asked = /^be_(\w+)$/.exec(chain[0]?.name ?? "")?.[1];
  const known = asked && claimsOfPredicate(`${asked}?`, subject, chain[0]?.args ?? [], negated);
  if (known) return known;
  const claim = fromChain(chain, subject) ?? {
    meaning: "other",
    matcher: chain[0]?.name,
    subject,
    expected: chain.flatMap(({ node }) => argumentsOf(node)),
  };
  return [{ ...claim, negated: Boolean(claim.negated) !== negated }];
}

function fromChain([first, ...rest]: readonly Link[], subject: SyntaxNode | undefined): Claim | undefined {
  if (!first) return undefined;
  const args = argumentsOf(first.node);
  const qualifiers = rest.flatMap(({ node }) => argumentsOf(node));
  if (first.name === "be" && args.length === 0) return { meaning: "truthy", subject, exactness: "loose" };
  if (first.name === "be_within")
    return { meaning: "approx", subject, expected: qualifiers, tolerance: numberOf(args[0]) };
  if (first.name === "change") return fromChange(first, rest.at(-1));
  if (first.name === "output") {
    if (args.length === 0) return { meaning: "empty", negated: true, subject };
    return { meaning: shapeAs(args[0], "pattern") ? "contains" : "equal", subject, expected: args };
  }
  if (first.name === "eq" && args.length === 1) return compared("==", subject, args[0], false);
  const word = RSPEC(first.name);
  if (!word) return undefined;
  const isWholeValue = first.name === "match" && /^(hash|array|pair)$/.test(args[0]?.type ?? "");
  return {
    meaning: isWholeValue ? "equal" : word.meaning,
    negated: word.negated,
    subject,
    expected: takesExpected(word.meaning) ? [...args, ...qualifiers] : [],
    exactness: word.meaning === "truthy" ? "loose" : undefined,
  };
}

/** A bare `change` says only that the value is no longer what it was. */
function fromChange(change: Link, qualifier: Link | undefined): Claim {
  const meaning = qualifier && Object.hasOwn(CHANGES, qualifier.name) ? CHANGES[qualifier.name] : undefined;
  const subject = change.node;
  return meaning ? { meaning, subject, expected: qualifier?.args } : { meaning: "equal", negated: true, subject };
}
