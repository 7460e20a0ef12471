import type { Claim } from "../../language";
import { type CallShape, chainOf, entryOf, type Link, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { actionIn, typeArgumentsOf } from "./calls";
import { amountOf, claimOf, meaningOf } from "./matchers";

/** What says more about the error that the matcher before it expects. */
const REFINES = /^(With(Message|ParameterName|InnerException)\w*|Where)$/;
/** Shouldly's, apart from those in the shared list. Any other `ShouldX` may be the code under test. */
const SHOULDLY = /^Should(Not)?(Be[A-Z]\w*|AllBe|MatchApproved|CompleteIn|HaveFlag)$/;

/** `x.Should().Be(1)` and TUnit's `Assert.That(x).IsEqualTo(1)`: the claim of the last step alone. */
export function fromFluent(call: CallShape, node: SyntaxNode): Claim[] | undefined {
  if (!call.receiver) return undefined;
  if (call.name === "Should" && call.args.length === 0) {
    const isDropped = node.parent?.type === "expression_statement";
    return isDropped ? [{ meaning: "other", subject: call.receiver, inert: "incomplete" }] : undefined;
  }
  const links = chainOf(call.receiver);
  const at = links.findLastIndex((link, index) => opensChain(link, links[index - 1]));
  const opening = links[at];
  if (!opening) return undefined;
  const steps = links.slice(at + 1);
  if (REFINES.test(call.name) && steps.some(({ name }) => meaningOf(name) === "throws")) return [];
  if (steps.length > 0 && steps.at(-1)?.name !== "And") return undefined;
  const subject = actionIn(opening.name === "Should" ? links[at - 1]?.node : opening.args?.[0]);
  const claim = claimOf({ name: call.name, node, subject, given: call.args, types: typeArgumentsOf(node) });
  return [
    claim.meaning === "throws" ? { ...claim, expected: [...(claim.expected ?? []), ...refinementsOf(node)] } : claim,
  ];
}

function opensChain({ name, args }: Link, previous: Link | undefined): boolean {
  return (
    (name === "Should" && args?.length === 0) || (name === "That" && previous?.name === "Assert" && args?.length === 1)
  );
}

function refinementsOf(node: SyntaxNode): SyntaxNode[] {
  const next = node.closest(({ shape }) => shape?.is !== "wrapper" && shape?.is !== "member");
  const call = next?.shape?.is === "call" && REFINES.test(next.shape.name) ? next.shape : undefined;
  return next && call ? [...typeArgumentsOf(next), ...call.args.slice(0, 1), ...refinementsOf(next)] : [];
}

/** `x.ShouldBe(1)`. */
export function fromShouldly({ name, receiver, args, named }: CallShape, node: SyntaxNode): Claim[] | undefined {
  if (!receiver || !name.startsWith("Should")) return undefined;
  if (name === "ShouldSatisfyAllConditions") return [];
  const matcher = name.slice("Should".length);
  if (!SHOULDLY.test(name) && (meaningOf(matcher) ?? "fail") === "fail") return undefined;
  const claim = claimOf({
    name: matcher,
    node,
    subject: actionIn(receiver),
    given: args,
    types: typeArgumentsOf(node),
  });
  if (claim.meaning !== "equal") return [claim];
  const tolerance = amountOf(entryOf(named, "tolerance") ?? args[1]);
  const isUnordered = shapeAs(entryOf(named, "ignoreOrder"), "literal")?.value === true;
  return [
    tolerance !== undefined || isUnordered ? { ...claim, meaning: "approx", tolerance, exactness: undefined } : claim,
  ];
}
