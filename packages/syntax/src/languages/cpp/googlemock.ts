import type { Claim } from "../../language";
import { numberOf } from "../../model/constants";
import { chainOf, type Link, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { MATCHERS } from "./macros";

/** `EXPECT_THAT(subject, matcher)`, and Catch2's `REQUIRE_THAT`. */
export function matcherClaims(
  subject: SyntaxNode | undefined,
  matcher: SyntaxNode | undefined,
  negated = false,
): Claim[] {
  if (shapeAs(matcher, "name")?.name === "ANY") return [{ meaning: "other", subject, inert: "tautology" }];
  const [call, both] = [shapeAs(matcher, "call"), shapeAs(matcher, "binary")];
  const opposite = call?.name === "Not" ? call.args[0] : shapeAs(matcher, "not")?.operand;
  if (opposite) return matcherClaims(subject, opposite, !negated);
  const parts = call?.name === "AllOf" ? call.args : both?.operator === "&&" ? [both.left, both.right] : undefined;
  if (parts && !negated) return parts.flatMap((part) => matcherClaims(subject, part));

  const word = call && MATCHERS(call.name);
  if (!word)
    return [{ meaning: shapeAs(matcher, "literal") ? "equal" : "other", negated, subject, expected: [matcher] }];
  const isApprox = word.meaning === "approx";
  return [
    {
      meaning: word.meaning,
      negated: word.negated !== negated,
      subject,
      expected: isApprox ? call.args.slice(0, 1) : call.args,
      tolerance: isApprox ? numberOf(call.args[1]) : undefined,
    },
  ];
}

/** `EXPECT_CALL(mock, Send(1)).Times(2)`. */
export function mockClaims(node: SyntaxNode): Claim[] | undefined {
  if (!node.file.text.startsWith("EXPECT_CALL", node.start)) return undefined;
  const [opening, ...clauses] = chainOf(node);
  const method = opening?.args?.[1];
  const subject = method?.child("function") ?? method;
  const given = shapeAs(method, "call")?.args ?? [];
  const withArguments: Claim[] = given.length > 0 ? [{ meaning: "called-with", subject, expected: given }] : [];
  return [{ ...countOf(clauses), subject }, ...withArguments];
}

function countOf(clauses: readonly Link[]): Claim {
  const has = (clause: string): boolean => clauses.some(({ name }) => name === clause);
  const times = clauses.find(({ name }) => name === "Times")?.args?.[0];
  const rule = shapeAs(times, "call");
  const anyNumber = { meaning: "other", matcher: "any number of calls", inert: "tautology" } as const;
  if (!times && has("WillRepeatedly")) return has("WillOnce") ? { meaning: "called" } : anyNumber;
  if (!times) return { meaning: "called-once" };
  if (rule?.name === "AnyNumber" || (rule?.name === "AtLeast" && numberOf(rule.args[0]) === 0)) return anyNumber;
  if (rule && /^(AtLeast|AtMost|Between)$/.test(rule.name)) return { meaning: "called" };
  return { meaning: "called-times", expected: rule?.name === "Exactly" ? rule.args : [times] };
}
