import type { Claim } from "../../language";
import { numberOf } from "../../model/constants";
import { type CallShape, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { type Meaning, takesExpected } from "../../vocabulary";
import { comparison, condition } from "./comparisons";
import { matcherClaims, mockClaims } from "./googlemock";
import { CHECKS, FAILS, NEVER_FAILS, PREFIX, QUALIFIER } from "./macros";
import { inertnessOf } from "./preprocessor";

/** `EXPECT_DOUBLE_EQ` allows four units in the last place. */
const ROUNDING = 4 * Number.EPSILON;

export function claimsOf(node: SyntaxNode): Claim[] | undefined {
  if (node.type === "static_assert_declaration") return [{ meaning: "other", subject: node.child("condition") }];
  const call = node.shape;
  if (call?.is !== "call") return undefined;
  const mocked = mockClaims(node);
  if (mocked || call.receiver) return mocked;
  const inert = inertnessOf(call.name, node);
  return macroClaims(call)?.map((claim) => ({ ...claim, inert: inert ?? claim.inert }));
}

function macroClaims({ name, args }: CallShape): Claim[] | undefined {
  const [first, ...rest] = args;
  if (FAILS.test(name) || (name === "assert" && /^(0|false)\b(\s*&&|$)/.test(first?.text ?? "")))
    return [{ meaning: "fail" }];
  if (NEVER_FAILS.test(name)) return [{ meaning: "other", subject: first, inert: "swallowed" }];
  if (name === "fail_unless" || name === "fail_if") return [condition(first, name === "fail_if")];
  const prefix = PREFIX.exec(name)?.[0];
  if (prefix === undefined) return undefined;

  const words = name.slice(prefix.length).toUpperCase().split("_");
  const check = words.filter((word) => word && !QUALIFIER.test(word)).join("_");
  if (check === "THAT") return matcherClaims(first, rest[0]);
  const word = CHECKS(words.length === 1 && /^(MESSAGE|MSG|UNARY)?$/.test(words[0] ?? "") ? "TRUE" : check);
  // A project's own macro cannot be followed into its body, as a function can.
  if (!word) return [{ meaning: "other", matcher: name, subject: first, expected: rest }];

  const { meaning, negated } = word;
  if (meaning === "truthy") return [condition(first, negated)];
  if (meaning === "throws")
    return [{ meaning, subject: first, expected: errorsIn(name.endsWith("MESSAGE") ? rest.slice(0, -1) : rest) }];
  if (!takesExpected(meaning)) return [{ meaning, negated, subject: first }];
  if (meaning === "one-of") return [{ meaning, subject: first, expected: rest }];
  // Unity puts the tolerance first, then what is expected, then the subject.
  const isUnity = prefix.startsWith("TEST_");
  const [subject, expected, margin] = isUnity ? args.slice(0, meaning === "approx" ? 3 : 2).reverse() : args;
  const claim = comparison(meaning, negated, subject, expected);
  return [{ ...claim, ...toleranceOf(name, meaning, margin) }];
}

function toleranceOf(name: string, meaning: Meaning, margin: SyntaxNode | undefined): Partial<Claim> {
  if (/_(DOUBLE|FLOAT)_EQ$/.test(name)) return { tolerance: ROUNDING };
  const hasMargin = meaning === "approx" || (/^(assert_(float|double)|CU_ASSERT_DOUBLE)_equal/i.test(name) && margin);
  return hasMargin ? { meaning: "approx", tolerance: numberOf(margin) } : {};
}

/** Expecting `std::exception`, or a death with an empty message, accepts any failure. */
function errorsIn(args: readonly SyntaxNode[]): SyntaxNode[] {
  return args.filter(
    (arg) => !/^(const )?std::exception\b/.test(arg.text) && !/^(\.\*)?$/.test(String(shapeAs(arg, "literal")?.value)),
  );
}
