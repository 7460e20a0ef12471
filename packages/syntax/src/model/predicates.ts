import type { Claim } from "../language";
import { type CallShape, type Shape, shapeAs, unwrap } from "../shape";
import type { SyntaxNode } from "../tree";
import { type Meaning, vocabulary } from "../vocabulary";
import { resolveConstant } from "./bindings";
import { canonical } from "./canonical";
import { constantOf, numberOf } from "./constants";

type Binary = Extract<Shape, { is: "binary" }>;

/** Standard libraries agree on these, but for case, underscores and a question mark. */
const PREDICATES = vocabulary({
  equal: `equal equals eq eql deepequal isequal isequalto isequaltostring isdeepstrictequal sequenceequal
    contentequals elementsequal`,
  contains: `contains containskey containsvalue containsall containsstring include includes has haskey key member
    startswith startwith endswith endwith hasprefix hassuffix match matches ismatch matchstring search fullmatch
    test strcontains strstartswith strendswith issuperset`,
  type: "isinstance isa kindof instanceof isarray iskindofclass",
  empty: "isempty empty",
  "!empty": "isnotempty",
  null: "nil isnil isnull isnone",
  "!null": "issome",
  "no-error": "isok",
  "!no-error": "iserr",
  approx: "isclose allclose",
});

const LIBRARY =
  /^(strings|bytes|slices|maps|reflect|cmp|re|math|np|numpy|util|_|Array|Arrays|Objects?|Pattern|Regex|[Ss]tring)$/;
const FREE_FUNCTION = /^(isinstance|isDeepStrictEqual|str_\w+|empty|is_null|is_a|is_array)$/;

const OPERATORS: Readonly<Record<string, Meaning>> = {
  "==": "equal",
  "!=": "equal",
  "<": "<",
  "<=": "<=",
  ">": ">",
  ">=": ">=",
  instanceof: "type",
  matches: "contains",
};

/** What it takes for a condition to hold: `assert(a == b)` says the same as `assertEqual(a, b)`. */
export function claimsOfCondition(condition: SyntaxNode, negated: boolean): Claim[] | undefined {
  const { shape } = unwrap(condition);
  if (shape?.is === "not") return claimsOrTruth(shape.operand, !negated);
  if (shape?.is === "binary") return claimsOfBinary(shape, negated);
  if (shape?.is === "member")
    return claimOfPredicate({ is: "call", name: shape.name, receiver: shape.object, args: [] }, negated);
  return shape?.is === "call" ? claimOfPredicate(shape, negated) : undefined;
}

function claimsOrTruth(subject: SyntaxNode, negated: boolean): Claim[] {
  return claimsOfCondition(subject, negated) ?? [{ meaning: "truthy", negated, subject }];
}

function claimsOfBinary(shape: Binary, negated: boolean): Claim[] | undefined {
  const { operator, left, right } = shape;
  if (operator === "&&" || operator === "||") {
    const parts = [...claimsOrTruth(left, negated), ...claimsOrTruth(right, negated)];
    if ((operator === "&&") !== negated) return parts;
    return [{ meaning: "one-of", subject: parts[0]?.subject, expected: parts.flatMap((part) => part.expected ?? []) }];
  }
  if (operator === "in" || operator === "!in") return [membership(right, left, negated !== (operator === "!in"))];

  const meaning = OPERATORS[operator];
  if (!meaning) return undefined;
  const claim = { meaning, negated: negated !== (operator === "!="), subject: left, expected: [right] };
  return [searchResult(claim) ?? distance(claim) ?? claim];
}

export function membership(container: SyntaxNode, item: SyntaxNode, negated: boolean): Claim {
  const options = shapeAs(resolveConstant(container), "list")?.items ?? [];
  const listed = options.length > 0 && constantOf(item) === undefined;
  return listed
    ? { meaning: "one-of", negated, subject: item, expected: [container] }
    : { meaning: "contains", negated, subject: container, expected: [item] };
}

/** `text.indexOf(part) >= 0` is a way to say "contains". */
function searchResult({ meaning, negated, subject, expected }: Claim): Claim | undefined {
  const call = shapeAs(subject, "call");
  if (!call || !/^(indexOf|find)$/i.test(call.name)) return undefined;
  const test = `${meaning} ${numberOf(expected?.[0])}`;
  const absent = test === "equal -1" || test === "< 0";
  if (!absent && test !== "> -1" && test !== ">= 0") return undefined;
  return { meaning: "contains", negated: absent !== Boolean(negated), subject: call.receiver, expected: call.args };
}

/** `abs(a - b) < 0.01` is a way to say "close to". */
export function distance({ meaning, negated, subject, expected }: Claim): Claim | undefined {
  const call = shapeAs(subject, "call");
  if (!call || !/^f?abs$/i.test(call.name) || meaning[0] !== (negated ? ">" : "<")) return undefined;
  const difference = shapeAs(call.args[0] ?? call.receiver, "binary");
  if (difference?.operator !== "-") return undefined;
  return {
    meaning: "approx",
    subject: difference.left,
    expected: [difference.right],
    tolerance: numberOf(expected?.[0]),
  };
}

function claimOfPredicate(call: CallShape, negatedOutside: boolean): Claim[] | undefined {
  const word = PREDICATES(call.name.toLowerCase().replace(/[_?]/g, ""));
  if (!word) return undefined;
  const negated = word.negated !== negatedOutside;
  // `strings.Contains(a, b)` and `isinstance(a, B)` name their subject first; `a.contains(b)` is called on it.
  const isStatic = !call.receiver || LIBRARY.test(canonical(call.receiver));
  // Any other free function, or a method with more arguments, is likely the code under test.
  if (call.receiver ? !isStatic && call.args.length > 1 : !FREE_FUNCTION.test(call.name)) return undefined;
  const [subject, ...expected] = isStatic ? call.args : [call.receiver, ...call.args];
  const [item] = expected;
  if (!subject) return undefined;
  if (word.meaning !== "contains" || !item) return [{ meaning: word.meaning, negated, subject, expected }];
  const receiverIsPattern =
    !isStatic &&
    (/^(test|is_?match|MatchString)$/i.test(call.name) || resolveConstant(subject).shape?.is === "pattern");
  return [receiverIsPattern ? membership(item, subject, negated) : membership(subject, item, negated)];
}
