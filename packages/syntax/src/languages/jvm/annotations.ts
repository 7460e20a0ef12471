import { type Entry, entryOf, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";

export interface Annotation {
  /** Without its package, and as it is declared, whatever an import calls it. */
  name: string;
  /** The package, where the file says. */
  from: string;
  node: SyntaxNode;
  /** An argument with no name is under `value`. */
  given: Entry[];
}

export const ANNOTATION_TYPES = "annotation marker_annotation file_annotation";

export function annotationsOf(declaration: SyntaxNode): Annotation[] {
  const modifiers = declaration.childOfType("modifiers")?.children ?? [];
  return modifiers.filter(({ type }) => type.endsWith("annotation")).flatMap(annotationsAt);
}

/** Kotlin's `@[A B]` holds several. */
export function annotationsAt(node: SyntaxNode): Annotation[] {
  const javaName = node.child("name");
  if (javaName) return [describe(node, javaName, node.child("arguments"))];
  return node.namedChildren.flatMap((part) => {
    const name = part.type === "user_type" ? part : part.childOfType("user_type");
    return name ? [describe(node, name, part.childOfType("value_arguments"))] : [];
  });
}

export function hasModifier(declaration: SyntaxNode, modifier: string): boolean {
  return declaration.childOfType("modifiers")?.children.some(({ text }) => text === modifier) ?? false;
}

export function argumentOf({ given }: Annotation, ...keys: string[]): SyntaxNode | undefined {
  return keys.map((key) => entryOf(given, key)).find(Boolean);
}

/** The values given for a key, whether as one, as several or as an array. */
export function valuesOf({ given }: Annotation, ...keys: string[]): SyntaxNode[] {
  return given.filter(({ key }) => keys.includes(key)).flatMap(({ value }) => shapeAs(value, "list")?.items ?? [value]);
}

function describe(node: SyntaxNode, written: SyntaxNode, list: SyntaxNode | undefined): Annotation {
  const path = written.text.split(".");
  const local = path.pop() ?? "";
  const imported = node.file.importOf(path[0] ?? local);
  const name = path.length === 0 ? (imported?.name ?? local) : local;
  return { name, from: imported?.from ?? path.join("."), node, given: list?.namedChildren.map(entry) ?? [] };
}

function entry(argument: SyntaxNode): Entry {
  if (argument.type !== "element_value_pair" && argument.type !== "value_argument")
    return { key: "value", value: argument };
  const key = argument.childOfType("=") ? argument.children[0]?.text : undefined;
  return { key: key ?? "value", value: argument.children.at(-1) ?? argument };
}
