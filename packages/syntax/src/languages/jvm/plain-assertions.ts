import type { Claim } from "../../language";
import { constantOf } from "../../model/constants";
import { type CallShape, entryOf, shapeAs, stringOf } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { takesExpected, vocabulary } from "../../vocabulary";
import { argumentOrderOf } from "./libraries";
import { equality, within } from "./matchers";
import { lastStep, withoutClassSuffix } from "./values";

/** JUnit, TestNG and kotlin.test, and what Kotest spells as a function. */
const FUNCTIONS = vocabulary({
  equal: "assertEquals assertSame assertArrayEquals assertIterableEquals assertContentEquals assertEqualsNoOrder",
  "!equal": "assertNotEquals assertNotSame",
  contains: "assertContains assertLinesMatch",
  type: "assertInstanceOf assertIs",
  "!type": "assertIsNot",
  true: "assertTrue assert",
  false: "assertFalse",
  null: "assertNull",
  "!null": "assertNotNull",
  throws: `assertThrows assertThrowsExactly expectThrows assertFails assertFailsWith shouldThrow shouldThrowExactly
    shouldThrowAny shouldThrowUnit shouldThrowAnyUnit shouldThrowMessage shouldThrowWithMessage shouldFail`,
  "no-error": "assertDoesNotThrow shouldNotThrow shouldNotThrowAny shouldNotThrowAnyUnit shouldNotThrowUnit",
  fail: "fail failBecauseExceptionWasNotThrown shouldHaveThrown",
});
const OWNER = /(^|\.)(Assert|Assertions|AssertJUnit|TestCase|Fail|kotlin\.test|junit\.jupiter\.api)$|^soft/;

export function plainClaim(call: CallShape, node: SyntaxNode): Claim | undefined {
  const { receiver } = call;
  const name = (!receiver && node.file.importOf(call.name)?.name) || call.name;
  const word = FUNCTIONS(name);
  if (!word) return expectedByRule(call, node);
  if (receiver && !OWNER.test(receiver.text)) return undefined;
  if (word.meaning === "fail") return failure(node);
  if (word.meaning === "throws" || word.meaning === "no-error") return { ...word, ...thrown(name, call.args) };

  const order = argumentOrderOf(call, node.file);
  const count = takesExpected(word.meaning) ? 2 : 1;
  const hasMessageFirst = order ? order === "junit4" : !isText(call.args.at(-1)) || isText(call.args[0]);
  const args = withoutMessage(call.args, count, hasMessageFirst && !/^assert(Contains|Is|IsNot)?$/.test(name));
  const named = (key: string): SyntaxNode | undefined => entryOf(call.named, key);
  if (count === 1) return { ...word, subject: lastStep(named("actual") ?? blockOf(call) ?? args[0]) };

  const [first, second, third] = args;
  const isActualFirst = order === "testng" || name === "assertContains";
  const subject = named("actual") ?? (isActualFirst ? first : second);
  const expected = named("expected") ?? (isActualFirst ? second : first);
  if (!subject || !expected) return undefined;
  if (word.meaning !== "equal") return { ...word, subject, expected: [withoutClassSuffix(expected)] };
  const tolerance = named("absoluteTolerance") ?? (isTolerance(third, order !== "junit4") ? third : undefined);
  return {
    ...word,
    subject,
    ...equality(subject, expected, name.endsWith("Same")),
    ...(tolerance && within(expected, tolerance)),
  };
}

/** kotlin.test's `assertTrue("message") { condition }`. JUnit's lambda, which makes a message, is within the parentheses. */
function blockOf({ name, args }: CallShape): SyntaxNode | undefined {
  const last = args.at(-1);
  const trails = last?.parent?.type === "annotated_lambda" && /^assert(True|False)$/.test(name);
  return trails && (args.length === 1 || isText(args[0])) ? last : undefined;
}

function withoutMessage(args: readonly SyntaxNode[], count: number, comesFirst: boolean): readonly SyntaxNode[] {
  if (!comesFirst || args.length <= count) return args;
  // Three arguments are a message and two values, or two values and a tolerance.
  const endsInTolerance = count === 2 && args.length === 3 && !isText(args[0]) && isTolerance(args[2], true);
  return endsInTolerance ? args : args.slice(1);
}

function isText(node: SyntaxNode | undefined): boolean {
  const joined = shapeAs(node, "binary");
  if (joined) return joined.operator === "+" && (isText(joined.right) || isText(joined.left));
  const isBuilt = /^(format|toString)$/.test(shapeAs(node, "call")?.name ?? "");
  return isBuilt || node?.type.endsWith("string_literal") === true || typeof constantOf(node) === "string";
}

function isTolerance(node: SyntaxNode | undefined, mayBeOther: boolean): boolean {
  if (!node || !mayBeOther) return node !== undefined;
  const name = (shapeAs(node, "name") ?? shapeAs(node, "member"))?.name ?? "";
  return typeof constantOf(node) === "number" || /delta|eps|toler|precision/i.test(name);
}

function thrown(name: string, args: readonly SyntaxNode[]): Pick<Claim, "subject" | "expected"> {
  const code = args.findLast((arg) => arg.parent?.type === "annotated_lambda") ?? args.find(isCode) ?? args.at(-1);
  const told = args.slice(0, code ? args.indexOf(code) : 0);
  // Any other string is a failure message.
  const expected = told.filter((arg) => name.endsWith("Message") || !isText(arg)).map(withoutClassSuffix);
  return { subject: lastStep(code), expected: /Not/.test(name) ? [] : expected };
}

function isCode(node: SyntaxNode): boolean {
  return node.shape?.is === "function" || node.type === "method_reference";
}

/** `try { parse(); fail(); } catch (E e) {}` expects an `E`, and a `fail()` in the handler expects none. */
function failure(node: SyntaxNode): Claim {
  const statement = node.parent?.type === "expression_statement" ? node.parent : node;
  const block = statement.parent;
  const owner = block?.parent;
  const attempt = owner?.type.startsWith("catch") ? owner.parent : owner;
  if (!block || attempt?.shape?.is !== "try") return { meaning: "fail" };
  const steps = attempt.shape.body.namedChildren;
  const caught = attempt.childOfType("catch_clause", "catch_block");
  if (owner !== attempt) return { meaning: "no-error", subject: lastStep(steps.at(-1)) };
  if (!caught || steps.at(-1) !== statement) return { meaning: "fail" };
  const type = caught.all(({ type: kind }) => kind === "catch_type" || kind === "user_type")[0];
  return { meaning: "throws", subject: lastStep(steps.at(-2)), expected: [type] };
}

/** JUnit 4's `ExpectedException` rule. */
function expectedByRule({ name, receiver, args }: CallShape, node: SyntaxNode): Claim | undefined {
  const [first] = args;
  if (!receiver || !first || !/^expect(Message|Cause)?$/.test(name)) return undefined;
  if (!node.file.imports.includes("org.junit.rules") || receiver.shape?.is !== "name") return undefined;
  if (name === "expect") return { meaning: "throws", expected: [withoutClassSuffix(first)] };
  return { meaning: stringOf(first) === undefined ? "other" : "contains", subject: receiver, expected: [first] };
}
