import { createScanner, type Node } from "jsonc-parser";

// Edits that change no character but those of the one item, so that removing it gives back the very same bytes.

export const MAX_DEPTH = 100;

/** Where the nesting passes the limit. The parser calls itself at each level, and so has to be spared such a text. */
export function tooDeepAt(text: string): number | undefined {
  const scanner = createScanner(text, true);
  let depth = 0;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const mark = text[scanner.getTokenOffset()];
    if ((mark === "{" || mark === "[") && ++depth > MAX_DEPTH) return scanner.getTokenOffset();
    if (mark === "}" || mark === "]") depth = Math.max(0, depth - 1);
  }
  return undefined;
}

/** Adds a last item to a list, or with `key` a last property to an object, laid out like its neighbours. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const step = /^[ \t]+(?=["[{])/m.exec(text)?.[0] ?? "  ";
  const last = container.children?.at(-1);
  const isOneLine = last
    ? !text.slice(container.offset, last.offset).includes("\n")
    : /\S\}\s*$/.test(text) && text.trim() !== "{}" && !text.trim().includes("\n");
  const outer = indentAt(text, container.offset);
  const indent = last ? indentAt(text, last.offset) : outer + step;
  const name = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const item = isOneLine
    ? name + JSON.stringify(value)
    : eol + indent + name + JSON.stringify(value, null, step).replaceAll("\n", eol + indent);
  if (!last) {
    const start = container.offset + 1;
    return splice(text, start, start, container.length === 2 && !isOneLine ? item + eol + outer : item);
  }
  const end = last.offset + last.length;
  const comma = commaAfter(text, end);
  // A comment at the end of a line stays with that line.
  const at = (comma ?? end) + (isOneLine ? 0 : (/^[ \t]*\/\/[^\r\n]*/.exec(text.slice(comma ?? end))?.[0].length ?? 0));
  return comma === undefined ? splice(splice(text, at, at, item), end, end, ",") : splice(text, at, at, `${item},`);
}

/** Removes an item or a property, with its comma and its line. `wasBare`: its container stood as `{}` or `[]` before. */
export function remove(text: string, node: Node, wasBare: boolean): string {
  const siblings = node.parent?.children ?? [];
  const before = text.slice(0, node.offset);
  const lead = /\r?\n[ \t]*$/.exec(before)?.[0] ?? "";
  const end = node.offset + node.length;
  const comma = commaAfter(text, end);
  const without = splice(
    comma === undefined ? text : splice(text, comma - 1, comma, ""),
    node.offset - lead.length,
    end,
    "",
  );
  const previous = siblings[siblings.indexOf(node) - 1];
  const joint = comma === undefined && previous ? commaAfter(text, previous.offset + previous.length) : undefined;
  if (joint !== undefined) return splice(without, joint - 1, joint, "");
  if (siblings.length > 1 || !wasBare) return without;
  const inside = (node.parent?.offset ?? 0) + 1;
  return without.slice(0, inside) + without.slice(inside).replace(/^\s+(?=[\]}])/, "");
}

/** The offset just past a comma that follows, with only white space and comments between. */
function commaAfter(text: string, offset: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() + 1 : undefined;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}

function splice(text: string, start: number, end: number, insert: string): string {
  return text.slice(0, start) + insert + text.slice(end);
}
