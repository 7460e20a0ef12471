import type { Claim } from "../../language";
import { chainOf, type Link, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { vocabulary } from "../../vocabulary";

/** How often a call must come, in PHPUnit, Mockery and Prophecy. */
const COUNTS = vocabulary({
  called: "atLeastOnce atLeast between shouldHaveReceived shouldBeCalled shouldHaveBeenCalled",
  "!called": "never shouldNotReceive shouldNotHaveReceived shouldNotBeCalled shouldNotHaveBeenCalled",
  "called-once": "once shouldBeCalledOnce shouldHaveBeenCalledOnce",
  "called-times": "exactly times shouldBeCalledTimes shouldHaveBeenCalledTimes",
  other: "twice atMost at",
});
const OPENS = /^(expects|should(Not)?(Receive|HaveReceived|(Be|HaveBeen)Called(Once|Times)?))$/;

export function mockClaims(node: SyntaxNode): Claim[] | undefined {
  const links = chainOf(node);
  const start = links.findIndex(({ name, args }) => args && OPENS.test(name));
  const [mock, opening] = [links[start - 1], links[start]];
  if (!mock || !opening) return undefined;
  const chain = links.slice(start);
  const subject = mock.node;
  const method = chain.find(({ name }) => name === "method")?.args?.[0];
  const given = chain.find(({ name }) => /^with(Args|Consecutive)?$/.test(name))?.args;
  const count = countOf(opening, chain);
  // With no count, it is a stub: the test passes whether or not the call comes.
  if (!count) return [{ meaning: "other", subject, inert: "tautology" }];
  const withArguments: Claim[] = given ? [{ meaning: "called-with", subject, expected: [method, ...given] }] : [];
  return [{ ...count, subject }, ...withArguments];
}

function countOf(opening: Link, chain: readonly Link[]): Claim | undefined {
  const rule = opening.name === "expects" ? shapeAs(opening.args?.[0], "call") : undefined;
  if (rule?.name === "any") return undefined;
  const counts = [rule ?? [], chain].flat().filter(({ name }) => COUNTS(name));
  // In Mockery's `atLeast()->once()`, the first word decides.
  const deciding = counts.find(({ name }) => /^at(Least|Most)$/.test(name)) ?? counts.at(-1);
  const word = deciding && COUNTS(deciding.name);
  if (!word) return opening.name === "expects" ? { meaning: "called-once" } : undefined;
  if (word.meaning === "other") return { ...word, matcher: deciding.name, expected: deciding.args };
  return { ...word, expected: word.meaning === "called-times" ? deciding.args : [] };
}
