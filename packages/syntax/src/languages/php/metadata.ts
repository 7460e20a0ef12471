import { shapeAs } from "../../shape";
import type { SourceFile } from "../../source-file";
import { SyntaxNode } from "../../tree";

/** An attribute, or the docblock annotation that says the same. */
export interface Tag {
  /** In lower case, so that `#[DataProvider]` and `@dataProvider` are one. */
  name: string;
  node: SyntaxNode;
  /** An attribute's arguments, or each line of an annotation's text. */
  args: SyntaxNode[];
}

const ANNOTATION = /(?<=[\s*])@(\w+)([^@]*(?:(?<=\S)@[^@]*)*)/g;

export function tagsOf(declaration: SyntaxNode): Tag[] {
  const attributes = declaration.child("attributes")?.all(({ type }) => type === "attribute") ?? [];
  return [
    ...attributes.map((node) => {
      const { name = "", args = [] } = shapeAs(node, "call") ?? {};
      return { name: (node.file.importOf(name)?.name ?? name).toLowerCase(), node, args };
    }),
    ...docblocksOf(declaration).flatMap(annotationsIn),
  ];
}

/** The class that an annotation's text names, as the node that `Name::class` would be. */
export function classIn(text: SyntaxNode): SyntaxNode {
  return partOf(text, "name", text.text.lastIndexOf("\\") + 1, text.text.length);
}

/** A docblock may stand before the attributes or after them. */
function docblocksOf(declaration: SyntaxNode): SyntaxNode[] {
  const docblocks = declaration.file.memo(docblocksByTarget);
  return declaration.children.slice(0, 2).flatMap(({ start }) => docblocks.get(start) ?? []);
}

function docblocksByTarget({ comments, text }: SourceFile): Map<number, SyntaxNode> {
  const docblocks = new Map<number, SyntaxNode>();
  const space = /\s*/y;
  for (const comment of comments) {
    space.lastIndex = comment.end;
    space.test(text);
    // Plain comments between a docblock and its declaration do not part them.
    const docblock = comment.text.startsWith("/**") ? comment : docblocks.get(comment.start);
    if (docblock) docblocks.set(space.lastIndex, docblock);
  }
  return docblocks;
}

function annotationsIn(docblock: SyntaxNode): Tag[] {
  return [...docblock.text.slice(0, -2).matchAll(ANNOTATION)].map(({ index, 1: name = "", 2: rest = "" }) => {
    const from = index + 1 + name.length;
    const args = [...rest.matchAll(/[^\s*].*/g)].map((line) =>
      partOf(docblock, "annotation_text", from + line.index, from + line.index + line[0].trimEnd().length),
    );
    const end = args[0] ? args[0].end - docblock.start : from;
    return { name: name.toLowerCase(), node: partOf(docblock, "annotation_text", index, end), args };
  });
}

/** The grammar does not look inside comments. */
function partOf(whole: SyntaxNode, type: string, from: number, to: number): SyntaxNode {
  return new SyntaxNode(whole.file, whole, type, undefined, true, whole.start + from, whole.start + to);
}
