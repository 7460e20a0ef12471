import type { ParseError } from "./facts";
import type { Language } from "./language";
import { SyntaxNode } from "./tree";

export interface ImportedName {
  from: string;
  name: string;
}

/** One parsed file. It lives only while its facts are read. */
export class SourceFile {
  readonly root: SyntaxNode;
  readonly comments: SyntaxNode[] = [];
  readonly errors: ParseError[] = [];
  private readonly lineStarts: number[] = [0];
  private readonly memos = new Map<unknown, unknown>();

  constructor(
    readonly text: string,
    readonly language: Language,
    rootType: string,
  ) {
    for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) this.lineStarts.push(at + 1);
    this.root = new SyntaxNode(this, undefined, rootType, undefined, true, 0, text.length);
  }

  lineAt(offset: number): number {
    let low = 0;
    let high = this.lineStarts.length;
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  /** The offsets at which a line starts and ends, without its line break. */
  lineSpan(line: number): { start: number; end: number } {
    const start = this.lineStarts[line - 1] ?? this.text.length;
    return { start, end: (this.lineStarts[line] ?? this.text.length + 1) - 1 };
  }

  /** Works something out about the whole file, once. */
  memo<T>(compute: (file: SourceFile) => T): T {
    if (!this.memos.has(compute)) this.memos.set(compute, compute(this));
    return this.memos.get(compute) as T;
  }

  /** Modules as the file spells them. */
  get imports(): string[] {
    return this.memo(readImports).modules;
  }

  /** Where a local name comes from, which sees through `import { it as check }`. */
  importOf(local: string): ImportedName | undefined {
    return this.memo(readImports).names.get(local);
  }
}

function readImports(file: SourceFile): { modules: string[]; names: Map<string, ImportedName> } {
  const modules = new Set<string>();
  const names = new Map<string, ImportedName>();
  file.root.each(({ shape }) => {
    if (shape?.is !== "import") return;
    modules.add(shape.from);
    for (const [local, name] of Object.entries(shape.names ?? {})) names.set(local, { from: shape.from, name });
  });
  return { modules: [...modules], names };
}
