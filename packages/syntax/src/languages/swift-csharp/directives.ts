/** One arm of an `#if`. Offsets are those of its directive's line, from the `#` on. */
export interface Arm {
  start: number;
  end: number;
  /** Undefined for `#else`. */
  condition: { start: number; end: number } | undefined;
  /** Where the next directive of the same `#if` starts. */
  bodyEnd: number;
}

/** From an `#if` to the end of its `#endif`. */
export interface Conditional {
  start: number;
  end: number;
  arms: Arm[];
}

const DIRECTIVE = /^([ \t]{0,200})#[ \t]{0,40}(if|elif|elseif|else|endif)\b(.*)/gm;
const MAX_NESTING = 50;
const MAX_ARMS = 50;

/** Read from the text, because both grammars accept directives in some places only. Inner ones come first. */
export function conditionalsIn(text: string, isCode: (offset: number) => boolean = () => true): Conditional[] {
  const closed: Conditional[] = [];
  const open: Arm[][] = [];
  for (const { 0: line, 1: indent = "", 2: keyword, 3: rest = "", index } of text.matchAll(DIRECTIVE)) {
    const [start, end] = [index + indent.length, index + line.length];
    if (!isCode(start)) continue;
    if (keyword === "if") open.push([]);
    const arms = open.at(-1);
    if (!arms) continue;
    const previous = arms.at(-1);
    if (previous) previous.bodyEnd = start;
    if (keyword === "endif") {
      if (open.length <= MAX_NESTING && arms.length <= MAX_ARMS)
        closed.push({ start: arms[0]?.start ?? start, end, arms });
      open.pop();
    } else {
      const from = end - rest.length;
      const condition = { start: from, end: from + rest.replace(/\/[/*].*/, "").length };
      arms.push({ start, end, bodyEnd: end, condition: keyword === "else" ? undefined : condition });
    }
  }
  return closed;
}

export type Span = readonly [start: number, end: number];

/** The lines of the directives themselves. */
export function directiveSpans({ arms, end }: Conditional): Span[] {
  return [...arms.map((arm): Span => [arm.start, arm.end]), [arms.at(-1)?.bodyEnd ?? end, end]];
}

/** Keeps every offset and line. Spans may overlap. */
export function blankSpans(text: string, spans: readonly Span[]): string {
  let result = "";
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (end > result.length)
      result += text.slice(result.length, start) + blank(text.slice(Math.max(start, result.length), end));
  }
  return result + text.slice(result.length);
}

export function blank(text: string): string {
  return text.replace(/[^\r\n]/g, " ");
}
