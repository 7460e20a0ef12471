import type { Claim, Site, SkipMark } from "../../language";
import { numberOf } from "../../model/constants";
import { shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { takesExpected, vocabulary } from "../../vocabulary";
import { comparison, condition } from "../cpp/comparisons";
import { groupOf } from "../cpp/preprocessor";

/** What follows `XCTAssert`. */
const XCTEST = vocabulary({
  equal: "Equal EqualObjects Identical",
  "!equal": "NotEqual NotEqualObjects NotIdentical",
  approx: "EqualWithAccuracy",
  "!approx": "NotEqualWithAccuracy",
  "<": "LessThan",
  "<=": "LessThanOrEqual",
  ">": "GreaterThan",
  ">=": "GreaterThanOrEqual",
  truthy: "True",
  "!truthy": "False",
  null: "Nil",
  "!null": "NotNil",
  throws: "Throws ThrowsSpecific ThrowsSpecificNamed",
  "no-error": "NoThrow NoThrowSpecific NoThrowSpecificNamed",
});

export function xctestSite(node: SyntaxNode, parent: Site | undefined): Site | undefined {
  if (node.type === "class_implementation") return suite(node);
  const method = node.type === "method_definition" && parent ? shapeAs(node, "function") : undefined;
  if (!method?.name) return undefined;
  const { name, body, parameters } = method;
  if (/^(setUp|tearDown)(WithError|WithCompletionHandler)?$/.test(name)) return { kind: "hook", name, body };
  const isTest = /^-\s*\(\s*void\s*\)\s*test/.test(node.spot.text) && parameters.length === 0;
  return isTest ? { kind: "test", name, body } : undefined;
}

export function skipOf(node: SyntaxNode): SkipMark | undefined {
  if (node.shape?.is !== "call") return undefined;
  const { name, args } = node.shape;
  if (name === "XCTSkip") return { node, effect: "skip" };
  if (/^XCTSkip(If|Unless)$/.test(name)) return { node, effect: "skip", when: args[0], unless: name !== "XCTSkipIf" };
  if (!name.startsWith("XCTExpectFailure")) return undefined;
  // With a block, the rest of the test must still pass.
  return { node, effect: "expected-failure", when: name.endsWith("InBlock") ? "the block fails" : undefined };
}

export function xctestClaims(node: SyntaxNode): Claim[] | undefined {
  if (node.shape?.is !== "call") return undefined;
  const { name, args } = node.shape;
  if (name === "XCTFail") return [{ meaning: "fail" }];
  const word = name.startsWith("XCTAssert") ? XCTEST(name.slice("XCTAssert".length) || "True") : undefined;
  if (!word) return undefined;
  const { meaning, negated } = word;
  const [subject, expected, third] = args;
  if (meaning === "truthy") return [condition(subject, negated)];
  if (!takesExpected(meaning)) return [{ meaning, negated, subject }];
  if (meaning === "throws") {
    const errors = args.slice(1, name.endsWith("Named") ? 3 : name.endsWith("Specific") ? 2 : 1);
    return [{ meaning, subject, expected: errors.filter(({ text }) => text !== "NSException") }];
  }
  const claim = comparison(meaning, negated, subject, expected);
  return [meaning === "approx" ? { ...claim, tolerance: numberOf(third) } : claim];
}

function suite(node: SyntaxNode): Site {
  const name = shapeAs(node, "type")?.name ?? "";
  const declared = node.parent?.children.find(
    (other) => other.child("superclass") && shapeAs(other, "type")?.name === name,
  );
  const isPlainObject = declared?.child("superclass")?.text === "NSObject";
  return {
    kind: "suite",
    name,
    body: groupOf(node, node.namedChildren),
    uncollected: isPlainObject ? "its class is no test case" : undefined,
  };
}
