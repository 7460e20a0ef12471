import type { Inertness } from "../../facts";
import type { Claim } from "../../language";
import { resolve } from "../../model/bindings";
import { isAlways } from "../../model/conditions";
import { numberOf } from "../../model/constants";
import { type CallShape, shapeAs, stringOf, unwrap } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { takesExpected } from "../../vocabulary";
import { attributesOf, leftOutWhen } from "./attributes";
import { macroCall } from "./macros";
import { ASSERT, TAKES_PATTERN } from "./matchers";

const FAILS = /^(panic|unreachable)$/;
const EXPECTS_ERROR = /^(unwrap|expect)_err$/;

export function claimsOf(node: SyntaxNode): Claim[] | undefined {
  if (node.shape?.is !== "call") return undefined;
  const claim = macroCall(node) ? fromTokens(node.shape, node) : fromCall(node.shape, node);
  return claim && [{ ...claim, inert: inertnessOf(node) }];
}

/** Inside another macro, only the whole assertion can be compared. */
function fromTokens({ name }: CallShape, node: SyntaxNode): Claim | undefined {
  if (FAILS.test(name)) return { meaning: "fail" };
  const isAssertion = ASSERT(name) !== undefined || name === "assert_matches";
  return isAssertion ? { meaning: "other", matcher: name, subject: node } : undefined;
}

function fromCall({ name, receiver, args }: CallShape, node: SyntaxNode): Claim | undefined {
  const [first, second] = args;
  const callee = node.child("function");
  if (callee?.type === "field_expression") return fromMethod(name, receiver, args);
  if (!first) return undefined;
  if (!callee?.text.endsWith("!")) {
    const isSnapbox = receiver?.text === "snapbox" && name === "assert_eq";
    return isSnapbox ? { meaning: "equal", subject: second, expected: [first] } : undefined;
  }
  if (TAKES_PATTERN.test(name)) return name === "matches" ? undefined : matching(first, second, false);
  const word = ASSERT(name);
  if (!word) return undefined;
  if (word.meaning === "true") return condition(first, false);
  if (word.meaning === "snapshot") return snapshot(args);
  const tolerance = word.meaning === "approx" ? numberOf(args[2]?.child("right") ?? args[2]) : undefined;
  return { ...word, subject: first, expected: takesExpected(word.meaning) ? [second] : [], tolerance };
}

function fromMethod(name: string, receiver: SyntaxNode | undefined, args: readonly SyntaxNode[]): Claim | undefined {
  if (EXPECTS_ERROR.test(name)) return { meaning: "no-error", negated: true, subject: receiver };
  // expect-test's `expect![["text"]].assert_eq(&actual)`.
  const stored = receiver && /^assert_(debug_)?eq$/.test(name) && macroCall(resolve(receiver));
  return stored ? { meaning: "snapshot", subject: args[0], expected: [receiver] } : undefined;
}

function condition(subject: SyntaxNode, negated: boolean): Claim {
  const { shape } = unwrap(subject);
  if (shape?.is === "not") return condition(shape.operand, !negated);
  if (shape?.is === "call") {
    const [value, pattern] = shape.args;
    if (shape.name === "matches" && value && pattern) return matching(value, pattern, negated);
    const lookup = /^is_(some|none)$/.test(shape.name) ? shapeAs(shape.receiver, "call") : undefined;
    if (lookup?.name === "get" && lookup.args.length === 1) {
      const isAbsent = negated !== (shape.name === "is_none");
      return { meaning: "contains", negated: isAbsent, subject: lookup.receiver, expected: lookup.args };
    }
  }
  return { meaning: negated ? "false" : "true", subject };
}

function matching(subject: SyntaxNode, pattern: SyntaxNode | undefined, negated: boolean): Claim {
  const expected = pattern?.type === "binary_expression" ? alternativesOf(pattern) : [pattern];
  if (expected.length > 1) return { meaning: "one-of", negated, subject, expected };
  const variant = /^(Ok|Err|Some)\((_|\.\.)\)$/.exec(pattern?.text ?? "")?.[1];
  if (variant)
    return { meaning: variant === "Some" ? "null" : "no-error", negated: negated === (variant === "Ok"), subject };
  // A pattern that leaves nothing open is as exact as `==`.
  const isOpen = shapeAs(pattern, "pattern") && /\b_\b|\.\.|\bif\b|[(,]\s*[a-z]\w*\s*[,)]/.test(pattern?.text ?? "");
  return { meaning: isOpen ? "contains" : "equal", negated, subject, expected };
}

function alternativesOf(pattern: SyntaxNode): SyntaxNode[] {
  return pattern.type === "binary_expression" ? pattern.namedChildren.flatMap(alternativesOf) : [pattern];
}

/** insta takes an optional name, the value, and then an optional inline snapshot. */
function snapshot(args: readonly SyntaxNode[]): Claim {
  const inline = args.find(({ file, start }) => file.text[start - 1] === "@");
  const [first, second] = args.filter((arg) => arg !== inline);
  return { meaning: "snapshot", subject: stringOf(first) !== undefined && second ? second : first, expected: [inline] };
}

function inertnessOf(assertion: SyntaxNode): Inertness | undefined {
  for (let node: SyntaxNode | undefined = assertion; node; node = node.parent) {
    const attributes = attributesOf(node);
    if (node.type === "function_item") {
      // Such a test passes on any panic, that of a failed assertion included.
      const takesAnyPanic = attributes.some(
        ({ path, args, value, when }) =>
          path === "should_panic" && isAlways(when) && /^(assert|$)/.test(stringOf(value ?? args[0]?.at(-1)) ?? ""),
      );
      return takesAnyPanic && !attributes.some(({ path }) => path.startsWith("case")) ? "swallowed" : undefined;
    }
    if (attributes.some((attribute) => isAlways(leftOutWhen(attribute)))) return "unreachable";
  }
  return undefined;
}
