import type { Claim } from "../../language";
import { type CallShape, entryOf } from "../../shape";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { takesExpected } from "../../vocabulary";
import { claimsOfTruth, comparedWith } from "./conditions";
import { nameOf } from "./definitions";
import { qualifiedName } from "./imports";
import { ASSERT, MOCK } from "./matchers";
import { toleranceOf } from "./tolerances";

const PYTEST_EXPECTS = /^pytest\.(raises|warns|deprecated_call|RaisesGroup)$/;
const OLD_NAMES: Readonly<Record<string, string>> = { assert_: "true", ok_: "true", eq_: "equal" };
const ITEM_FIRST = /^(in|notin|dictcontainssubset)$/;

export function claimsOf(node: SyntaxNode): Claim[] | undefined {
  if (node.type === "assert_statement") {
    const [condition] = node.namedChildren;
    return condition && claimsOfTruth(condition);
  }
  const { shape } = node;
  if (shape?.is === "member" && MOCK(shape.name) && isStatement(node)) {
    return [{ meaning: "other", subject: shape.object, inert: "incomplete" }];
  }
  return shape?.is === "call"
    ? (fromMock(shape, node) ?? fromPytest(shape, node) ?? fromAssert(shape, node))
    : undefined;
}

function fromMock({ name, receiver }: CallShape, node: SyntaxNode): Claim[] | undefined {
  const word = MOCK(name);
  if (!word || !receiver) return undefined;
  if (word.meaning !== "called-with") return [{ ...word, subject: receiver }];
  const expected = node.child("arguments")?.namedChildren;
  return [{ ...word, subject: receiver, expected, exactness: name.includes("_any_") ? "loose" : "strict" }];
}

function fromPytest(call: CallShape, node: SyntaxNode): Claim[] | undefined {
  const name = qualifiedName(node);
  if (name === "pytest.fail" || name === "self.fail") return [{ meaning: "fail" }];
  if (!PYTEST_EXPECTS.test(name)) return undefined;
  const errors = call.name === "RaisesGroup" ? call.args.length : call.name === "deprecated_call" ? 0 : 1;
  return [expectsError(call, node, errors)];
}

function fromAssert(call: CallShape, node: SyntaxNode): Claim[] | undefined {
  const name = OLD_NAMES[call.name] ?? /^assert(\w+)$/.exec(call.name)?.[1]?.replaceAll("_", "").toLowerCase();
  const word = typeof name === "string" && ASSERT(name);
  // A project's own function of that name is a helper, to be read.
  if (!word || node.file.memo(functionNames).has(call.name)) return undefined;
  const { meaning, negated } = word;
  if (meaning === "throws") return [expectsError(call, node, /regex|message/.test(name) ? 2 : 1)];
  if (meaning === "other") return [{ meaning, matcher: name, subject: guardedBy(node), expected: call.args }];

  const [first, second] = [
    ...call.args,
    ...(call.named ?? []).flatMap(({ key, value }) => (key === "msg" ? [] : value)),
  ];
  if (!first) return undefined;
  if (meaning === "truthy") return claimsOfTruth(first, negated);
  const special = meaning === "equal" && second && comparedWith(first, second, negated);
  if (special) return [special];
  const [subject, expected] = ITEM_FIRST.test(name) ? [second, first] : [first, second];
  const tolerance = meaning === "approx" ? toleranceOf(call.name, call, second) : undefined;
  return [{ meaning, negated, subject, expected: takesExpected(meaning) ? [expected] : [], tolerance }];
}

/** The first `count` arguments describe the error. Then comes the function to call, unless a `with` block does. */
function expectsError({ args, named }: CallShape, node: SyntaxNode, count: number): Claim {
  const described = ["expected_exception", "expected_warning", "match", "expected_regex"];
  const subject = args[count] ?? guardedBy(node);
  return {
    meaning: "throws",
    subject,
    expected: [...args.slice(0, count), ...described.map((key) => entryOf(named, key))],
    inert: !subject && isStatement(node) ? "incomplete" : undefined,
  };
}

/** The last statement of the `with` block that this call opens, which is the one that should raise. */
function guardedBy(call: SyntaxNode): SyntaxNode | undefined {
  const statement = call.closest(({ type }) => type.endsWith("_statement"));
  const last = statement?.type === "with_statement" ? statement.child("body")?.namedChildren.at(-1) : undefined;
  return last?.type === "expression_statement" ? last.namedChildren[0] : last;
}

function isStatement({ parent }: SyntaxNode): boolean {
  return parent?.type === "expression_statement";
}

function functionNames(file: SourceFile): Set<string> {
  return new Set(file.root.all(({ type }) => type === "function_definition").map(nameOf));
}
