import type { Language } from "../../language";
import { type Entry, type Shape, stringOf } from "../../shape";
import * as build from "../../shape-builders";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";

export const literalShapes: Language["shapes"] = {
  nil: build.literal(null),
  true: build.literal(true),
  false: build.literal(false),
  ...build.forTypes("integer float", build.number),
  ...build.forTypes("string delimited_symbol", string),
  ...build.forTypes<build.ShapeOf>("string_content bare_string bare_symbol hash_key_symbol", ({ text }) =>
    build.quoted(text),
  ),
  // The 0 that `zero?` and `positive?` compare with.
  implied_zero: build.literal(0),
  simple_symbol: ({ text }) => build.quoted(text.slice(1)),
  chained_string: (node) => {
    const parts = node.namedChildren.map(stringOf);
    return parts.includes(undefined) ? undefined : { is: "literal", value: parts.join("") };
  },
  heredoc_beginning: (node) => build.quoted(node.file.memo(heredocs).get(node) ?? ""),
  // Its text counts where the heredoc begins.
  heredoc_body: build.literal(""),
  regex: (node) => ({ is: "pattern", source: contentOf(node).replaceAll("\\/", "/") }),
  ...build.forTypes("array string_array symbol_array", build.list),
  hash: (node) => ({ is: "record", entries: node.namedChildren.map(entry) }),
};

export function entry(node: SyntaxNode): Entry {
  const key = node.child("key") ?? node;
  return { key: stringOf(key) ?? key.text, value: node.child("value") ?? node };
}

function string(node: SyntaxNode): Shape | undefined {
  return node.childOfType("interpolation") ? undefined : build.quoted(contentOf(node));
}

function contentOf({ namedChildren }: SyntaxNode): string {
  return namedChildren.map(({ text }) => text).join("");
}

/** Bodies follow their beginnings in the same order, but elsewhere in the tree. */
function heredocs({ root }: SourceFile): Map<SyntaxNode, string> {
  const bodies = root.all(({ type }) => type === "heredoc_body");
  const textOf = (body: SyntaxNode | undefined): string =>
    body?.text.slice(0, (body.childOfType("heredoc_end")?.start ?? body.end) - body.start).trim() ?? "";
  return new Map(root.all(({ type }) => type === "heredoc_beginning").map((node, at) => [node, textOf(bodies[at])]));
}
