import type { Claim } from "../../language";
import { numberOf } from "../../model/constants";
import { type CallShape, chainOf, entryOf, type Link, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { importsAny } from "./libraries";
import { made, memberOf } from "./made-nodes";

const MOCKITO = /mockito/;
const NOTHING_MORE = /^(verify(NoMore|No|Zero)Interactions|confirmVerified)$/;
const MOCKK_BLOCK = /^(verify|coVerify)(All|Order|Sequence)?$/;

/** How often a mock's method must have been called. */
type Count = Pick<Claim, "meaning" | "negated" | "expected" | "matcher">;

/** Mockito's `verify(mock).send(1)` and `then(mock).should().send(1)`, and MockK's `verify { mock.send(1) }`. */
export function mockClaims(links: readonly Link[], call: CallShape, node: SyntaxNode): Claim[] | undefined {
  const usesMockk = importsAny(node.file, /^io\.mockk/);
  if (!usesMockk && !importsAny(node.file, MOCKITO)) return undefined;
  if (NOTHING_MORE.test(call.name))
    return call.args.map((subject) => ({ meaning: "other", matcher: "no other calls", subject }));
  const block = shapeAs(call.args.at(-1), "function")?.body;
  if (usesMockk && block && !call.receiver && MOCKK_BLOCK.test(call.name))
    return block.namedChildren.flatMap((statement) => mockkClaims(statement, call));

  const [opening, previous] = [links.at(-2), links.at(-3)];
  if (opening?.name === "verify" && opening.args?.[0] && (!previous || /Mockito$|order/i.test(previous.name)))
    return calledClaims(opening.args[0], call, node, countIn(opening.args[1]));
  if (opening?.name === "should" && previous?.name === "then" && previous.args?.[0])
    return calledClaims(previous.args[0], call, node, countIn(opening.args?.at(-1)));
  const isUnfinished = call.name === "verify" && !call.receiver && node.parent?.type === "expression_statement";
  return isUnfinished && MOCKITO.test(node.file.importOf("verify")?.from ?? "")
    ? [{ meaning: "other", subject: call.args[0], inert: "incomplete" }]
    : undefined;
}

function calledClaims(mock: SyntaxNode, call: CallShape, at: SyntaxNode, count: Count): Claim[] {
  const subject = memberOf(mock, call.name, at);
  const args = [...call.args, ...(call.named ?? []).map(({ value }) => value)].map(withoutEq);
  if (args.length === 0) return [{ ...count, subject }];
  const given: Claim = { meaning: "called-with", subject, expected: [made("made_arguments", at, args)] };
  return count.negated ? [{ ...given, negated: true }] : [given, { ...count, subject }];
}

function withoutEq(argument: SyntaxNode): SyntaxNode {
  const call = shapeAs(argument, "call");
  return (call?.name === "eq" && call.args[0]) || argument;
}

function countIn(mode: SyntaxNode | undefined): Count {
  const last = mode && chainOf(mode).findLast(({ name }) => name !== "description");
  if (!last || /^(only|timeout|after|\w*[oO]rder)$/.test(last.name)) return { meaning: "called-once" };
  return counted(last.name, last.args?.[0]);
}

function counted(mode: string, times: SyntaxNode | undefined): Count {
  const isExact = mode === "times" || mode === "exactly";
  if (mode === "never" || (isExact && numberOf(times) === 0)) return { meaning: "called", negated: true };
  if (isExact) return { meaning: "called-times", expected: [times] };
  const isOpen = mode.startsWith("atLeast") && numberOf(times) !== 0;
  return isOpen ? { meaning: "called" } : { meaning: "other", matcher: mode, expected: [times] };
}

function mockkClaims(statement: SyntaxNode, { name, named }: CallShape): Claim[] {
  const call = shapeAs(statement, "call");
  if (!call?.receiver || call.name === "wasNot") return [{ meaning: "other", subject: statement }];
  const exactly = entryOf(named, "exactly");
  const open: Count = name.endsWith("Sequence") ? { meaning: "called-once" } : { meaning: "called" };
  const count = entryOf(named, "inverse")?.text === "true" ? counted("never", undefined) : open;
  return calledClaims(call.receiver, call, statement, exactly ? counted("exactly", exactly) : count);
}
