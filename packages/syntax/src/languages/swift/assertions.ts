import type { Claim } from "../../language";
import { numberOf } from "../../model/constants";
import { type CallShape, entryOf, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { takesExpected, vocabulary } from "../../vocabulary";
import { withNested } from "../swift-csharp/nested-claims";
import { resultOf } from "./attributes";
import { isStatement } from "./calls";
import { fromNimble } from "./nimble";

/** XCTest's, the standard library's and Custom Dump's. All take the subject first. */
const FUNCTIONS = vocabulary({
  equal: "XCTAssertEqual XCTAssertIdentical XCTAssertEqualWithAccuracy XCTAssertNoDifference expectNoDifference",
  "!equal": "XCTAssertNotEqual XCTAssertNotIdentical",
  "<": "XCTAssertLessThan",
  "<=": "XCTAssertLessThanOrEqual",
  ">": "XCTAssertGreaterThan",
  ">=": "XCTAssertGreaterThanOrEqual",
  true: "XCTAssert XCTAssertTrue assert precondition #expect",
  false: "XCTAssertFalse",
  null: "XCTAssertNil",
  "!null": "XCTAssertNotNil XCTUnwrap",
  throws: "XCTAssertThrowsError",
  "no-error": "XCTAssertNoThrow",
  fail: "XCTFail fail",
});

export const claimsOf = withNested((node) => {
  const claim = node.shape?.is === "call" ? fromCall(node.shape, node) : undefined;
  return claim ? [claim] : fromNimble(node);
});

function fromCall(call: CallShape, node: SyntaxNode): Claim | undefined {
  const { name, receiver, args, named } = call;
  if (name === "record" && receiver?.text === "Issue") return { meaning: "fail" };
  if (receiver && !/^(XCTest|Nimble)$/.test(receiver.text)) return undefined;
  if (name === "#expect" || name === "#require") return fromMacro(call, node);
  if (/^assert(Inline)?Snapshots?$/.test(name)) return snapshot(call);

  const word = FUNCTIONS(name);
  const [subject, second] = args;
  // With a label first, it is a project's own function of that name.
  if (!word || (!subject && word.meaning !== "fail")) return undefined;
  if (word.meaning === "fail") return word;
  const accuracy = entryOf(named, "accuracy");
  if (accuracy) return { ...word, meaning: "approx", subject, expected: [second], tolerance: numberOf(accuracy) };
  return { ...word, subject, expected: takesExpected(word.meaning) && word.meaning !== "throws" ? [second] : [] };
}

function fromMacro({ name, args, named }: CallShape, node: SyntaxNode): Claim {
  const [first] = args;
  const closure = args.findLast((arg) => shapeAs(arg, "function")) ?? entryOf(named, "performing");
  const error = entryOf(named, "throws") ?? entryOf(named, "processExitsWith");
  if (error) {
    const subject = resultOf(closure) ?? closure;
    if (error.text === "Never.self") return { meaning: "no-error", subject };
    const isAny = /^\(?(any )?(Swift\.)?Error\)?\.self$/.test(error.text);
    return { meaning: "throws", subject, expected: isAny ? [] : [error] };
  }
  // `#require` unwraps an optional, unless it is given a condition and its value is dropped.
  const unwraps = name === "#require" && !isStatement(node);
  return unwraps ? { meaning: "null", negated: true, subject: first } : { meaning: "true", subject: first };
}

function snapshot({ args, named }: CallShape): Claim {
  const subject = entryOf(named, "of") ?? entryOf(named, "matching");
  return { meaning: "snapshot", subject, expected: [resultOf(entryOf(named, "matches") ?? args.at(-1))] };
}
