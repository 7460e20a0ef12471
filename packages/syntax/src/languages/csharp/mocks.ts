import type { Claim } from "../../language";
import { type CallShape, chainOf, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { actionIn, methodNameOf } from "./calls";

type Count = Pick<Claim, "meaning" | "negated" | "expected">;

const AT_ALL: Count = { meaning: "called" };
const NEVER: Count = { meaning: "called", negated: true };
const ONCE: Count = { meaning: "called-once" };

/** Moq's `Verify`, NSubstitute's `Received` and FakeItEasy's `MustHaveHappened`. */
export function fromMock(call: CallShape, node: SyntaxNode): Claim[] | undefined {
  const { name, args } = call;
  const before = shapeAs(call.receiver, "call");
  if (/^Verify(Get|Set|Add|Remove)?$/.test(name) && call.receiver && shapeAs(args[0], "function")) {
    return verified(actionIn(args[0]), moqCount(args[1]));
  }
  if (/^Must(Not)?HaveHappened/.test(name) && before) {
    const count = name.includes("Not") ? NEVER : name.endsWith("OnceExactly") ? ONCE : AT_ALL;
    return verified(actionIn(shapeAs(call.receiver, "call")?.args[0]), count);
  }
  if (!before?.receiver || !/^(Received|DidNotReceive)(WithAnyArgs)?$/.test(before.name)) return undefined;
  const count = before.name.startsWith("DidNot") ? NEVER : exactly(before.args[0]);
  return verified(node, count, before.name.endsWith("AnyArgs"));
}

function exactly(times: SyntaxNode | undefined): Count {
  return times ? { meaning: "called-times", expected: [times] } : AT_ALL;
}

function moqCount(times: SyntaxNode | undefined): Count {
  const last = times && chainOf(times).at(-1);
  if (last?.name === "Never") return NEVER;
  if (last?.name === "Once") return ONCE;
  return last?.name === "Exactly" ? exactly(last.args?.[0]) : AT_ALL;
}

/** How often a method was called, and with what. */
function verified(use: SyntaxNode | undefined, count: Count, anyArguments = false): Claim[] {
  const args = use?.shape?.is === "call" ? use.shape.args : undefined;
  const subject = use && (args ? methodNameOf(use) : (use.child("name") ?? use));
  const checksArguments = args !== undefined && args.length > 0 && !anyArguments && count !== NEVER;
  return [
    { ...count, subject },
    ...(checksArguments ? [{ meaning: "called-with" as const, subject, expected: args }] : []),
  ];
}
