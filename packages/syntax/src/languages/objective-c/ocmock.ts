import type { Claim } from "../../language";
import { shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";

export function mockClaims(node: SyntaxNode): Claim[] | undefined {
  if (node.shape?.is !== "call") return undefined;
  const { name, receiver, args } = node.shape;
  if (/^OCMVerifyAll(WithDelay)?$/.test(name)) return [{ meaning: "other", matcher: "verify", subject: args[0] }];
  if (/^verify(WithDelay)?$/.test(name) && /mock/i.test(receiver?.text ?? "")) {
    return [{ meaning: "other", matcher: "verify", subject: receiver }];
  }
  if (/^OCM(Verify|Expect|Reject)$/.test(name)) {
    const count = args.length > 1 ? shapeAs(args[0], "call") : undefined;
    return received(args.at(-1), name === "OCMReject" ? "never" : count?.name, count?.args);
  }
  // The older `[[mock expect] send:1]`.
  const recorder = shapeAs(receiver, "call");
  const isRecorded = recorder?.receiver && recorder.args.length === 0 && /^(expect|reject)$/.test(recorder.name);
  return isRecorded ? received(node, recorder.name === "reject" ? "never" : undefined) : undefined;
}

function received(message: SyntaxNode | undefined, count = "", times: SyntaxNode[] = []): Claim[] {
  const subject = message?.child("method") ?? message;
  if (/never$/i.test(count)) return [{ meaning: "called", negated: true, subject }];
  const given = shapeAs(message, "call")?.args ?? [];
  return [
    /^(times|OCMTimes)$/.test(count)
      ? { meaning: "called-times", subject, expected: times }
      : { meaning: "called", subject },
    ...(given.length > 0 ? [{ meaning: "called-with", subject, expected: given } as const] : []),
  ];
}
