import { type AST, RegExpParser } from "@eslint-community/regexpp";

/** Past any of these, two patterns count as merely different. */
const MAX_SOURCE_LENGTH = 400;
const MAX_STATES = 1500;
const MAX_VISITED = 3000;

/** Every ASCII character, and one that stands for all others. */
const ALPHABET = [...Array(128).keys(), 0x4e16];
const SETS = { digit: /\d/, space: /\s/, word: /\w/ } as const;

type Accepts = (code: number) => boolean;

/** A state of an automaton. `free` are reached without reading anything. */
interface State {
  id: number;
  free: State[];
  step?: { accepts: Accepts; to: State };
}

class Unsupported extends Error {}

/** Whether `after` finds a match in every text in which `before` does, and in some other. Neither pattern is run. */
export function matchesMore(before: string, after: string): boolean {
  if (before === after || Math.max(before.length, after.length) > MAX_SOURCE_LENGTH) return false;
  try {
    const extra = [...new Set([...before, ...after].map((char) => char.charCodeAt(0)))].filter((code) => code > 127);
    return isProperSubset(new Automaton(before), new Automaton(after), [...ALPHABET, ...extra]);
  } catch (error) {
    if (error instanceof Unsupported || error instanceof SyntaxError) return false;
    throw error;
  }
}

/** Reads all texts with both at once, looking for one that only one of them accepts. */
function isProperSubset(narrow: Automaton, wide: Automaton, alphabet: readonly number[]): boolean {
  const letters = new Map(alphabet.map((code) => [narrow.classOf(code) + wide.classOf(code), code])).values();
  const distinct = [...letters];
  const seen = new Set<string>();
  const queue = [[closure([narrow.start]), closure([wide.start])]];
  let isProper = false;
  for (const [inNarrow = [], inWide = []] of queue) {
    const key = [inNarrow, inWide].map((states) => states.map(({ id }) => id).sort()).join("|");
    if (seen.has(key)) continue;
    if (seen.add(key).size > MAX_VISITED) throw new Unsupported();
    const [byNarrow, byWide] = [inNarrow.includes(narrow.end), inWide.includes(wide.end)];
    if (byNarrow && !byWide) return false;
    isProper ||= byWide && !byNarrow;
    for (const code of distinct) queue.push([advance(inNarrow, code), advance(inWide, code)]);
  }
  return isProper;
}

function advance(states: readonly State[], code: number): State[] {
  return closure(states.flatMap(({ step }) => (step?.accepts(code) ? step.to : [])));
}

function closure(states: readonly State[]): State[] {
  const reached = new Set(states);
  for (const { free } of reached) for (const next of free) reached.add(next);
  return [...reached];
}

class Automaton {
  private readonly states: State[] = [];
  readonly start = this.state();
  readonly end = this.state();

  constructor(source: string) {
    const portable = source.replace(/^\\A/, "^").replace(/\\[zZ]$/, "$");
    for (const { elements } of new RegExpParser().parsePattern(portable).alternatives) {
      const [first, last] = [elements[0], elements.at(-1)];
      const isAnchor = (element: AST.Element | undefined, kind: string): boolean =>
        element?.type === "Assertion" && element.kind === kind;
      const [opens, closes] = [isAnchor(first, "start"), isAnchor(last, "end")];
      const inner = elements.slice(Number(opens), elements.length - Number(closes));
      const matched = this.sequence(inner, opens ? this.start : this.anything(this.start));
      (closes ? matched : this.anything(matched)).free.push(this.end);
    }
  }

  /** Equal for characters that no state tells apart. */
  classOf(code: number): string {
    return this.states.map(({ step }) => (step ? Number(step.accepts(code)) : "")).join("");
  }

  private state(from?: State): State {
    if (this.states.length >= MAX_STATES) throw new Unsupported();
    const state: State = { id: this.states.length, free: [] };
    this.states.push(state);
    from?.free.push(state);
    return state;
  }

  private anything(from: State): State {
    const loop = this.state(from);
    loop.step = { accepts: () => true, to: loop };
    return this.state(loop);
  }

  private sequence(elements: readonly AST.Element[], from: State): State {
    return elements.reduce((at, element) => this.element(element, at), from);
  }

  private element(element: AST.Element, from: State): State {
    if (element.type === "Quantifier") return this.repeated(element, from);
    const to = this.state();
    if (element.type === "Group" || element.type === "CapturingGroup") {
      for (const { elements } of element.alternatives) this.sequence(elements, this.state(from)).free.push(to);
    } else {
      this.state(from).step = { accepts: acceptorOf(element), to };
    }
    return to;
  }

  private repeated({ element, min, max }: AST.Quantifier, from: State): State {
    let at = from;
    for (let count = 0; count < min; count++) at = this.element(element, at);
    const to = this.state(at);
    if (max === Number.POSITIVE_INFINITY) {
      this.element(element, to).free.push(to);
      return this.state(to);
    }
    for (let count = min; count < max; count++) {
      at = this.element(element, at);
      at.free.push(to);
    }
    return to;
  }
}

function acceptorOf(node: AST.Element | AST.CharacterClassElement): Accepts {
  if (node.type === "Character") return (code) => code === node.value;
  if (node.type === "CharacterClassRange") return (code) => node.min.value <= code && code <= node.max.value;
  if (node.type === "CharacterClass") {
    const members = node.elements.map(acceptorOf);
    return (code) => members.some((accepts) => accepts(code)) !== node.negate;
  }
  if (node.type !== "CharacterSet" || node.kind === "property") throw new Unsupported();
  // Whether a dot matches a line break depends on flags, which are not compared.
  if (node.kind === "any") return () => true;
  return (code) => SETS[node.kind].test(String.fromCharCode(code)) !== node.negate;
}
