import { numberOf } from "../../model/constants";
import { type CallShape, entryOf } from "../../shape";
import type { SyntaxNode } from "../../tree";

type Place = [keyword: string, position?: number];

interface Margins {
  relative: Place;
  absolute: Place;
  defaults: [relative: number, absolute: number];
}

const NUMPY: Margins = { relative: ["rtol", 2], absolute: ["atol", 3], defaults: [1e-5, 1e-8] };
const MARGINS: Readonly<Record<string, Margins>> = {
  approx: { relative: ["rel", 1], absolute: ["abs", 2], defaults: [1e-6, 1e-12] },
  "math.isclose": { relative: ["rel_tol"], absolute: ["abs_tol"], defaults: [1e-9, 0] },
  isclose: NUMPY,
  allclose: NUMPY,
  assert_allclose: { ...NUMPY, defaults: [1e-7, 0] },
  assert_close: { ...NUMPY, defaults: [1.3e-6, 1e-5] },
};
const DEFAULT_PLACES = 7;

/** The largest difference that passes. A relative one is taken of the expected number, or else of 1. */
export function toleranceOf(name: string, call: CallShape, expected: SyntaxNode | undefined): number | undefined {
  const margins = MARGINS[name] ?? MARGINS[call.name];
  if (!margins) return /almost|approx/i.test(name) ? fromPlaces(call) : undefined;
  const given = [margins.relative, margins.absolute].map((place) => argumentAt(call, place));
  const [relative, absolute] = given.map((node, index) => (node ? numberOf(node) : margins.defaults[index]));
  if (relative === undefined || absolute === undefined) return undefined;
  // pytest drops its default relative margin when only an absolute one is given.
  if (call.name === "approx" && given[1] && !given[0]) return absolute;
  return relative * Math.abs(numberOf(expected) ?? 1) + absolute;
}

function fromPlaces(call: CallShape): number | undefined {
  const delta = argumentAt(call, ["delta"]);
  if (delta) return numberOf(delta);
  const given = argumentAt(call, ["places", 2]) ?? argumentAt(call, ["decimal"]) ?? argumentAt(call, ["significant"]);
  const places = given ? numberOf(given) : DEFAULT_PLACES;
  return places === undefined ? undefined : 10 ** -places / 2;
}

function argumentAt({ args, named }: CallShape, [keyword, position]: Place): SyntaxNode | undefined {
  return entryOf(named, keyword) ?? (position === undefined ? undefined : args[position]);
}
