import type { Claim } from "../../language";
import { constantOf, numberOf } from "../../model/constants";
import { shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { takesExpected, vocabulary } from "../../vocabulary";
import { implied } from "../swift-csharp/nodes";
import { typeIn } from "./calls";

/** Every library's names, once `stemOf` has been over them. A comparison that ignores order counts as approximate. */
const STEMS = vocabulary({
  equal: "Equal EqualTo StrictEqual SequenceEqual Same SameAs",
  approx: "Approximately CloseTo Equivalent EquivalentTo EqualIgnoringCase",
  contains: `Contain ContainKey ContainValue ContainAll ContainInOrder ContainEquivalentOf ContainSubstring ContainMatch
    ContainKeyAndValue ContainWithoutWhitespace Match MatchRegex StartWith EndWith Superset SupersetOf Member Item Key`,
  "one-of": "OneOf AnyOf InRange",
  "<": "Less LessThan Before",
  "<=": "LessOrEqual LessThanOrEqualTo LessOrEqualTo AtMost OnOrBefore",
  ">": "Greater GreaterThan After",
  ">=": "GreaterOrEqual GreaterThanOrEqualTo GreaterOrEqualTo AtLeast OnOrAfter",
  type: "Type TypeOf OfType InstanceOf InstanceOfType AssignableFrom AssignableTo",
  true: "True",
  false: "False",
  null: "Null",
  length: "Count Length Single SingleItem ContainSingle",
  empty: "Empty NullOrEmpty NullOrWhiteSpace",
  throws: "Throw ThrowAny ThrowExactly ThrowException Catch",
  fail: "Fail",
});

const SECONDS: Readonly<Record<string, number>> = { Milliseconds: 0.001, Seconds: 1, Minutes: 60, Hours: 3600 };

/** `IsNotNull`, `NotBeNull` and `NotNull` all say "not `Null`". */
function stemOf(name: string): { stem: string; negated: boolean } {
  const plain = name.replace(/^(?:Is|Are|Does)(?=[A-Z])|Async$/g, "");
  const positive = plain.replace(/^Not(?=[A-Z])/, "");
  const stem = positive
    .replace(/^(?:Be|Have|Has)(?=[A-Z])/, "")
    .replace(/^(Contain|Start|End|Throw|Equal)s/, "$1")
    .replace(/^Matches/, "Match");
  return { stem: stem === "Be" ? "Equal" : stem, negated: positive !== plain };
}

export function meaningOf(name: string): Claim["meaning"] | undefined {
  return STEMS(stemOf(name).stem)?.meaning;
}

export interface Check {
  /** As its library spells it. */
  name: string;
  node: SyntaxNode;
  subject: SyntaxNode | undefined;
  /** The arguments other than the subject, which may end with a failure message. */
  given: readonly SyntaxNode[];
  types: readonly SyntaxNode[];
}

export function claimOf({ name, node, subject, given, types }: Check): Claim {
  const { stem, negated } = stemOf(name);
  const [first, second] = given;
  const meaning = STEMS(stem)?.meaning;
  const claim = { negated, subject };
  if (!meaning) {
    const expected = given.filter((arg) => !holdsStatements(arg));
    return { ...claim, meaning: "other", matcher: stem, expected: [...types, ...expected] };
  }
  if (meaning === "throws" || meaning === "type") {
    const expected =
      types.length > 0 ? types.slice(0, 1) : [first?.type === "typeof_expression" ? typeIn(first) : undefined];
    return {
      ...claim,
      meaning,
      expected: meaning === "throws" && negated ? [] : expected,
      exactness: exactnessOf(name),
    };
  }
  if (stem.includes("Single")) {
    const filter = shapeAs(first, "function") ? first : undefined;
    return filter
      ? { ...claim, meaning: "contains", expected: [filter] }
      : { ...claim, meaning, expected: [implied("one", node)] };
  }
  if (meaning === "one-of") return { ...claim, meaning, expected: [...given] };
  if (meaning === "approx") return { ...claim, meaning, expected: [first], tolerance: amountOf(second) };
  const isObject = meaning === "equal" && constantOf(first) === undefined;
  const exactness = isObject ? (stem.startsWith("Same") ? "strict" : "loose") : undefined;
  return { ...claim, meaning, expected: takesExpected(meaning) ? [first] : [], exactness };
}

/** Only where the name itself says whether a subclass passes. */
function exactnessOf(name: string): Claim["exactness"] {
  if (/^(ThrowsAny|Catch)|Assignable/.test(name)) return "loose";
  return /^Throws(Async)?$|^IsType$|OfType$|Exactly/.test(name) ? "strict" : undefined;
}

function holdsStatements(argument: SyntaxNode): boolean {
  const body = shapeAs(argument, "function")?.body;
  return body !== undefined && (body.type === "block" || /\bAssert\.|\.Should/.test(body.text));
}

/** A number, or a time span in seconds. */
export function amountOf(node: SyntaxNode | undefined): number | undefined {
  const call = shapeAs(node, "call");
  if (!call) return numberOf(node);
  const [unit, count] = [SECONDS[call.name.replace(/^From/, "")], numberOf(call.args[0] ?? call.receiver)];
  return typeof unit === "number" && count !== undefined ? unit * count : undefined;
}
