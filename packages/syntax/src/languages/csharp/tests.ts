import type { Site, SkipMark } from "../../language";
import { canonical } from "../../model/canonical";
import { entryOf, type FunctionShape } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { type Attribute, attributesOf, buildConditionOf, skipBy } from "./attributes";
import { simpleName, typeIn } from "./calls";
import { isCase, rowsOfTest } from "./rows";
import { hasModifier } from "./shapes";

const XUNIT = /(Fact|Theory)$/;
const MSTEST = /TestMethod$/;
const NUNIT = /^Test(Case|CaseSource)?$/;
const HOOK = /^((OneTime)?(SetUp|TearDown)|(Test|Class|Assembly)(Initialize|Cleanup)|Before|After)$/;

export function siteOf(node: SyntaxNode, parent: Site | undefined): Site | undefined {
  const { shape } = node;
  if (shape?.is === "type") return suite(node, shape.name);
  if (shape?.is !== "function" || !shape.name || node.type === "local_function_statement") return undefined;
  const attributes = attributesOf(node);
  if (attributes.some(marksTest)) return test(node, shape, attributes);
  const setsUp = parent?.body === node.parent && (shape.name === parent?.name || shape.name === "InitializeAsync");
  const isHook = setsUp || attributes.some(({ name }) => HOOK.test(name));
  return isHook ? { kind: "hook", name: shape.name, body: shape.body } : undefined;
}

/** FsCheck's `Property` has no positional argument, and NUnit's, which marks nothing, has two. */
function marksTest({ name, args }: Attribute): boolean {
  return XUNIT.test(name) || MSTEST.test(name) || NUNIT.test(name) || (name === "Property" && args.length === 0);
}

/** NUnit has a `Theory` too, and a helper may serve any framework. */
export function mayBeNUnit(method: SyntaxNode): boolean {
  const isOther = attributesOf(method).some(({ name }) => XUNIT.test(name) || MSTEST.test(name));
  return !isOther || method.file.imports.includes("NUnit.Framework");
}

function suite(node: SyntaxNode, name: string): Site | undefined {
  const body = node.child("body");
  const attributes = attributesOf(node);
  if (!body || !(attributes.some((one) => /^Test(Class|Fixture)$/.test(one.name)) || declaresTests(body)))
    return undefined;
  const fixtures = attributes.filter((one) => one.name === "TestFixture");
  const others = attributes.filter((one) => !fixtures.includes(one));
  return { kind: "suite", name, body, skips: [...others.flatMap((one) => skipBy(one) ?? []), ...caseSkips(fixtures)] };
}

function declaresTests(body: SyntaxNode): boolean {
  let found = false;
  body.each((node) => {
    found ||= node.type === "method_declaration" && attributesOf(node).some(marksTest);
    return !found && node.shape?.is !== "function";
  });
  return found;
}

function test(node: SyntaxNode, { name = "", body }: FunctionShape, attributes: Attribute[]): Site {
  const marks = attributes.filter(marksTest);
  const skips = [
    ...attributes.flatMap((one) => (isCase(one) ? [] : (skipBy(one) ?? []))),
    ...caseSkips(attributes.filter(isCase)),
    ...buildSkips(marks),
  ];
  const uncollected = whyUncollected(node, marks);
  return { kind: "test", name, body, skips, rows: rowsOfTest(node), claims: declaredClaims(attributes), uncollected };
}

/** A skipped case stops the test only when every other is skipped too. */
function caseSkips(cases: readonly Attribute[]): SkipMark[] {
  const skips = cases.map(skipBy);
  if (skips.every((skip) => skip !== undefined)) return skips;
  return cases.flatMap(({ args }, at) => {
    const skip = skips[at];
    return skip ? [{ ...skip, when: `case ${args.map((arg) => canonical(arg)).join(" ")}`, unless: false }] : [];
  });
}

/** The one attribute that makes it a test is under an `#if`. */
function buildSkips([mark, ...others]: readonly Attribute[]): SkipMark[] {
  const when = mark && others.length === 0 ? buildConditionOf(mark) : undefined;
  if (!mark || when === undefined) return [];
  return [{ node: mark.node, effect: "skip", ...(when !== "false" && { when, unless: true }) }];
}

function declaredClaims(attributes: readonly Attribute[]): NonNullable<Site["claims"]> {
  const expectsError = attributes.find(({ name }) => name === "ExpectedException");
  const expectsResult = attributes.find(({ named }) => entryOf(named, "ExpectedResult"));
  if (expectsError) return [{ meaning: "throws", expected: [typeIn(expectsError.args[0])], node: expectsError.node }];
  return expectsResult ? [{ meaning: "other", matcher: "ExpectedResult", node: expectsResult.node }] : [];
}

/** xUnit runs a private method, and NUnit fails on one. Only MSTest passes over it. */
function whyUncollected(method: SyntaxNode, marks: readonly Attribute[]): string | undefined {
  const owner = method.closest(({ shape }) => shape?.is === "type");
  const isMSTest = marks.some(({ name }) => MSTEST.test(name));
  const findsInternals = method.file.text.includes("DiscoverInternals");
  if (isMSTest && !hasModifier(method, "public") && !findsInternals) return "it is not public";
  if (!owner || mayBeDeclaredElsewhere(owner)) return undefined;
  if (isMSTest && !attributesOf(owner).some(({ name }) => name.endsWith("TestClass"))) {
    return "its class has no `[TestClass]`";
  }
  const needsPublic = isMSTest ? !findsInternals : !mayBeNUnit(method);
  return needsPublic && !hasModifier(owner, "public") ? "its class is not public" : undefined;
}

/** Another part of the class, or a subclass, may be what the runner finds. */
function mayBeDeclaredElsewhere(type: SyntaxNode): boolean {
  const isBase =
    hasModifier(type, "abstract") || /Base/.test(simpleName(type)) || type.childOfType("type_parameter_list");
  return Boolean(isBase) || hasModifier(type, "partial") || type.type === "interface_declaration";
}
