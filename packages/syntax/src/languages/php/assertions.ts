import type { Claim } from "../../language";
import { numberOf } from "../../model/constants";
import { chainOf, entryOf, type Link, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { takesExpected, vocabulary } from "../../vocabulary";

/** What follows `assert` in PHPUnit's functions, and the names of its constraints, without any "not". */
const PHPUNIT = vocabulary({
  equal: `Same Equals EqualsCanonicalizing EqualsIgnoringCase ObjectEquals JsonStringEqualsJsonString FileEquals
    XmlStringEqualsXmlString StringEqualsFile JsonStringEqualsJsonFile StringEqualsStringIgnoringLineEndings
    IdenticalTo EqualTo`,
  snapshot: "MatchesSnapshot MatchesJsonSnapshot MatchesTextSnapshot",
  approx: "EqualsWithDelta",
  contains: `Contains ContainsEquals StringContainsString StringContainsStringIgnoringCase StringStartsWith
    StringEndsWith MatchesRegularExpression MatchRegularExpression RegExp StringMatchesFormat ArrayHasKey ArraySubset
    ObjectHasProperty ObjectHasAttribute StringContains`,
  "<": "LessThan",
  "<=": "LessThanOrEqual",
  ">": "GreaterThan",
  ">=": "GreaterThanOrEqual",
  type: `InstanceOf InternalType ContainsOnly ContainsOnlyInstancesOf IsInstanceOf IsType IsArray IsBool IsCallable
    IsFloat IsInt IsIterable IsList IsNumeric IsObject IsResource IsScalar IsString`,
  true: "True IsTrue",
  false: "False IsFalse",
  null: "Null IsNull",
  length: "Count CountOf",
  empty: "Empty IsEmpty",
});

/** Laravel's, called on a response. */
const FLUENT = vocabulary({
  equal: "assertStatus assertExactJson assertContent assertJsonPath",
  contains: "assertJson assertJsonFragment assertSee assertSeeText",
  "!contains": "assertJsonMissing assertDontSee assertDontSeeText",
});

const TEST_CASE = /^(this|self|static|parent|I|\w*Assert|TestCase|PHPUnit)$/;
const TAKES_NO_TYPE = /^Is(?!InstanceOf|Type)/;
const IMPLIED_BY_FUNCTION =
  /^(?:(?<type>is_(?:string|int|float|bool|object|callable|numeric|resource))|in_array|array_key_exists|preg_match)$/;

export function assertionClaims(node: SyntaxNode): Claim[] | undefined {
  const links = chainOf(node);
  const [first, last] = [links[0], links.at(-1)];
  if (!first || !last?.args) return undefined;
  const isOnTest = links.length === 1 || (links.length === 2 && TEST_CASE.test(first.name || first.node.text));
  if (!isOnTest) return fluent(links);
  const claim = expectation(last, links.length === 1) ?? assertion(last);
  return claim && [claim];
}

function expectation({ name, args = [] }: Link, isFunction: boolean): Claim | undefined {
  if (name === "assert" && isFunction) return { meaning: "truthy", subject: args[0] };
  if (name === "fail" && !isFunction) return { meaning: "fail" };
  if (/^(expectException|setExpectedException)(Message(Matches|RegExp|Is\w*)?|Code|Object|RegExp)?$/.test(name)) {
    return { meaning: "throws", expected: args };
  }
  if (name === "expectOutputString") return { meaning: "equal", expected: args };
  if (name === "expectOutputRegex") return { meaning: "contains", expected: args };
  // These only keep PHPUnit from calling a test without assertions risky.
  const isFiller = name === "expectNotToPerformAssertions" || name === "addToAssertionCount";
  return isFiller ? { meaning: "other", matcher: name, inert: "tautology" } : undefined;
}

function assertion({ name, args = [], named }: Link): Claim | undefined {
  if (!name.startsWith("assert")) return undefined;
  if (name === "assertThat") return constraint(args[0], args[1], false);
  const spelt = name.slice("assert".length);
  const positive = spelt.replace(/(Does)?Not(?=[A-Z])/, "");
  const meaning = PHPUNIT(positive)?.meaning;
  if (!meaning) return undefined;
  const negated = positive !== spelt;
  // What is expected comes first.
  const isBinary = takesExpected(meaning) && meaning !== "snapshot" && !TAKES_NO_TYPE.test(positive);
  const subject =
    args[isBinary ? 1 : 0] ?? named?.find(({ key }) => !/^(expected\w*|needle|message)$/.test(key))?.value;
  const expected = isBinary ? [args[0] ?? named?.find(({ key }) => /^(expected|needle)/.test(key))?.value] : [];

  if (meaning === "true" || meaning === "false") {
    // Every value but one passes `assertNotFalse`.
    if (negated) return { meaning: "truthy", negated: meaning === "true", subject, exactness: "loose" };
    return predicate(subject, meaning === "false") ?? { meaning, subject };
  }
  const delta =
    meaning === "approx" ? (args[2] ?? entryOf(named, "delta")) : positive === "Equals" ? args[3] : undefined;
  if (delta && numberOf(delta) !== 0)
    return { meaning: "approx", negated, subject, expected, tolerance: numberOf(delta) };
  return { meaning, negated, subject, expected, exactness: negated ? undefined : exactnessOf(positive) };
}

function exactnessOf(name: string): Claim["exactness"] {
  return name === "Same" ? "strict" : name.startsWith("Equals") ? "loose" : undefined;
}

/** `assertTrue(is_string($a))` says the same as `assertIsString($a)`. */
function predicate(condition: SyntaxNode | undefined, negated: boolean): Claim | undefined {
  const call = shapeAs(condition, "call");
  const match = call && !call.receiver ? IMPLIED_BY_FUNCTION.exec(call.name) : null;
  if (!call || !match) return undefined;
  const [first, second] = call.args;
  return match.groups?.type
    ? { meaning: "type", negated, subject: first }
    : { meaning: "contains", negated, subject: second, expected: [first] };
}

function constraint(subject: SyntaxNode | undefined, node: SyntaxNode | undefined, negated: boolean): Claim {
  const { name = "", args = [] } = shapeAs(node, "call") ?? {};
  if (name === "logicalNot") return constraint(subject, args[0], !negated);
  if (name === "anything") return { meaning: "other", subject, inert: "tautology" };
  const meaning = PHPUNIT(name.replace(/^./, (initial) => initial.toUpperCase()))?.meaning;
  return { meaning: meaning ?? "other", negated, subject, expected: meaning ? args : [node] };
}

function fluent(links: readonly Link[]): Claim[] | undefined {
  const start = links.findIndex(({ name, args }) => args && name.startsWith("assert"));
  const subject = links[start - 1]?.node;
  // A lone call of an unknown method may be a helper, which is followed like any other.
  if (!subject || (start === links.length - 1 && !FLUENT(links[start]?.name ?? ""))) return undefined;
  return links
    .slice(start)
    .filter(({ name }) => name.startsWith("assert"))
    .map(({ name, args }) => ({ ...(FLUENT(name) ?? { meaning: "other", matcher: name }), subject, expected: args }));
}
