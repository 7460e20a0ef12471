import type { Claim } from "../../language";
import { numberOf } from "../../model/constants";
import { chainOf, shapeAs, unwrap } from "../../shape";
import type { SyntaxNode } from "../../tree";
import type { Meaning } from "../../vocabulary";

const CONSTANT_NAME = /^(k[A-Z]\w*|[A-Z][A-Z\d_]+)$/;
/** What Catch2's and doctest's `Approx` allow by default. */
const APPROX_EPSILON = 100 * 2 ** -23;

/** Seeing that a condition holds; `assert(ok && "why")` carries its message in the condition. */
export function condition(subject: SyntaxNode | undefined, negated: boolean): Claim {
  const binary = shapeAs(subject, "binary");
  if (binary?.operator === "&&" && binary.right.type === "string_literal") return condition(binary.left, negated);
  if (binary?.operator === "==" || binary?.operator === "!=") {
    return comparison("equal", negated !== (binary.operator === "!="), binary.left, binary.right);
  }
  const operand = shapeAs(subject, "not")?.operand;
  if (operand) return condition(operand, !negated);
  // Each of these searches or compares, and says so only through being zero or not.
  return libraryCall(subject, negated) ?? { meaning: "truthy", negated, subject };
}

export function comparison(
  meaning: Meaning,
  negated: boolean,
  left: SyntaxNode | undefined,
  right: SyntaxNode | undefined,
): Claim {
  // GoogleTest once asked for the expected value first, and now does not care.
  const isReversed = (meaning === "equal" || meaning === "approx") && isExpectation(left) && !isExpectation(right);
  const [subject, expected] = isReversed ? [right, left] : [left, right];
  const idiom = meaning === "equal" && subject && expected ? idiomOf(subject, expected, negated) : undefined;
  return idiom ?? { meaning, negated, subject, expected: [expected] };
}

function isExpectation(node: SyntaxNode | undefined): boolean {
  const value = node && unwrap(node);
  if (!value) return false;
  const { shape } = value;
  if (shape?.is === "literal" || value.type === "qualified_identifier" || isNotFound(value)) return true;
  if (shape?.is === "name") return CONSTANT_NAME.test(shape.name);
  return chainOf(value)[0]?.name === "Approx";
}

function isNotFound(node: SyntaxNode): boolean {
  return /^(npos|c?end|NSNotFound)$/.test(chainOf(node).at(-1)?.name ?? "");
}

function idiomOf(subject: SyntaxNode, expected: SyntaxNode, negated: boolean): Claim | undefined {
  const [approx, ...settings] = chainOf(expected);
  if (approx?.name === "Approx") {
    const given = settings.find(({ name }) => name === "epsilon" || name === "margin");
    const tolerance = given ? numberOf(given.args?.[0]) : APPROX_EPSILON;
    return { meaning: "approx", negated, subject, expected: approx.args, tolerance };
  }
  const search = shapeAs(subject, "call");
  if (search?.name === "find" && search.receiver && isNotFound(expected)) {
    return { meaning: "contains", negated: !negated, subject: search.receiver, expected: search.args };
  }
  const value = shapeAs(expected, "literal")?.value;
  return value === 0 || value === null ? libraryCall(subject, !negated) : undefined;
}

function libraryCall(node: SyntaxNode | undefined, isZero: boolean): Claim | undefined {
  const call = shapeAs(node, "call");
  const [subject, other] = call?.args ?? [];
  if (!call || call.receiver) return undefined;
  if (/^(strcmp|wcscmp|memcmp)$/.test(call.name)) return comparison("equal", !isZero, subject, other);
  if (call.name === "strncmp") return { meaning: "contains", negated: !isZero, subject, expected: [other] };
  return call.name === "strstr" ? { meaning: "contains", negated: isZero, subject, expected: [other] } : undefined;
}
