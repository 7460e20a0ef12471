import type { Spot } from "./facts";
import type { Shape } from "./shape";
import type { SourceFile } from "./source-file";

const SPOT_LENGTH = 600;
const NO_CHILDREN: SyntaxNode[] = [];

/** A node of a parsed file, copied out of the parser's memory. Comments are not among any node's children. */
export class SyntaxNode {
  children: SyntaxNode[] = NO_CHILDREN;
  private knownShape: Shape | undefined | null = null;

  constructor(
    readonly file: SourceFile,
    public parent: SyntaxNode | undefined,
    readonly type: string,
    /** The grammar's name for this node's place in its parent. */
    readonly field: string | undefined,
    /** False for punctuation and keywords. */
    readonly named: boolean,
    readonly start: number,
    readonly end: number,
  ) {}

  get text(): string {
    return this.file.text.slice(this.start, this.end);
  }

  get line(): number {
    return this.file.lineAt(this.start);
  }

  get endLine(): number {
    return this.file.lineAt(Math.max(this.start, this.end - 1));
  }

  get spot(): Spot {
    return { line: this.line, text: this.file.text.slice(this.start, Math.min(this.end, this.start + SPOT_LENGTH)) };
  }

  get shape(): Shape | undefined {
    if (this.knownShape === null) {
      this.knownShape = this.named ? this.file.language.shapes[this.type]?.(this) : undefined;
    }
    return this.knownShape;
  }

  get namedChildren(): SyntaxNode[] {
    return this.children.filter((child) => child.named);
  }

  child(field: string): SyntaxNode | undefined {
    return this.children.find((child) => child.field === field);
  }

  childOfType(...types: string[]): SyntaxNode | undefined {
    return this.children.find((child) => types.includes(child.type));
  }

  /** The nearest ancestor that passes the test. */
  closest(test: (node: SyntaxNode) => boolean): SyntaxNode | undefined {
    let node = this.parent;
    while (node && !test(node)) node = node.parent;
    return node;
  }

  /** Visits this node and all below it, in source order. Returning false skips a node's children. */
  each(visit: (node: SyntaxNode) => unknown): void {
    if (visit(this) === false) return;
    for (const child of this.children) child.each(visit);
  }

  /** This node and all below it that pass the test, in source order. */
  all(test: (node: SyntaxNode) => boolean): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    this.each((node) => void (test(node) && found.push(node)));
    return found;
  }

  contains(other: SyntaxNode): boolean {
    return this.start <= other.start && other.end <= this.end;
  }

  adopt(child: SyntaxNode): void {
    child.parent = this;
    if (this.children === NO_CHILDREN) this.children = [child];
    else this.children.push(child);
  }
}
