import type { SkipMark } from "../../language";
import { rowsOf } from "../../model/tables";
import { entryOf, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { memberNamed } from "../swift-csharp/members";
import { labelled } from "./calls";

export function attributesNamed(name: string, declaration: SyntaxNode): SyntaxNode[] {
  const modifiers = declaration.childOfType("modifiers")?.children ?? [];
  return modifiers.filter(({ type, children }) => type === "attribute" && children[1]?.text.split(".").at(-1) === name);
}

export function hasModifier(declaration: SyntaxNode | undefined, pattern: RegExp): boolean {
  const parts = [...(declaration?.childOfType("modifiers")?.children ?? []), declaration?.childOfType("class")];
  return parts.some((part) => part !== undefined && part.type !== "attribute" && pattern.test(part.text));
}

/** The traits of `@Test` or `@Suite` that disable it, and `@available(..., unavailable)`. */
export function skipsOn(declaration: SyntaxNode): SkipMark[] {
  const traits = ["Test", "Suite"].flatMap((name) => attributesNamed(name, declaration)).flatMap((one) => one.children);
  return [...traits.flatMap(skipByTrait), ...attributesNamed("available", declaration).flatMap(skipByAvailability)];
}

function skipByTrait(node: SyntaxNode): SkipMark[] {
  const trait = shapeAs(node, "call");
  if (!trait || !/^\.?(en|dis)abled$/.test(trait.name)) return [];
  const when = entryOf(trait.named, "if") ?? resultOf(trait.args.at(-1));
  return [{ node, effect: "skip", when, unless: trait.name.endsWith("enabled") }];
}

function skipByAvailability(node: SyntaxNode): SkipMark[] {
  if (!node.children.some(({ text }) => text === "unavailable")) return [];
  const platform = node.children[3]?.text;
  return [{ node, effect: "skip", when: platform === "*" ? undefined : `os(${platform})` }];
}

/** What a closure gives: its one expression, or else its whole body. */
export function resultOf(closure: SyntaxNode | undefined): SyntaxNode | undefined {
  const body = shapeAs(closure, "function")?.body;
  const [only, ...others] = body?.namedChildren ?? [];
  if (!only || others.length > 0) return body;
  return only.children[0]?.type === "return" ? only.children[1] : only;
}

/** The cases after `arguments:`, if every collection there is written out. */
export function argumentRows(test: SyntaxNode): SyntaxNode[] | undefined {
  const at = test.children.findIndex(({ text }) => text === "arguments");
  if (at === -1) return undefined;
  const tables = labelled(test.children.slice(at + 2)).args.map(collectionRows);
  if (tables.some((rows) => rows?.length === 0)) return [];
  return tables.every((rows) => rows !== undefined) ? tables.flat() : undefined;
}

function collectionRows(collection: SyntaxNode): SyntaxNode[] | undefined {
  const zip = shapeAs(collection, "call");
  if (zip?.name === "zip") {
    const tables = zip.args.map(collectionRows);
    return tables.every((rows) => rows !== undefined) ? tables.sort((a, b) => a.length - b.length)[0] : undefined;
  }
  const name = (shapeAs(collection, "member") ?? shapeAs(collection, "name"))?.name;
  const value = name === undefined ? collection : shapeAs(memberNamed(name, collection), "binding")?.value;
  return rowsOf(resultOf(value) ?? value);
}
