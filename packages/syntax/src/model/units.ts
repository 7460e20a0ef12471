import type { Assertion, Call, Reach, Row, Skip, Unit, UnitKind } from "../facts";
import type { Claim, SkipMark } from "../language";
import { type CallShape, shapeAs } from "../shape";
import type { SyntaxNode } from "../tree";
import { assertionsOf, writtenValue } from "./assertions";
import { canonical, digestOf, literalsOf, wordsOf } from "./canonical";
import { ALWAYS, both, conditionOf } from "./conditions";

/** A condition that control passed through to get somewhere. */
export interface Guard {
  node: SyntaxNode;
  negated: boolean;
}

const SELF = /^(this|self|\$this|static|Self)$/;

/** By their first row. Many tests may run over one table. */
function describedTables(): Map<SyntaxNode, Row[]> {
  return new Map();
}

/** Collects what the walk finds in one test, suite or helper. */
export class UnitBuilder {
  readonly assertions: Assertion[] = [];
  readonly skips: Skip[] = [];
  readonly rows: Row[] = [];
  focus: SyntaxNode | undefined;
  uncollected: string | undefined;
  unconventional: string | undefined;
  private readonly calls: Call[] = [];
  private readonly checks = new Set<SyntaxNode>();
  private readonly tables = new Set<SyntaxNode>();

  constructor(
    readonly index: number,
    readonly kind: UnitKind,
    readonly name: string,
    readonly parent: UnitBuilder | undefined,
    private readonly node: SyntaxNode,
    private readonly body: SyntaxNode | undefined,
  ) {}

  addClaim(claim: Claim, node: SyntaxNode, reach: Reach): void {
    this.checks.add(node);
    for (const expected of claim.expected ?? []) if (expected) this.checks.add(writtenValue(expected));
    this.assertions.push(...assertionsOf(claim, node, reach));
  }

  addCall({ name, receiver, args, named = [] }: CallShape, node: SyntaxNode, reach: Reach): void {
    const given = [...args, ...named.map(({ value }) => value)].filter((arg) => !shapeAs(arg, "function"));
    this.calls.push({
      ...node.spot,
      ...reach,
      name,
      bare: !receiver || SELF.test(receiver.text),
      arguments: given.map((arg) => canonical(arg)).join(" "),
      values: given.flatMap(literalsOf),
    });
  }

  addSkip({ node, effect, when, unless }: SkipMark, guards: readonly Guard[] = [], doubt?: string): void {
    const own = both(when === undefined ? ALWAYS : conditionOf(when, unless), doubt ? [[doubt]] : ALWAYS);
    const condition = guards.reduce((all, guard) => both(all, conditionOf(guard.node, guard.negated)), own);
    if (condition.length > 0) this.skips.push({ ...node.spot, effect, when: condition });
  }

  addRows(rows: readonly SyntaxNode[]): void {
    const [first] = rows;
    if (!first || this.tables.has(first)) return;
    this.tables.add(first);
    const known = first.file.memo(describedTables);
    const described =
      known.get(first) ??
      rows.map((row) => ({ ...row.spot, endLine: row.endLine, key: canonical(row), values: literalsOf(row) }));
    known.set(first, described);
    for (const row of described) this.rows.push(row);
  }

  build(): Unit {
    // A suite's body is its tests, which are described on their own.
    const body = this.kind === "file" || this.kind === "suite" ? undefined : this.body;
    return {
      kind: this.kind,
      name: this.name,
      parent: this.parent?.index,
      line: this.node.line,
      endLine: this.node.endLine,
      uncollected: this.uncollected,
      unconventional: this.unconventional,
      skips: this.skips,
      focus: this.focus?.spot,
      assertions: this.assertions,
      calls: this.calls,
      rows: this.rows,
      digest: digestOf(body),
      setupDigest: digestOf(body, (node) => this.checks.has(node)),
      words: wordsOf(body),
    };
  }
}
