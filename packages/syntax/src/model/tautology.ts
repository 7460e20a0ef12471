import type { Claim } from "../language";
import { shapeAs, unwrap } from "../shape";
import type { SyntaxNode } from "../tree";
import { nameSet } from "../vocabulary";
import { bindingOf, resolveConstant } from "./bindings";
import { canonical } from "./canonical";
import { conditionOf, isAlways } from "./conditions";
import { constantOf } from "./constants";

const REFLEXIVE = nameSet("equal approx contains <= >=");
const ABOUT_BEHAVIOUR = nameSet("throws no-error fail snapshot other");
const MATCHES_ANYTHING = /^\^?(\(\?:\)|\.[*?]|\[\\s\\S\]\*)?$/;

/** Whether the outcome is settled by the assertion's own text, whatever the code under test does. */
export function isTautology({ meaning, negated = false, subject, expected: given }: Claim): boolean {
  if (!subject || ABOUT_BEHAVIOUR.has(meaning)) return false;
  const expected = (given ?? []).filter((node) => node !== undefined);
  const [first] = expected;

  if (meaning === "truthy" || meaning === "true" || meaning === "false") {
    const condition = conditionOf(subject, negated !== (meaning === "false"));
    if (condition.length === 0 || isAlways(condition)) return condition.length > 0;
  }
  if (meaning === "equal" && first && isFixed(subject) && isFixed(first)) {
    const [left, right] = [subject, first].map((node) => constantOf(node) ?? canonical(node));
    return (left === right) !== negated;
  }
  if (isFixed(subject) && expected.every(isFixed)) return true;
  if (negated || !first) return false;
  if (meaning === "contains" && matchesAnything(first)) return true;
  if (meaning[0] === "<" && /^(Infinity|Number \. (MAX_VALUE|POSITIVE_INFINITY))$/.test(canonical(first))) return true;
  return REFLEXIVE.has(meaning) && isSameValue(subject, first);
}

/** Written out on the spot. A named constant does not count: checking its value is a real test. */
function isFixed(node: SyntaxNode): boolean {
  const { shape } = unwrap(node);
  if (shape?.is === "list") return shape.items.every(isFixed);
  if (shape?.is === "record") return shape.entries.every(({ value }) => isFixed(value));
  if (shape?.is === "binary") return isFixed(shape.left) && isFixed(shape.right);
  if (shape?.is === "name") return isLocalConstant(node);
  return shape?.is === "literal" || (shape?.is === "not" && isFixed(shape.operand));
}

function isLocalConstant(node: SyntaxNode): boolean {
  const value = resolveConstant(node);
  const enclosing = node.closest(({ shape }) => shape?.is === "function");
  return value.shape?.is === "literal" && enclosing?.contains(value) === true;
}

function matchesAnything(node: SyntaxNode): boolean {
  const pattern = shapeAs(node, "pattern");
  return pattern ? MATCHES_ANYTHING.test(pattern.source) : constantOf(node) === "";
}

/** By text and not by value: awaiting or converting something is the very thing that some tests check. */
function isSameValue(a: SyntaxNode, b: SyntaxNode): boolean {
  const [left, right] = [a, b].map(({ text }) => text.replace(/\s/g, ""));
  const aliasOf = (node: SyntaxNode): string | undefined => constantInitialiser(node)?.text;
  // Comparing two objects that are built alike is how equality and hashing are tested.
  const isBuilt = shapeAs(a, "call")?.constructs || /^new\b|::new\(|hash(Code|Value)?(\(\))?$|^hash\(/i.test(a.text);
  return (left === right && !isBuilt) || aliasOf(a) === right || aliasOf(b) === left;
}

/** The `b` of `const a = b`, for a use of `a`. */
function constantInitialiser(use: SyntaxNode): SyntaxNode | undefined {
  const binding = shapeAs(bindingOf(use), "binding");
  return binding?.constant && binding.value?.shape?.is === "name" ? binding.value : undefined;
}
