import type { Claim } from "../../language";
import type { Link } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { argumentsOf, grouped } from "./nodes";

const COUNTS = /^(once|twice|thrice|exactly|times|at_least|at_least_once|at_most|at_most_once)$/;

/** `receive(:save).with(1).once` on `object`, and the same chain after Mocha's `expects`. */
export function claimsOfMessage(object: SyntaxNode | undefined, chain: readonly Link[], negated: boolean): Claim[] {
  const [message, ...rest] = chain;
  if (!message) return [];
  const names = argumentsOf(message.node).slice(0, 1);
  const subject = grouped("message", message.node, object ? [object, ...names] : names);
  const never = negated || rest.some(({ name }) => name === "never");
  const given = rest.find(({ name }) => name === "with");
  const count = never ? undefined : rest.find(({ name }) => COUNTS.test(name));
  const counted = count ? [countOf(count, subject)] : [];
  if (given)
    return [
      { meaning: "called-with", negated: never, subject, expected: argumentsOf(given.node) },
      ...counted.filter(({ meaning }) => meaning !== "called-once"),
    ];
  if (never) return [{ meaning: "called", negated: true, subject }];
  return count ? counted : [{ meaning: "called-once", subject }];
}

function countOf({ name, node }: Link, subject: SyntaxNode): Claim {
  const expected = argumentsOf(node);
  if (name === "once") return { meaning: "called-once", subject };
  if (name.startsWith("at_most")) return { meaning: "<=", subject, expected };
  if (name.startsWith("at_least")) {
    return /^(1|:once|)$/.test(expected[0]?.text ?? "")
      ? { meaning: "called", subject }
      : { meaning: ">=", subject, expected };
  }
  return { meaning: "called-times", subject, expected: expected.length > 0 ? expected : [node.child("method")] };
}
