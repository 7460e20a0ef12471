import type { Claim } from "../../language";
import { constantOf } from "../../model/constants";
import { type CallShape, entryOf, shapeAs } from "../../shape";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { actionIn, simpleName, typeArgumentsOf } from "./calls";
import { amountOf, claimOf, meaningOf } from "./matchers";

const OWNER = /^(Assert|ClassicAssert|CollectionAssert|StringAssert|FileAssert|Should)$/;
/** Parameters that people name, in the order in which they are declared. */
const PARAMETERS = ["expected", "actual", "condition", "value", "collection", "testCode"];

/** `Assert.Equal(1, x)` in xUnit, and its kin in NUnit, MSTest and Shouldly. */
export function fromClassic(call: CallShape, node: SyntaxNode): Claim[] | undefined {
  const owner = simpleName(call.receiver);
  if (!OWNER.test(owner)) return undefined;
  const { name, named } = call;
  // These only group the assertions in their lambdas.
  if (/^(Multiple(Async)?|EnterMultipleScope)$/.test(name)) return [];
  const args = [...call.args, ...PARAMETERS.flatMap((key) => entryOf(named, key) ?? [])];
  const meaning = meaningOf(name);
  const fails = (meaning === "true" || meaning === "false") && args[0]?.text === String(meaning === "false");
  if (meaning === "fail" || fails) return [{ meaning: "fail" }];

  const at = subjectIndex(owner, name, args, node.file);
  const given = args.filter((_, index) => index !== at);
  const claim = claimOf({ name, node, subject: actionIn(args[at]), given, types: typeArgumentsOf(node) });
  // xUnit takes the name of the faulty parameter before the action.
  const parameter = meaning === "throws" && at > 0 && args[0]?.type !== "typeof_expression" ? args[0] : undefined;
  if (parameter) return [{ ...claim, expected: [...(claim.expected ?? []), parameter] }];
  return [meaning === "equal" ? withLeeway(claim, call, given[1]) : claim];
}

function subjectIndex(owner: string, name: string, args: readonly SyntaxNode[], file: SourceFile): number {
  const meaning = meaningOf(name);
  if (meaning === "throws") {
    const lambda = args.findIndex((arg) => shapeAs(arg, "function"));
    return lambda === -1 ? Number(args.length > 1 && /^(typeof|nameof|")/.test(args[0]?.text ?? "")) : lambda;
  }
  if (args.length < 2 || shapeAs(args[1], "function") || name === "Single") return 0;
  switch (meaning) {
    case "equal":
    case "approx":
    case "length":
      return 1;
    case "type":
      return Number(args[0]?.type === "typeof_expression");
    case "contains":
      return owner === "CollectionAssert" || (owner === "StringAssert" && file.memo(usesMSTest)) ? 0 : 1;
    default:
      // MSTest's `IsGreaterThan` takes the bound first, and NUnit's `Greater` the subject.
      return Number(/^Is(Greater|Less)Than/.test(name)) + 2 * Number(name === "IsInRange");
  }
}

function usesMSTest({ text }: SourceFile): boolean {
  return /\bTestMethod\b|\bTestTools\.UnitTesting\b/.test(text);
}

function withLeeway(claim: Claim, { name, named = [] }: CallShape, third: SyntaxNode | undefined): Claim {
  const margin = named.find(({ key }) => /^(precision|tolerance|delta)$/.test(key))?.value ?? third;
  const amount = amountOf(margin);
  const ignoresSome = [third, ...named.filter(({ key }) => key.startsWith("ignore")).map(({ value }) => value)].some(
    (flag) => constantOf(flag) === true || /IgnoreCase$/.test(flag?.text ?? ""),
  );
  if (amount === undefined && !ignoresSome) return claim;
  // To xUnit, a whole number is a count of decimal places.
  const isDigits = name.endsWith("Equal") && !name.startsWith("Are") && margin?.type === "integer_literal";
  const tolerance = isDigits && amount !== undefined ? 10 ** -amount / 2 : amount;
  return { ...claim, meaning: "approx", tolerance, exactness: undefined };
}
