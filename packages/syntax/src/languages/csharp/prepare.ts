import {
  blank,
  blankSpans,
  type Conditional,
  conditionalsIn,
  directiveSpans,
  type Span,
} from "../swift-csharp/directives";

const REGION = /^[ \t]{0,200}#[ \t]{0,40}(?:end)?region\b.*/gm;
const LOOK_BACK = 2000;

/**
 * The grammar takes `#if` around whole statements only, and C# allows it anywhere. So the directives are blanked, and
 * put back as nodes after the parse. Where the arms are alternatives for a part of one statement, the first is kept.
 */
export function prepare(text: string): string {
  const spans = conditionalsIn(text).flatMap((conditional): Span[] => {
    const second = conditional.arms[1];
    const dropped: Span[] = second && !keepsAllArms(conditional, text) ? [[second.start, conditional.end]] : [];
    return [...directiveSpans(conditional), ...dropped];
  });
  const regions = [...text.matchAll(REGION)].map(({ 0: line, index }): Span => [index, index + line.length]);
  return blankSpans(text, [...spans, ...regions]);
}

function keepsAllArms({ start, arms }: Conditional, text: string): boolean {
  const before = codeOf(text.slice(Math.max(0, start - LOOK_BACK), start));
  const bodies = arms.map(({ end, bodyEnd }) => codeOf(text.slice(end, bodyEnd)));
  if (!bodies.every(isBalanced)) return false;
  const followsItem = before === "" || ";{}]:,".includes(before.slice(-1));
  return followsItem && bodies.every((body) => body === "" || ";}],".includes(body.slice(-1)));
}

/** Roughly: without strings, comments and directives. */
function codeOf(text: string): string {
  return text.replace(/"(?:[^"\\\n]|\\.){0,500}"|'.'|\/\/.*|#.*|\/\*[^*]{0,500}\*\//g, "").trim();
}

function isBalanced(code: string): boolean {
  return code.split(/[({]/).length === code.split(/[)}]/).length;
}

/** Valid C# that the grammar rejects. Facts quote the file itself, so a respelt name keeps its spelling. */
export function repair(text: string): string {
  return (
    text
      .replace(/^#[:!].*/gm, blank)
      .replace(/\bparams (?=\w[\w.]{0,80}<)|\bref (?=partial struct\b)/g, blank)
      // An assignment through `?.`.
      .replace(/\?(?=\.[\w.]{1,200} [-+|]?= )/g, blank)
      // A collection whose first item reads as an attribute's target.
      .replace(/(?<=\[)(?:method|type|field|event|param|property|module|assembly)(?=[\],.])/g, (word) =>
        word.toUpperCase(),
      )
  );
}
