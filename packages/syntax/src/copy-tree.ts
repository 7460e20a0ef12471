import type { Tree, TreeCursor } from "web-tree-sitter";
import type { Language } from "./language";
import { SourceFile } from "./source-file";
import { SyntaxNode } from "./tree";

/** Everything that reads the tree recurses, so its depth is bounded here. */
const MAX_DEPTH = 400;

interface NodeKind {
  type: string;
  named: boolean;
  comment: boolean;
}

const kindsByGrammar = new WeakMap<object, Map<number, NodeKind>>();

/** Each question to a parser's node crosses into WebAssembly. One pass into plain objects is cheaper, and simpler. */
export function copyTree(tree: Tree, text: string, language: Language): SourceFile {
  const kinds = kindsByGrammar.get(tree.language) ?? new Map<number, NodeKind>();
  kindsByGrammar.set(tree.language, kinds);
  const { fields } = tree.language;
  const { hasError } = tree.rootNode;
  const file = new SourceFile(text, language, tree.rootNode.type);
  const cursor = tree.walk();

  const copyChildren = (parent: SyntaxNode, depth: number): void => {
    if (!cursor.gotoFirstChild()) return;
    do {
      const { type, named, comment } = kindAt(cursor, kinds);
      const field = fields[cursor.currentFieldId] ?? undefined;
      // Without its children, a call would be taken for its own receiver.
      const readAs = depth === MAX_DEPTH && named && !comment ? "ERROR" : type;
      const node = new SyntaxNode(file, parent, readAs, field, named, cursor.startIndex, cursor.endIndex);
      if (comment) {
        file.comments.push(node);
        continue;
      }
      parent.adopt(node);
      if (hasError && (type === "ERROR" || cursor.nodeIsMissing)) noteError(node, "syntax error");
      if (depth === MAX_DEPTH) noteError(node, `nested more than ${MAX_DEPTH} levels deep`);
      else if (named) copyChildren(node, depth + 1);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  };

  if (file.root.type === "ERROR") noteError(file.root, "syntax error");
  copyChildren(file.root, 1);
  cursor.delete();
  language.regroup?.(file.root);
  return file;
}

function kindAt(cursor: TreeCursor, kinds: Map<number, NodeKind>): NodeKind {
  const id = cursor.nodeTypeId;
  let kind = kinds.get(id);
  if (!kind) {
    const { nodeType: type, nodeIsNamed: named } = cursor;
    kind = { type, named, comment: named && type.endsWith("comment") };
    kinds.set(id, kind);
  }
  return kind;
}

function noteError({ file, line, endLine }: SyntaxNode, reason: string): void {
  const last = file.errors.at(-1);
  if (last && line <= last.endLine + 1) last.endLine = Math.max(last.endLine, endLine);
  else file.errors.push({ line, endLine, reason });
}
