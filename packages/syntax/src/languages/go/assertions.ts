import type { Claim } from "../../language";
import { resolve } from "../../model/bindings";
import { numberOf } from "../../model/constants";
import { type CallShape, chainOf, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { takesExpected } from "../../vocabulary";
import { fromChecker, fromGomega } from "./fluent";
import { isGinkgoCall } from "./ginkgo";
import { isSuite, isTestHandle } from "./handles";
import { ASSERT, EXPECTED_FIRST, exactnessOf, MOCK, OTHER_ASSERT } from "./matchers";

const FAILS = /^(Error|Fatal)f?$|^Fail(Now)?$/;
const LIBRARY = /testify\/(assert|require)$|gotest\.tools.*\/assert$|\/assert(\/v\d+)?$|shoenig\/test/;

export function claimsOf(node: SyntaxNode): Claim[] | undefined {
  if (node.shape?.is !== "call") return undefined;
  const call = node.shape;
  if (isFailure(node)) return repeatsFailure(node) ? [] : [{ meaning: "fail" }];
  const claim =
    fromGomega(call, node) ?? fromChecker(call, node) ?? fromAssert(call, node) ?? fromMock(call) ?? fromGomock(node);
  return claim && [claim];
}

function isFailure(node: SyntaxNode | undefined): boolean {
  if (node?.shape?.is !== "call" || !FAILS.test(node.shape.name)) return false;
  return isTestHandle(node.shape.receiver) || (node.shape.name === "Fail" && isGinkgoCall(node.shape, node));
}

/** A second `t.Errorf` in one branch only says more about the same failure. */
function repeatsFailure({ parent: statement }: SyntaxNode): boolean {
  const earlier = statement?.parent?.children.filter(({ end }) => end <= statement.start) ?? [];
  return earlier.some(({ type, children }) => type === "expression_statement" && isFailure(children[0]));
}

function fromAssert({ name: spelt, receiver, args }: CallShape, node: SyntaxNode): Claim | undefined {
  const name = spelt.replace(/f$/, "");
  if (!ASSERT(name) && !OTHER_ASSERT.test(name)) return undefined;
  const module = node.file.importOf(receiver?.text ?? ".")?.from ?? "";
  const isFunction = LIBRARY.test(module) || /^(assert|require)$/.test(receiver?.text ?? "");
  // `assert := assert.New(t)` hides the package behind an object that already has the `t`.
  if (receiver && isAsserter(receiver)) return claimOf(name, args, receiver.text !== "is");
  if (!isFunction) return undefined;
  return module.includes("gotest.tools") ? fromGotestTools(name, args.slice(1)) : claimOf(name, args.slice(1), true);
}

function isAsserter(receiver: SyntaxNode): boolean {
  const made = shapeAs(resolve(receiver), "call");
  if (!made) return isSuite(receiver);
  if (made.name === "New") return /^(assert|require|is)$/.test(made.receiver?.text ?? "");
  return /^(Require|Assert)$/.test(made.name) && made.args.length === 0;
}

function fromGotestTools(name: string, args: readonly SyntaxNode[]): Claim {
  const comparison = name === "Assert" || name === "Check" ? shapeAs(args[0], "call") : undefined;
  if (comparison && /^(is|cmp)$/.test(comparison.receiver?.text ?? "")) {
    return fromGotestTools(comparison.name, comparison.args);
  }
  return claimOf(name === "Error" ? "EqualError" : name, args, name === "Regexp");
}

function claimOf(name: string, args: readonly SyntaxNode[], testifyOrder: boolean): Claim {
  const [first, second, third] = args;
  const word = ASSERT(name);
  if (!word) return { meaning: "other", matcher: name, subject: first };
  if (!takesExpected(word.meaning) || name === "Panics") return { ...word, subject: first };
  const [subject, expected] = testifyOrder && EXPECTED_FIRST.test(name) ? [second, first] : [first, second];
  const tolerance = word.meaning === "approx" ? numberOf(third) : undefined;
  return { ...word, subject, expected: [expected], tolerance, exactness: exactnessOf(name) };
}

function fromMock({ name, receiver, args }: CallShape): Claim | undefined {
  const word = MOCK(name);
  if (!word || !receiver) return undefined;
  const [, method, ...expected] = args;
  return { ...word, matcher: method?.text ?? name, subject: receiver, expected };
}

/** `mock.EXPECT().Save(x).Times(2)`. With no count, one call is expected. */
function fromGomock(node: SyntaxNode): Claim | undefined {
  if (node.parent?.type !== "expression_statement" || !node.text.includes("EXPECT()")) return undefined;
  const links = chainOf(node);
  const at = links.findIndex(({ name }) => name === "EXPECT");
  const subject = links[at + 1]?.node;
  if (at === -1 || !subject) return undefined;
  const count = links.slice(at + 2).find(({ name }) => /^(Any|Min|Max)?Times$|^Maybe$/.test(name));
  if (!count) return { meaning: "called-once", subject };
  if (count.name === "Times") return { meaning: "called-times", subject, expected: count.args };
  if (count.args?.length) return { meaning: count.name === "MinTimes" ? ">=" : "<=", subject, expected: count.args };
  return { meaning: "called", subject, inert: "tautology" };
}
