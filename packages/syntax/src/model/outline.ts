import type { Declaration, Outline } from "../facts";
import type { SourceFile } from "../source-file";
import type { SyntaxNode } from "../tree";
import { digestOf, wordsOf } from "./canonical";
import { complexityOf } from "./complexity";

export function outlineOf(file: SourceFile): Outline {
  const declarations: Declaration[] = [];
  const accounted = new Set<SyntaxNode>();
  const forTests = new Set<SyntaxNode>();
  const isForTests = (node: SyntaxNode): boolean => forTests.has(node);

  const collect = (node: SyntaxNode, owners: string[]): void => {
    if (node.named && file.language.isTestOnly?.(node)) {
      forTests.add(node);
      return;
    }
    const declared = declaredBy(node);
    if (declared || node.shape?.is === "import") accounted.add(statementOf(node));
    if (declared) {
      const { line, endLine } = node;
      declarations.push({
        ...declared,
        owners,
        line,
        endLine,
        digest: digestOf(node),
        words: wordsOf(node),
        calls: callsIn(node),
        complexity: declared.kind === "function" ? complexityOf(node) : 0,
      });
    }
    // What a function declares is its own business.
    if (node.shape?.is === "function" || declared?.kind === "function") return;
    for (const child of node.children) collect(child, declared ? [...owners, declared.name] : owners);
  };
  collect(file.root, []);

  return {
    digest: digestOf(file.root, isForTests),
    looseDigest: digestOf(file.root, (node) => accounted.has(node) || isForTests(node)),
    declarations,
    imports: forTests.size === 0 ? file.imports : importsOutside(file, forTests),
    words: wordsOf(file.root, isForTests),
  };
}

function importsOutside(file: SourceFile, omitted: ReadonlySet<SyntaxNode>): string[] {
  const imports: string[] = [];
  file.root.each((node) => {
    if (node.shape?.is === "import" && !omitted.has(node)) imports.push(node.shape.from);
    return !omitted.has(node);
  });
  return imports;
}

function callsIn(node: SyntaxNode): string[] {
  const names = new Set<string>();
  node.each(({ shape }) => void (shape?.is === "call" && names.add(shape.name)));
  return [...names];
}

function declaredBy({ shape }: SyntaxNode): Pick<Declaration, "kind" | "name"> | undefined {
  if (shape?.is === "type") return { kind: "type", name: shape.name };
  if (shape?.is === "function") return shape.name ? { kind: "function", name: shape.name } : undefined;
  if (shape?.is !== "binding") return undefined;
  return { kind: shape.value?.shape?.is === "function" ? "function" : "value", name: shape.name };
}

/** The declaration with the keywords around it, such as `export const`. */
function statementOf(node: SyntaxNode): SyntaxNode {
  let statement = node;
  while (statement.parent?.parent && !statement.parent.shape && isOnlyChild(statement)) {
    statement = statement.parent;
  }
  return statement;
}

function isOnlyChild(node: SyntaxNode): boolean {
  return !node.parent?.children.some((child) => child.named && child !== node);
}
