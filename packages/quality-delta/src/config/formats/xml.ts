import type { XmlElement } from "@rgrove/parse-xml";
import type { ConfigText } from "../reader";
import { unreadable } from "./document";

export interface Element {
  name: string;
  attributes: Readonly<Record<string, string | undefined>>;
  /** Trimmed, and empty for an element that holds others. */
  text: string;
  line: number;
  children: Element[];
  /** The nearest comes first. */
  ancestors: Element[];
}

const MAX_DEPTH = 100;

/** Every element, in the order of the text. Entities that the document defines are never expanded. */
export async function xmlElements(file: ConfigText): Promise<Element[]> {
  const xml = await import("@rgrove/parse-xml");
  const elements: Element[] = [];
  // Build tools put up with white space before the declaration.
  const text = file.text.trimStart();
  let line = file.text.slice(0, file.text.length - text.length).split("\n").length;
  let offset = 0;

  const visit = (node: XmlElement, ancestors: Element[]): Element => {
    for (; offset < node.start; offset++) if (text[offset] === "\n") line++;
    if (ancestors.length > MAX_DEPTH) throw unreadable(file, line, `it is nested more than ${MAX_DEPTH} deep`);
    const inner = node.children.filter((child) => child instanceof xml.XmlElement);
    const own = inner.length > 0 ? "" : node.text.trim();
    const element: Element = { name: node.name, attributes: node.attributes, text: own, line, children: [], ancestors };
    elements.push(element);
    element.children = inner.map((child) => visit(child, [element, ...ancestors]));
    return element;
  };

  try {
    const { root } = xml.parseXml(text, { includeOffsets: true, ignoreUndefinedEntities: true });
    if (root) visit(root, []);
  } catch (error) {
    if (!(error instanceof xml.XmlError)) throw error;
    throw unreadable(file, line + error.line - 1, error.message.split(" (line ")[0] ?? "");
  }
  return elements;
}

export function childText(element: Element | undefined, name: string): string | undefined {
  return element?.children.find((child) => child.name === name)?.text;
}

export function enclosing(element: Element, name: string): Element | undefined {
  return element.ancestors.find((ancestor) => ancestor.name === name);
}
