import type { Claim } from "../../language";
import { type CallShape, chainOf, type Link, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { implied } from "../swift-csharp/nodes";
import { actionIn, simpleName, typeArgumentsOf } from "./calls";
import { amountOf, claimOf, meaningOf } from "./matchers";

const ROOT = /^(Is|Has|Does|Contains|Throws)$/;

/** NUnit's `Assert.That(x, Is.Not.Null.And.EqualTo(1))`. */
export function fromConstraint({ name, receiver, args }: CallShape, node: SyntaxNode): Claim[] | undefined {
  if (!/^That(Async)?$/.test(name) || simpleName(receiver) !== "Assert") return undefined;
  // In TUnit, the matcher follows the call.
  if (node.parent?.type === "member_access_expression") return [];
  const [subject, constraint] = [actionIn(args[0]), args[1]];
  if (!constraint || /^[$@]{0,2}"/.test(constraint.text)) return [{ meaning: "true", subject }];
  const links = chainOf(constraint);
  if (!ROOT.test(links[0]?.name ?? "")) return [{ meaning: "other", subject, expected: [constraint] }];
  if (links[0]?.name === "Throws") return [throwing(links, subject)];

  const claims = partsOf(links.slice(1)).map((part) => fromPart(part, subject, constraint));
  const isEither = links.some((link) => link.name === "Or");
  return isEither
    ? [{ meaning: "one-of", subject, expected: claims.flatMap(({ expected }) => expected ?? []) }]
    : claims;
}

function partsOf(links: readonly Link[]): Link[][] {
  const parts: Link[][] = [[]];
  for (const link of links) {
    if (link.name === "And" || link.name === "Or") parts.push([]);
    else parts.at(-1)?.push(link);
  }
  return parts;
}

function fromPart(links: readonly Link[], subject: SyntaxNode | undefined, whole: SyntaxNode): Claim {
  const flipped = links.some(({ name }) => name === "Not" || name === "No");
  const [first, second] = links.filter(({ name }) => name !== "Not" && name !== "No");
  const isCount = /^(Count|Length)$/.test(first?.name ?? "");
  if (first?.name === "Zero")
    return { meaning: "equal", negated: flipped, subject, expected: [implied("zero", whole)] };
  if (!first || !meaningOf(first.name) || (isCount && second?.name !== "EqualTo")) {
    return { meaning: "other", subject, expected: [whole] };
  }
  const given = (isCount ? second : first)?.args ?? [];
  const claim = claimOf({ name: first.name, node: whole, subject, given, types: typeArgumentsOf(first.node) });
  const leeway = links.find(({ name }) => name === "Within" || name === "IgnoreCase");
  if (!leeway || claim.meaning !== "equal") return { ...claim, negated: flipped };
  return { ...claim, negated: flipped, meaning: "approx", tolerance: amountOf(leeway.args?.[0]), exactness: undefined };
}

function throwing(links: readonly Link[], subject: SyntaxNode | undefined): Claim {
  if (links[1]?.name === "Nothing") return { meaning: "no-error", subject };
  const expected = links.flatMap(({ name, args, node }) => {
    const namesType = name.endsWith("Exception") && shapeAs(node, "member");
    return namesType ? [node.child("name")] : [...typeArgumentsOf(node), ...(args ?? [])];
  });
  return { meaning: "throws", subject, expected };
}
