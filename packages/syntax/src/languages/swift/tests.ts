import type { Site, SkipMark } from "../../language";
import { resolveConstant } from "../../model/bindings";
import { canonical } from "../../model/canonical";
import { type CallShape, entryOf, type FunctionShape, shapeAs, stringOf } from "../../shape";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { argumentRows, attributesNamed, hasModifier, resultOf, skipsOn } from "./attributes";

const XCTEST_HOOK = /^((setUp|tearDown)(WithError)?|invokeTest)$/;
const QUICK_TEST = /^[xf]?(it|itBehavesLike)$/;
const QUICK_SUITE = /^([xf]?(describe|context)|sharedExamples|pending)$/;
const QUICK_HOOK = /^((before|after|around|justBefore)Each|(before|after)Suite)$/;

export function siteOf(node: SyntaxNode, parent: Site | undefined): Site | undefined {
  const { shape } = node;
  if (shape?.is === "call") return quickSite(node, shape, parent);
  if (shape?.is === "type") return suite(node, shape.name);
  return shape?.is === "function" && shape.name ? method(node, shape, shape.name, parent) : undefined;
}

function suite(node: SyntaxNode, name: string): Site | undefined {
  const body = node.child("body");
  const extendsXCTest = [name, ...supertypesOf(node)].some((type) => /^XCTest(Case)?$/.test(type));
  if (!body || !(extendsXCTest || declaresTests(body))) return undefined;
  // The tests of an extension belong to its type's suite.
  const extended = node.childOfType("extension") && node.file.memo(typesOf).get(name);
  return { kind: "suite", name, body, skips: [...skipsOn(node), ...(extended ? skipsOn(extended) : [])] };
}

function declaresTests(body: SyntaxNode): boolean {
  let found = false;
  body.each((node) => {
    if (node.shape?.is !== "function") return !found;
    found ||= attributesNamed("Test", node).length > 0 || isXCTestMethod(node.shape);
    return false;
  });
  return found;
}

function isXCTestMethod({ name, parameters }: FunctionShape): boolean {
  return name?.startsWith("test") === true && parameters.length === 0;
}

function method(node: SyntaxNode, shape: FunctionShape, name: string, parent: Site | undefined): Site | undefined {
  const { body } = shape;
  const [test] = attributesNamed("Test", node);
  if (test) return { kind: "test", name, body, skips: skipsOn(node), rows: argumentRows(test) };

  const owner = node.closest((outer) => outer.shape?.is === "type" || outer.shape?.is === "function");
  if (owner?.shape?.is !== "type" || !body) return undefined;
  if (name === "spec" && hasModifier(node, /^override$/)) return { kind: "suite", name: owner.shape.name, body };
  if (parent?.body !== owner.child("body")) return undefined;
  if (XCTEST_HOOK.test(name) || (name === "init" && shape.parameters.length === 0)) return { kind: "hook", name, body };
  if (!isXCTestMethod(shape) || node.childOfType("->")) return undefined;
  return { kind: "test", name, body, skips: skipsOn(node), uncollected: whyUncollected(node, owner) };
}

function whyUncollected(test: SyntaxNode, owner: SyntaxNode): string | undefined {
  const isExtension = owner.childOfType("extension") !== undefined;
  const isPrivate = [test, isExtension ? owner : undefined].some((one) => hasModifier(one, /^(file)?private$/));
  if (isPrivate && attributesNamed("objc", test).length === 0) return "it is private";
  if (hasModifier(test, /^(static|class)$/)) return "it is static";
  const declaration = isExtension ? test.file.memo(typesOf).get(owner.child("name")?.text ?? "") : owner;
  const mayBeCase = declaration?.childOfType("class") && supertypesOf(declaration).some((type) => type !== "NSObject");
  return !declaration || mayBeCase ? undefined : "it has no `@Test`, and its type is no XCTestCase";
}

function supertypesOf(type: SyntaxNode): string[] {
  return type.children.filter((child) => child.type === "inheritance_specifier").map(({ text }) => text);
}

function typesOf(file: SourceFile): Map<string, SyntaxNode> {
  const types = file.root.all((node) => node.type === "class_declaration" && !node.childOfType("extension"));
  return new Map(types.map((type) => [type.child("name")?.text ?? "", type]));
}

function quickSite(node: SyntaxNode, { name, receiver, args }: CallShape, parent: Site | undefined): Site | undefined {
  if (receiver || parent?.kind === "test") return undefined;
  const closure = args.findLast((arg) => shapeAs(arg, "function"));
  const body = shapeAs(closure, "function")?.body;
  if (QUICK_HOOK.test(name)) return closure && { kind: "hook", name, body };

  const [title] = args;
  const isShared = name.endsWith("itBehavesLike");
  if (!QUICK_TEST.test(name) && !QUICK_SUITE.test(name)) return undefined;
  if (!title || title === closure || !(closure || isShared)) return undefined;
  // `pending` stands in for an example or for a group of them.
  const isGroup = name === "pending" ? /\bit\s*\(/.test(body?.text ?? "") : QUICK_SUITE.test(name);
  return {
    kind: isGroup ? "suite" : "test",
    name: stringOf(resolveConstant(title)) ?? canonical(title),
    body: body ?? (isShared ? title : undefined),
    skips: name.startsWith("x") || name === "pending" ? [{ node, effect: "skip" }] : [],
    focus: name.startsWith("f") ? node : undefined,
  };
}

export function skipOf(node: SyntaxNode): SkipMark | undefined {
  if (node.type === "simple_identifier") return knownIssue(node);
  if (node.shape?.is === "exit" && node.shape.how === "throw") {
    return shapeAs(node.children[1], "call")?.name === "XCTSkip" ? { node, effect: "skip" } : undefined;
  }
  if (node.shape?.is !== "call") return undefined;
  const { name, receiver, args } = node.shape;
  if (name === "cancel" && receiver?.text === "Test") return { node, effect: "skip" };
  if (name !== "XCTSkipIf" && name !== "XCTSkipUnless") return undefined;
  return { node, effect: "skip", when: args[0], unless: name === "XCTSkipUnless" };
}

/** Found at the function's name and not at the call, so that the assertions in its closure are still read. */
function knownIssue(callee: SyntaxNode): SkipMark | undefined {
  const node = callee.parent;
  if (node?.shape?.is !== "call" || !/^(XCTExpectFailure|withKnownIssue)$/.test(callee.text)) return undefined;
  const { named } = node.shape;
  const when = entryOf(named, "enabled") ?? resultOf(entryOf(named, "when"));
  return { node, effect: "expected-failure", when };
}
