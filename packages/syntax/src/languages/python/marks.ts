import type { SkipMark } from "../../language";
import { resolve } from "../../model/bindings";
import { canonical } from "../../model/canonical";
import { conditionOf } from "../../model/conditions";
import { entryOf, shapeAs, stringOf } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { qualifiedName } from "./imports";

/** A project's or a framework's own decorator, whose name says that it skips somewhere. */
const SKIPS_SOMEWHERE = /(^|\.)(skip|xfail)_?(if|unless|on|when|for|without)[^.]*$/i;
const REQUIRES = /(^|\.)(requires?|needs)_\w+$/;
const SKIPPING_CALL = /^(skip|skipTest|xfail|importorskip|applymarker|add_marker)$/;

/** The skip that a decorator or a pytest mark stands for. */
export function markOf(node: SyntaxNode): SkipMark | undefined {
  const mark = resolve(node);
  const name = qualifiedName(mark);
  const call = shapeAs(mark, "call");
  const condition = call?.args[0] ?? entryOf(call?.named, "condition");
  switch (/(?:^|\.)(mark\.\w+|\w+)$/.exec(name)?.[1]) {
    case "mark.skip":
    case "skip":
      return { node, effect: "skip" };
    case "mark.skipif":
    case "skipIf":
      return { node, effect: "skip", when: evaluated(condition) };
    case "skipUnless":
      return { node, effect: "skip", when: condition, unless: true };
    case "mark.xfail":
      return { node, effect: "expected-failure", when: evaluated(condition) };
    case "expectedFailure":
      return { node, effect: "expected-failure" };
    default: {
      const skips = SKIPS_SOMEWHERE.test(name) || (REQUIRES.test(name) && !name.includes("mark."));
      return skips ? { node, effect: "skip", when: canonical(mark) } : undefined;
    }
  }
}

/** The skips of `pytest.param(..., marks=...)`, which hold for that case alone. */
export function rowMarksOf(row: SyntaxNode): SkipMark[] {
  const call = shapeAs(row, "call");
  const given = call?.name === "param" ? entryOf(call.named, "marks") : undefined;
  if (!call || !given) return [];
  return (shapeAs(resolve(given), "list")?.items ?? [given]).flatMap((node) => {
    const mark = markOf(node);
    if (!mark || (mark.when && conditionOf(mark.when, mark.unless).length === 0)) return [];
    return [{ node, effect: mark.effect, when: `the case ${call.args.map((arg) => canonical(arg)).join(" ")}` }];
  });
}

export function skipOf(node: SyntaxNode): SkipMark | undefined {
  if (isInPytestmark(node)) return markOf(node);
  if (node.type === "raise_statement") {
    const [error] = node.namedChildren;
    return error && /(^|\.)(SkipTest|skip\.Exception)$/.test(qualifiedName(error))
      ? { node, effect: "skip" }
      : undefined;
  }
  const call = node.type === "call" ? shapeAs(node, "call") : undefined;
  if (!call || (call.receiver && !SKIPPING_CALL.test(call.name))) return undefined;
  const name = qualifiedName(node);
  if (name === "pytest.skip" || call.name === "skipTest") return { node, effect: "skip" };
  if (name === "pytest.xfail") return { node, effect: "expected-failure" };
  const [first] = call.args;
  if (name === "pytest.importorskip") return { node, effect: "skip", when: `${canonical(first)} is missing` };
  return first && /\.(applymarker|add_marker)$/.test(name) ? markOf(first) : undefined;
}

/** pytest evaluates a condition that is given as a string. */
function evaluated(condition: SyntaxNode | undefined): SkipMark["when"] {
  const source = stringOf(condition);
  return source === "True" ? undefined : (source ?? condition);
}

function isInPytestmark({ parent, field }: SyntaxNode): boolean {
  const isListed = parent?.type === "list" || parent?.type === "tuple";
  if (!isListed && field !== "right") return false;
  return (isListed ? parent.parent : parent)?.child("left")?.text === "pytestmark";
}
