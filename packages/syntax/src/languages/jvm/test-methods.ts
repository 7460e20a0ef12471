import type { Claim, Site } from "../../language";
import { mentionsOf } from "../../model/bindings";
import { type FunctionShape, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { annotationsOf, argumentOf, hasModifier, valuesOf } from "./annotations";
import { casesOfClass, casesOfMethod } from "./cases";
import { importsAny } from "./libraries";
import { annotatedSkips } from "./skips";
import { lastStep, withoutClassSuffix } from "./values";

/** A project's own composed annotations end in `Test` as well. */
const DECLARES_TEST = /Test$|^(TestFactory|TestTemplate|Theory|Property|Example)$/;
const ONLY_LABELS = /^(Small|Medium|Large|Flaky|UiThread|Disabled|PrepareFor|PrepareOnlyThisFor|Keep|VisibleFor)Test$/;
const HOOK = /^(Before|After)(Each|All|Class|Method|Test|Suite|Groups)?$/;
const FINDS_BY_ANNOTATION = /^(org\.junit\.jupiter|org\.testng|kotlin\.test)/;

/** A test or hook of JUnit, TestNG or kotlin.test, or the class around it. */
export function annotatedSite(node: SyntaxNode): Site | undefined {
  const { shape } = node;
  if (shape?.is === "function") return shape.name ? methodSite(node, shape, shape.name) : undefined;
  const body = shape?.is === "type" ? bodyOfClass(node) : undefined;
  if (shape?.is !== "type" || !body || !holdsTests(body)) return undefined;
  const skips = annotatedSkips(node);
  return { kind: "suite", name: shape.name, body, skips, rows: casesOfClass(body), uncollected: whyNotNested(node) };
}

function bodyOfClass(node: SyntaxNode): SyntaxNode | undefined {
  // A companion holds the hooks of the class around it.
  return node.type === "companion_object" ? undefined : node.childOfType("class_body", "interface_body");
}

function holdsTests(body: SyntaxNode): boolean {
  return body.children.some((member) => {
    const inner = member.shape?.is === "type" && member.childOfType("class_body");
    return inner ? holdsTests(inner) : member.shape?.is === "function" && kindOf(member, member.shape) !== undefined;
  });
}

function methodSite(node: SyntaxNode, method: FunctionShape, name: string): Site | undefined {
  const kind = kindOf(node, method);
  if (!kind) return undefined;
  const { body } = method;
  if (kind === "hook") return { kind, name, body };
  const claims = expectedException(node, body);
  return {
    kind,
    name,
    body,
    skips: annotatedSkips(node),
    rows: casesOfMethod(node),
    claims,
    uncollected: whyNot(node),
  };
}

function kindOf(node: SyntaxNode, { name = "", parameters, body }: FunctionShape): "test" | "hook" | undefined {
  if (!body) return undefined;
  const annotations = annotationsOf(node).map((annotation) => annotation.name);
  if (annotations.some((one) => HOOK.test(one))) return "hook";
  const declaring = annotations.find((one) => DECLARES_TEST.test(one) && !ONLY_LABELS.test(one));
  if (declaring)
    return /^(Property|Example)$/.test(declaring) && !importsAny(node.file, /jqwik|quickcheck/) ? undefined : "test";

  const owner = node.parent?.parent;
  if (owner?.type !== "class_declaration") return undefined;
  if (/^(test|setUp$|tearDown$)/.test(name) && parameters.length === 0 && isJUnit3(owner))
    return name.startsWith("test") ? (isOpenToRunner(node) ? "test" : undefined) : "hook";
  // In TestNG, `@Test` on a class stands for one on each public method.
  const isCovered = annotationsOf(owner).some((one) => one.name === "Test");
  const isSupport = annotations.some((one) => /^(DataProvider|Factory|Override)$/.test(one));
  return isCovered && !isSupport && isOpenToRunner(node) ? "test" : undefined;
}

function isJUnit3(owner: SyntaxNode): boolean {
  const parent = owner.childOfType("superclass", "delegation_specifiers")?.text;
  if (!parent || annotationsOf(owner).some(({ name }) => name === "RunWith")) return false;
  if (/(^|[\s.])TestCase\b/.test(parent)) return true;
  // A base class of the project's own may lead to `TestCase`, unless the file is written for a later runner.
  const isLater = importsAny(owner.file, FINDS_BY_ANNOTATION) || importsAny(owner.file, /^org\.junit$/);
  return /Test/.test(parent + (owner.child("name")?.text ?? "")) && !isLater;
}

function isOpenToRunner(method: SyntaxNode): boolean {
  if (method.type === "method_declaration") return hasModifier(method, "public") && !whyNot(method);
  return !hasModifier(method, "private") && !hasModifier(method, "protected");
}

function whyNot(method: SyntaxNode): string | undefined {
  if (hasModifier(method, "private")) return "it is private";
  const annotations = annotationsOf(method);
  // TestNG calls static methods, and other annotations have rules of their own.
  const plain = annotations.find(({ name }) => /^(Parameterized|Repeated)?Test$/.test(name));
  if (annotations.length > 0 && !plain) return undefined;
  if (hasModifier(method, "static") && !importsAny(method.file, /^org\.testng/)) return "it is static";
  const returns = method.child("type")?.text ?? "void";
  return returns === "void" ? undefined : "it returns a value";
}

function whyNotNested(type: SyntaxNode): string | undefined {
  const isMember = type.parent?.type === "class_body" && type.type === "class_declaration";
  if (!isMember || !importsAny(type.file, /^org\.junit\.jupiter/)) return undefined;
  // A class that the file names again may be the base of one that runs.
  if (mentionsOf(type.child("name")?.text ?? "", type.file) > 1) return undefined;
  if (hasModifier(type, "private")) return "its class is private";
  const isInner = type.child("body") ? !hasModifier(type, "static") : hasModifier(type, "inner");
  const isMarked = annotationsOf(type).some(({ name }) => name.includes("Nested")) || hasModifier(type, "abstract");
  return isInner && !isMarked ? "its inner class has no @Nested" : undefined;
}

function expectedException(method: SyntaxNode, body: SyntaxNode | undefined): (Claim & { node: SyntaxNode })[] {
  return annotationsOf(method).flatMap((annotation) => {
    const types = annotation.name === "Test" ? valuesOf(annotation, "expected", "expectedExceptions") : [];
    if (types.length === 0) return [];
    const subject = lastStep(shapeAs(body, "call")?.args.at(-1) ?? body);
    const expected = [...types.map(withoutClassSuffix), argumentOf(annotation, "expectedExceptionsMessageRegExp")];
    return [{ meaning: "throws", subject, expected, node: annotation.node }];
  });
}
