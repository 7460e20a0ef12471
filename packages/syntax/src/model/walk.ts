import type { Reach, Unit, UnitKind } from "../facts";
import type { Claim, Site } from "../language";
import { type CallShape, type FunctionShape, type IfShape, shapeAs, type TryShape } from "../shape";
import type { SourceFile } from "../source-file";
import type { SyntaxNode } from "../tree";
import { mentionsOf } from "./bindings";
import { canonical } from "./canonical";
import { conditionOf, isAlways } from "./conditions";
import { swallowsFailures } from "./handlers";
import { iterationOf, rowsOf } from "./tables";
import { type Guard, UnitBuilder } from "./units";

/** Every later statement carries each early exit before it. Past this many, one more tells nothing new. */
const MAX_GUARDS = 32;
const IN_HANDLER = "an error is caught";

/** Where the walk stands. */
interface Place {
  unit: UnitBuilder;
  site: Site | undefined;
  inert: Reach["inert"];
  guards: readonly Guard[];
  /** The `if` whose branch this is, directly: a bare failure here asserts the opposite. */
  branch: Guard | undefined;
  tables: readonly SyntaxNode[][];
  /** Inside a callback, a `throw` is more often a stub's behaviour than a check. */
  inCallback: boolean;
  /** Why control may not get here, where no condition in the text says so. */
  doubt?: string;
}

/** How a statement can keep those after it from running. `quiet` is without failing or skipping the test. */
interface Exit {
  quiet: boolean;
  unless?: Guard;
}

/** Finds the file's tests and helpers, and for each assertion whether it can run and fail. */
export function readUnits(file: SourceFile): Unit[] {
  const walk = new Walk();
  walk.sequence(file.root.namedChildren, entering(walk.open("file", "", undefined, file.root, file.root), undefined));
  return walk.units.map((unit) => unit.build());
}

function entering(unit: UnitBuilder, site: Site | undefined): Place {
  return { unit, site, inert: undefined, guards: [], branch: undefined, tables: [], inCallback: false };
}

function reachOf({ inert, guards }: Place): Reach {
  return { inert, guards: guards.map(({ node, negated }) => `${negated ? "!" : ""}${canonical(node)}`) };
}

const SAYS_UNREACHABLE = /\b(should|must)(n'?t| not| never)\b|\bunreachable\b|\bnot (be )?(called|reached)\b/i;

function isFailure(thrown: SyntaxNode, { branch, inCallback }: Place): boolean {
  return (branch !== undefined && !inCallback) || SAYS_UNREACHABLE.test(thrown.spot.text);
}

function unreachable(place: Place): Place {
  return { ...place, inert: "unreachable" };
}

class Walk {
  readonly units: UnitBuilder[] = [];

  open(
    kind: UnitKind,
    name: string,
    parent: UnitBuilder | undefined,
    node: SyntaxNode,
    body?: SyntaxNode,
  ): UnitBuilder {
    const unit = new UnitBuilder(this.units.length, kind, name, parent, node, body);
    this.units.push(unit);
    return unit;
  }

  sequence(statements: readonly SyntaxNode[], start: Place): Exit | undefined {
    let place = start;
    let final: Exit | undefined;
    for (const statement of statements) {
      const exit = this.visit(statement, place);
      if (!exit || final) continue;
      if (!exit.unless) final = exit;
      if (!exit.quiet) continue;
      if (!exit.unless) place = unreachable(place);
      else if (place.guards.length < MAX_GUARDS) place = { ...place, guards: [...place.guards, exit.unless] };
    }
    return final;
  }

  private visit(node: SyntaxNode | undefined, place: Place): Exit | undefined {
    if (!node?.named) return undefined;
    const { language } = node.file;
    const site = language.siteOf(node, place.site);
    if (site) return this.enterSite(site, node, place);

    const skip = language.skipOf(node);
    if (skip) {
      const owner = place.unit.kind === "hook" ? place.unit.parent : place.unit;
      if (place.inert !== "unreachable") owner?.addSkip(skip, place.guards, place.doubt);
      return skip.when === undefined ? { quiet: false } : undefined;
    }
    const claims = language.claimsOf(node);
    return claims ? this.assert(claims, node, place) : this.follow(node, place);
  }

  private follow(node: SyntaxNode, place: Place): Exit | undefined {
    const { shape } = node;
    switch (shape?.is) {
      case "literal":
      case "import":
        return undefined;
      case "block":
        return this.sequence(node.namedChildren, place);
      case "case":
        this.sequence(node.namedChildren, { ...place, branch: undefined, guards: [...place.guards, caseGuard(node)] });
        return undefined;
      case "if":
        return this.branch(shape, place);
      case "loop":
        return this.loop(shape, place);
      case "try":
        return this.attempt(shape, place);
      case "function":
        return this.enterFunction(shape, node, place);
      case "call":
        return this.call(shape, node, place);
      case "exit":
        this.children(node, place);
        if (shape.how === "halt" && place.unit.kind !== "helper" && !place.inCallback) {
          this.units[0]?.addSkip({ node, effect: "skip" }, place.guards, place.doubt);
        }
        if (shape.how !== "throw") return { quiet: shape.how !== "halt" };
        return isFailure(node, place) ? this.assert([{ meaning: "fail" }], node, place) : { quiet: false };
      default:
        return this.children(node, place);
    }
  }

  private children(node: SyntaxNode, place: Place): Exit | undefined {
    const exits = node.namedChildren.map((child) => this.visit(child, place));
    // Only a node that merely wraps a statement passes its exit on.
    return exits.length === 1 ? exits[0] : undefined;
  }

  private enterSite(site: Site, node: SyntaxNode, place: Place): undefined {
    const unit = this.open(site.kind, site.name, place.unit, node, site.body);
    unit.focus = site.focus;
    unit.unconventional = site.unconventional;
    unit.uncollected = place.inert === "unreachable" ? "the code that declares it never runs" : site.uncollected;
    for (const skip of site.skips ?? []) {
      if (site.kind === "hook") place.unit.addSkip(skip, place.guards);
      else unit.addSkip(skip);
    }
    if (site.kind !== "hook") {
      for (const guard of place.guards)
        unit.addSkip({ node, effect: "skip", when: guard.node, unless: !guard.negated });
    }
    for (const rows of [...place.tables, site.rows ?? []]) unit.addRows(rows);
    if (site.rows?.length === 0) unit.uncollected ??= "its table of cases is empty";
    // A hook's skips reach its neighbours, so they keep the conditions under which it was declared.
    const inside = { ...entering(unit, site), guards: site.kind === "hook" ? place.guards : [] };
    for (const claim of site.claims ?? []) unit.addClaim(claim, claim.node, reachOf(inside));
    const byName = site.body?.shape?.is === "name" ? site.body : undefined;
    if (byName) unit.addCall({ is: "call", name: byName.text, args: [] }, byName, reachOf(inside));
    this.visit(site.body, inside);
    return undefined;
  }

  private enterFunction(shape: FunctionShape, node: SyntaxNode, place: Place): undefined {
    const declaration = shape.name ? node : node.parent;
    const name = shape.name ?? shapeAs(node.parent, "binding")?.name;
    const isNested = place.unit.kind !== "file" && place.unit.kind !== "suite";
    if (name && declaration && !isNested) {
      this.visit(shape.body, entering(this.open("helper", name, place.unit, declaration, shape.body), place.site));
      return undefined;
    }
    const isStatement = declaration?.closest(({ shape: outer }) => outer !== undefined)?.shape?.is === "block";
    const neverCalled =
      !shape.exposed && name !== undefined && /^\w+$/.test(name) && isStatement && mentionsOf(name, node.file) === 1;
    const inside = { ...place, branch: undefined, inCallback: true, doubt: "a callback runs" };
    this.visit(shape.body, neverCalled ? unreachable(inside) : inside);
    return undefined;
  }

  private assert(claims: readonly Claim[], node: SyntaxNode, place: Place): Exit | undefined {
    const { unit, branch } = place;
    for (const rows of place.tables) unit.addRows(rows);
    for (const claim of claims) {
      if (claim.meaning === "fail" && branch) {
        const reach = reachOf({ ...place, guards: place.guards.filter((guard) => guard !== branch) });
        unit.addClaim(
          { meaning: "truthy", subject: branch.node, negated: !branch.negated },
          branch.node.parent ?? node,
          reach,
        );
      } else {
        // Failing on any error says no more than that there is none.
        const forbidsErrors = claim.meaning === "fail" && place.doubt === IN_HANDLER;
        unit.addClaim(forbidsErrors ? { meaning: "no-error" } : claim, node, reachOf(place));
      }
    }
    // Callbacks and blocks among the arguments may hold assertions of their own.
    node.each((inner) => {
      if (inner === node || (inner.shape?.is !== "function" && inner.shape?.is !== "block")) return true;
      this.visit(inner, { ...place, branch: undefined, inCallback: true });
      return false;
    });
    return claims.some(({ meaning }) => meaning === "fail") ? { quiet: false } : undefined;
  }

  private call(shape: CallShape, node: SyntaxNode, place: Place): undefined {
    const iteration = iterationOf(shape);
    if (iteration) return this.loop(iteration, place);
    place.unit.addCall(shape, node, reachOf(place));
    if (!shape.receiver && place.unit.kind === "test") for (const rows of place.tables) place.unit.addRows(rows);
    this.children(node, place);
    return undefined;
  }

  private branch({ setup, condition, whenTrue, whenFalse }: IfShape, place: Place): Exit | undefined {
    this.visit(setup, place);
    this.visit(condition, place);
    const holds = conditionOf(condition);
    const known = holds.length === 0 ? false : isAlways(holds) || undefined;
    const [onTrue, onFalse] = [whenTrue, whenFalse].map((body, negated) => {
      const guard = { node: condition, negated: negated === 1 };
      if (known === undefined) return this.visit(body, { ...place, branch: guard, guards: [...place.guards, guard] });
      return this.visit(body, known === guard.negated ? { ...unreachable(place), branch: guard } : place);
    });
    if (known !== undefined) return known ? onTrue : onFalse;
    const [trueEnds, falseEnds] = [onTrue, onFalse].map((exit) => (exit?.unless ? undefined : exit));
    if (trueEnds && falseEnds) return { quiet: trueEnds.quiet || falseEnds.quiet };
    const exit = trueEnds ?? falseEnds;
    return exit && { quiet: exit.quiet, unless: { node: condition, negated: exit === trueEnds } };
  }

  private loop(loop: Partial<Record<"over" | "condition" | "body", SyntaxNode | undefined>>, place: Place): undefined {
    const { over, condition, body } = loop;
    this.visit(over ?? condition, place);
    const rows = rowsOf(over);
    // An empty list behind a name is usually filled before the loop.
    const never = shapeAs(over, "list")?.items.length === 0 || (condition && conditionOf(condition).length === 0);
    const inside = {
      ...place,
      branch: undefined,
      tables: rows ? [...place.tables, rows] : place.tables,
      doubt: place.doubt ?? "a loop runs",
    };
    this.visit(body, never ? unreachable(inside) : inside);
    return undefined;
  }

  private attempt(shape: TryShape, place: Place): undefined {
    const outside = { ...place, branch: undefined };
    this.visit(shape.body, swallowsFailures(shape) ? { ...outside, inert: place.inert ?? "swallowed" } : outside);
    for (const { body } of shape.handlers) this.visit(body, { ...outside, doubt: IN_HANDLER });
    for (const part of shape.rest ?? []) this.visit(part, outside);
    return undefined;
  }
}

function caseGuard(node: SyntaxNode): Guard {
  return { node: node.children.find((child) => child.named) ?? node, negated: false };
}
