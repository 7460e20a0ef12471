import type { Claim } from "../../language";
import { numberOf } from "../../model/constants";
import { shapeAs, unwrap } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { nameSet, takesExpected, vocabulary } from "../../vocabulary";
import { elementOf, made, memberOf } from "./made-nodes";
import { withoutClassSuffix } from "./values";

const FILLER = nameSet("should is be does to has have a an of with as than or value");

/**
 * Matchers of AssertJ, Truth, assertk, Kotest, Kluent, Strikt and Hamcrest, without their filler words and without
 * `not`: `isNotEqualTo`, `shouldNotBeEqualTo` and `not(equalTo())` all come down to `equal`.
 */
const MATCHERS = vocabulary({
  equal: `equal equals equivalent same sameinstance theinstance exactly equalcomparing equalbycomparingto
    containexactly containsexactly containsexactlyelements containsexactlyelementsin containsexactlyentriesin
    containsexactlyentries containexactlyinanyorder containsexactlyinanyorder containsexactlyinanyorderelements
    containsinanyorder containsonly containonly containsame string message`,
  approx: "close",
  contains: `contain contains containall containsall containinorder containsstring containsatleast containsatleastelementsin
    containsatleastentriesin containsallin containssequence containssubsequence containsentry containkey containskey containskeys
    containspattern containsmatch containsignoringcase include substring start starts end ends match matches matchespattern
    item items key entry equalignoringcase equalignoringwhitespace`,
  "!contains": "containsnone containsnonein containnone",
  "one-of": "in one any between inrange containsany containsanyin containany",
  "!one-of": "none",
  "<": "less before",
  "<=": "lessequal atmost",
  ">": "greater after",
  ">=": "greaterequal atleast",
  type: "instance exactlyinstance type class",
  true: "true",
  false: "false",
  null: "null",
  length: "size length count iterablesize arraysize",
  empty: "empty emptystring emptyiterable emptyarray",
});

const SEVERAL_AS_ONE = /^contains?(exactly(inanyorder)?|inanyorder|only)$/;

/** One matcher, applied to a subject. */
export function matcherClaims(name: string, args: readonly SyntaxNode[], subject: SyntaxNode): Claim[] {
  const [first, second] = args;
  if (!first || !second) return [matcherClaim(name, args, subject)];
  if (/^(containsEntry|hasEntry)$/.test(name)) {
    const entry = elementOf(subject, first);
    return [{ subject: entry, ...equality(entry, second, false) }];
  }
  if (!/^(is|shouldBe|be)Between$/.test(name)) return [matcherClaim(name, args, subject)];
  return [
    { meaning: ">=", subject, expected: [first] },
    { meaning: "<=", subject, expected: [second] },
  ];
}

function matcherClaim(name: string, args: readonly SyntaxNode[], subject: SyntaxNode): Claim {
  const words = name.split(/(?=[A-Z])/).map((word) => word.toLowerCase());
  const flipped = words.includes("not");
  const telling = words.filter((word) => word !== "not" && !FILLER.has(word));
  const [first] = args;
  // `hasMessageContaining` is `contains`, said of the message.
  if (telling[0] === "message" && first) {
    const meaning = telling.length === 1 ? "equal" : "contains";
    return { meaning, negated: flipped, subject: memberOf(subject, "message", first), expected: [first] };
  }
  const key = telling.join("") || (/^(isA|shouldBeAn?)$/.test(name) ? "type" : "equal");
  const word = MATCHERS(!first && SEVERAL_AS_ONE.test(key) ? "empty" : key);
  if (!word || (takesExpected(word.meaning) && !first))
    return { meaning: "other", matcher: key, negated: flipped, subject, expected: [...args] };

  const claim = { ...word, negated: word.negated !== flipped, subject };
  if (!takesExpected(word.meaning) || !first) return claim;
  if (word.meaning === "type") return { ...claim, expected: [withoutClassSuffix(first)] };
  if (word.meaning === "approx") return { ...claim, expected: [first], tolerance: toleranceIn(args[1]) };
  if (word.meaning !== "equal") return { ...claim, expected: [...args] };
  if (/^contain/.test(key)) return { ...claim, ...sameElements(key, args, first) };
  return { ...claim, ...equality(subject, first, /^(same|the)/.test(key)), ...closeTo(args) };
}

/** What comparing with `expected` demands. Only of a variable is it known that `equals` accepts more than `==`. */
export function equality(
  subject: SyntaxNode,
  expected: SyntaxNode,
  byIdentity: boolean,
): Pick<Claim, "meaning" | "expected" | "exactness"> {
  const { shape } = unwrap(expected);
  if (shape?.is === "list" && shape.items.length === 0) return { meaning: "empty" };
  const isVariable = shape?.is === "name" && /^[a-z]/.test(shape.name) && expected.text !== subject.text;
  const exactness = byIdentity ? "strict" : "loose";
  return { meaning: "equal", expected: [expected], exactness: isVariable ? exactness : undefined };
}

function sameElements(key: string, args: readonly SyntaxNode[], first: SyntaxNode): Partial<Claim> {
  const isList = !SEVERAL_AS_ONE.test(key) || (args.length === 1 && shapeAs(first, "list"));
  const expected = isList ? first : made("made_list", first.parent ?? first, args);
  return {
    expected: [expected],
    exactness: /anyorder|same|only/.test(key) && (isList || args.length > 1) ? "loose" : "strict",
  };
}

/** AssertJ's `isEqualTo(1.0, offset(0.1))` and Kotest's `shouldBe(1.0 plusOrMinus 0.1)`. */
function closeTo([first, second]: readonly SyntaxNode[]): Partial<Claim> {
  const range = shapeAs(first, "call");
  if (range?.name === "plusOrMinus") return within(range.receiver, range.args[0]);
  return /^(offset|within|byLessThan)$/.test(shapeAs(second, "call")?.name ?? "") ? within(first, second) : {};
}

/** A tolerance of zero is equality. */
export function within(expected: SyntaxNode | undefined, tolerance: SyntaxNode | undefined): Partial<Claim> {
  const size = toleranceIn(tolerance);
  if (size === 0) return { meaning: "equal", expected: [expected] };
  return { meaning: "approx", expected: [expected], tolerance: size, exactness: undefined };
}

function toleranceIn(node: SyntaxNode | undefined): number | undefined {
  return numberOf(shapeAs(node, "call")?.args[0] ?? node);
}
