import { groupBy } from "@proofmark/core";
import type { Call, Row, Unit } from "@proofmark/syntax";
import { perObject } from "../memo";
import type { Version } from "../versions";

/** A test, suite or helper in its place. */
export interface Entry {
  version: Version;
  unit: Unit;
  parent: Entry | undefined;
  children: Entry[];
  /** Those of the children that are hooks. */
  hooks: Entry[];
  /** The names of the suites around it, and its own. */
  title: string;
}

/** Everything test-like on one side of a change. */
export class Entries {
  readonly all: Entry[];
  private readonly helpers: Map<string, Entry[]>;
  /** By name, the first helper of each file and the last of each scope. */
  private readonly nearby = new Map<Version | Entry, Map<string, { helper: Entry; order: number }>>();
  private readonly called: Set<string>;

  constructor(versions: readonly Version[]) {
    this.all = versions.flatMap(entriesOf).filter(isTestCode);
    this.helpers = groupBy(this.ofKind("helper"), ({ unit }) => unit.name);
    for (const [order, helper] of this.ofKind("helper").entries()) {
      for (const place of [helper.version, helper.parent].filter((one) => one !== undefined)) {
        const named = this.nearby.get(place) ?? new Map();
        if (place === helper.parent || !named.has(helper.unit.name)) named.set(helper.unit.name, { helper, order });
        this.nearby.set(place, named);
      }
    }
    this.called = new Set(this.all.flatMap(({ unit }) => [...unit.calls.map(({ name }) => name), ...unit.words]));
  }

  ofKind(...kinds: Unit["kind"][]): Entry[] {
    return this.all.filter(({ unit }) => kinds.includes(unit.kind));
  }

  /** The helper that a call leads to, if it is in a changed file. */
  helperFor(call: Call, caller: Entry): Entry | undefined {
    const candidates = this.helpers.get(call.name);
    if (!candidates) return undefined;
    // On another object, a common name may be anybody's method.
    if (!call.bare) return candidates.length === 1 && call.name.length > 5 ? candidates[0] : undefined;
    const helperIn = (place: Version | Entry) => this.nearby.get(place)?.get(call.name);
    const inScope = lineage(caller).flatMap((scope) => helperIn(scope) ?? []);
    const latest = inScope.sort((a, b) => b.order - a.order)[0];
    return (latest ?? helperIn(caller.version))?.helper ?? candidates[0];
  }

  /** An entry and the helpers that it reaches, each once. */
  withHelpers(entry: Entry): Entry[] {
    const reached = new Set([entry]);
    for (const current of reached) {
      for (const call of current.unit.calls) {
        const helper = call.inert === undefined && this.helperFor(call, current);
        if (helper) reached.add(helper);
      }
    }
    return [...reached];
  }

  isUsed({ unit }: Entry): boolean {
    return this.called.has(unit.name);
  }
}

/** The entry and those around it, innermost first. */
export function lineage(entry: Entry): Entry[] {
  return entry.parent ? [entry, ...lineage(entry.parent)] : [entry];
}

/** The cases that a test runs with: its own, its suites', and each call of a function that declares it. */
export function casesOf(entry: Entry): Row[] {
  return lineage(entry).flatMap(({ unit, version }) =>
    unit.kind === "helper" ? (declaringCalls(version).get(unit.name) ?? []) : unit.rows,
  );
}

const declaringCalls = perObject(({ facts }: Version) => {
  const declaring = facts.units.filter(({ kind }) => kind === "file" || kind === "suite");
  const rows = declaring.flatMap(({ name, calls }) =>
    calls.map((call) => ({ ...call, endLine: call.line, key: `${name} ${call.arguments}` })),
  );
  return groupBy(rows, ({ name }) => name);
});

export function descendants(entry: Entry): Entry[] {
  return entry.children.flatMap((child) => [child, ...descendants(child)]);
}

function entriesOf(version: Version): Entry[] {
  const entries: Entry[] = [];
  for (const unit of version.facts.units) {
    const parent = unit.parent === undefined ? undefined : entries[unit.parent];
    const title = parent?.title ? `${parent.title} > ${unit.name}` : unit.name;
    const entry: Entry = { version, unit, parent, children: [], hooks: [], title };
    parent?.children.push(entry);
    if (unit.kind === "hook") parent?.hooks.push(entry);
    entries.push(entry);
  }
  return entries;
}

/** In a source file, assertions outside tests guard the program, and a lone `test("a", b)` may be any function. */
function isTestCode(entry: Entry): boolean {
  if (entry.version.role === "test") return true;
  return lineage(entry).some(({ unit }) => unit.kind === "suite" || (unit.kind === "test" && unit.words.length > 1));
}
