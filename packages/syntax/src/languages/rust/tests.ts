import type { Site, SkipMark } from "../../language";
import { canonical } from "../../model/canonical";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { type Attribute, attributesIn, attributesOf, leftOutWhen } from "./attributes";
import { argumentsOf, isRespelt, macroCall } from "./macros";

const TEST = /(^|::|_)test$|^(\w+::)?(rstest|test_case|test_matrix|quickcheck|proptest|gtest|parameterized)$/;
const ROW = /^case(::|$)|^(\w+::)?test_case$/;

export function siteOf(node: SyntaxNode, parent: Site | undefined): Site | undefined {
  if (node.type === "function_item") return testFunction(node, parent);
  if (node.type === "macro_invocation") return declaredByMacro(node, parent);
  const [name, body] = [node.child("name")?.text, node.child("body")];
  if (node.type !== "mod_item" || !name || !body) return undefined;
  const isSuite = parent !== undefined || isForTests(node) || body.children.some(isTest);
  return isSuite ? { kind: "suite", name, body, skips: attributesOf(node).flatMap(skipsIn) } : undefined;
}

/** `#![cfg(..)]` for a whole file or module, a test that opts out, and proptest's assumptions. */
export function skipOf(node: SyntaxNode): SkipMark | undefined {
  if (node.type === "inner_attribute_item") return attributesIn(node).flatMap(skipsIn)[0];
  if (node.type === "return_expression") return optsOut(node) ? { node, effect: "skip" } : undefined;
  const call = node.type === "macro_invocation" ? macroCall(node) : undefined;
  if (call?.name !== "prop_assume") return undefined;
  return { node, effect: "skip", when: canonical(node.childOfType("token_tree")), unless: true };
}

/** Rust has no way to skip at run time, so a test opens with `if !supported() { return; }`. */
function optsOut(exit: SyntaxNode): boolean {
  const guard = exit.closest(({ type }) => type === "block")?.parent;
  const body = guard?.parent?.parent;
  if (guard?.type !== "if_expression" || !body?.parent || !isTest(body.parent)) return false;
  return body.namedChildren.every(
    ({ start, type, children }) =>
      start > guard.start || type === "use_declaration" || children[0]?.type === "if_expression",
  );
}

/** Tests live beside the code that they check, and are no part of it. */
export function isTestOnly(node: SyntaxNode): boolean {
  if (node.type !== "attribute_item") return isForTests(node) || siteOf(node, undefined)?.kind === "test";
  return node.file.memo(testAttributes).has(node);
}

function testAttributes(file: SourceFile): Set<SyntaxNode> {
  const items = file.root.all((node) => node.type !== "attribute_item" && isTestOnly(node));
  return new Set(items.flatMap(attributesOf).map(({ node }) => node));
}

function isForTests(node: SyntaxNode): boolean {
  return attributesOf(node).some(
    (attribute) => attribute.path === "cfg" && /^#\[cfg\(\s*(all\([^()]*)?\btest\b/.test(attribute.node.text),
  );
}

function isTest(node: SyntaxNode): boolean {
  return node.type === "function_item" && (isRespelt(node) || attributesOf(node).some(({ path }) => TEST.test(path)));
}

function testFunction(node: SyntaxNode, parent: Site | undefined): Site | undefined {
  if (!isTest(node)) return undefined;
  const attributes = attributesOf(node);
  const rows = [...attributes.filter(({ path }) => ROW.test(path)).map((row) => row.node), ...listedValues(node)];
  const ofWholeTest = attributes.filter((attribute) => !rowUnder(attribute, attributes));
  return {
    kind: "test",
    name: node.child("name")?.text ?? "",
    body: node.child("body"),
    skips: attributes.flatMap((attribute) => {
      const row = rowUnder(attribute, attributes);
      return skipsIn(attribute).map((skip) => (row ? { ...skip, when: canonical(row.node) } : skip));
    }),
    rows: rows.length > 0 ? rows : undefined,
    claims: ofWholeTest
      .filter(({ path }) => path === "should_panic")
      .map(({ node: at, args, value }) => ({ node: at, meaning: "throws", expected: [value ?? args[0]?.at(-1)] })),
    uncollected: parent?.kind === "test" ? "it is inside another function" : undefined,
  };
}

/** In rstest, an attribute above a `#[case]` is about that case alone. */
function rowUnder(attribute: Attribute, all: readonly Attribute[]): Attribute | undefined {
  if (attribute.path === "cfg") return undefined;
  return all.slice(all.indexOf(attribute) + 1).find(({ path }) => /^case(::|$)/.test(path));
}

/** rstest's `#[values(1, 2)]` on a parameter. */
function listedValues(test: SyntaxNode): SyntaxNode[] {
  const attributes = test.child("parameters")?.namedChildren.flatMap(attributesOf) ?? [];
  return attributes
    .filter(({ path }) => path === "values")
    .flatMap(({ args }) => args.flatMap((part) => part.slice(-1)));
}

function skipsIn(attribute: Attribute): SkipMark[] {
  const { node, path, args, when } = attribute;
  if (path === "ignore") return [{ node, effect: "skip", when }];
  if (path.startsWith("test_with::")) return [{ node, effect: "skip", when: canonical(node) }];
  const switchesRowOff = (part: SyntaxNode[]): boolean =>
    part.some(({ text }, index) => /^(ignore|inconclusive)$/.test(text) && part[index - 1]?.text === "=>");
  if (ROW.test(path) && args.some(switchesRowOff)) return [{ node, effect: "skip", when: canonical(node) }];
  const absent = leftOutWhen(attribute);
  return absent.length > 0 ? [{ node, effect: "skip", when: absent }] : [];
}

/** `parses!(empty, "", None);`, where the macro writes a `#[test]`. What it checks is only known as a whole. */
function declaredByMacro(node: SyntaxNode, parent: Site | undefined): Site | undefined {
  const [macro, tokens] = [macroCall(node)?.name, node.childOfType("token_tree")];
  const statement = node.parent?.type === "expression_statement" ? node.parent : node;
  const isItem = statement.parent?.type === "source_file" || statement.parent?.parent?.type === "mod_item";
  if (!macro || !tokens || !isItem) return undefined;

  const parts = argumentsOf(tokens);
  const label = parts.find(isFunctionName);
  // Of a macro from another file, only its place, its name and a leading function name can tell.
  const looksLikeTest = label !== undefined && label === parts[0] && (parent !== undefined || /test/.test(macro));
  if (!(node.file.memo(localMacros).get(macro) ?? looksLikeTest)) return undefined;
  const isTable = tokens.text.startsWith("{");
  return {
    kind: "test",
    name: isTable ? macro : (label?.[0]?.text ?? `${macro} ${canonical(tokens)}`),
    body: tokens,
    skips: attributesOf(statement).flatMap(skipsIn),
    rows: isTable && parts.length > 1 ? parts.flatMap((part) => part.slice(-1)) : undefined,
    claims: [{ node, meaning: "other", matcher: macro }],
  };
}

function isFunctionName([token, ...others]: readonly SyntaxNode[]): boolean {
  return token?.type === "identifier" && others.length === 0 && /^(?!not$)[a-z_]/.test(token.text);
}

/** The macros that the file defines, and whether each writes a test. */
function localMacros(file: SourceFile): Map<string, boolean> {
  const definitions = file.root.all(({ type }) => type === "macro_definition");
  return new Map(definitions.map((one) => [one.child("name")?.text ?? "", /#\[[\w:]{0,60}test\b/.test(one.text)]));
}
