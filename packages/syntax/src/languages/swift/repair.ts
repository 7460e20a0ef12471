import { blank, blankSpans, conditionalsIn, directiveSpans } from "../swift-csharp/directives";

/** The grammar rejects `#if` among a type's members. The directives are put back as nodes after the parse. */
export function prepare(text: string): string {
  return blankSpans(text, conditionalsIn(text).flatMap(directiveSpans));
}

/** None of these bears on what a test checks. */
const BLANKED = [
  /(?<=@\w{1,40})\(\)/g,
  // On a local variable, the grammar takes no modifier at all.
  /\bnonisolated\(unsafe\)/g,
  /(?<=\bthrows)\([^()\n]{1,100}\)/g,
  /(?<=\bnonisolated)\(nonsending\)/g,
  /(?<=[:>] |inout )(?:sending|isolated|__owned|__shared) (?=[@(A-Z[]|some |any )/g,
  /(?<=[=(,:] ?|return )(?:consume|copy|unsafe) (?!in\b|[ai]s\b|else\b)(?=[a-z])/g,
  /(?<=\bin )try (?:await )?(?=\w.{0,200}\{$)/gm,
  /(?<=^[ \t]{0,80})#(?:error|warning|sourceLocation)\(.*/gm,
  // A comma after the last argument.
  /,(?=\s{0,200}\))/g,
];

/** These are made plain names. Facts quote the file itself, so they keep their spelling. */
const RESPELT = [
  /#(?:_sourceLocation|isolation)\b/g,
  // The empty tuple, as a value.
  /(?<=[(:,=] ?|\b(?:return|in) |^[ \t]{1,80})\(\)(?! ?(?:->|throws|async|in\b))/gm,
  // A raw identifier, which is how a test gets a title with spaces.
  /(?<=\b(?:func|struct|class|enum|case) )`[^`\n]{1,400}`/g,
];

const OPTIONAL_BINDINGS = /\b(?:if|guard|while) (?:let|var)\s[^{}]{1,1000}/g;

/** Swift 2, which old commits hold, wrote `if let a = b, c = d where e`. */
function modernised(condition: string): string {
  return condition.replace(/(?<=,\s{1,80}\w{1,80} )=(?= )/g, "+").replace(/(?<=\s)where(?=\s)/g, ",    ");
}

/** Valid Swift that the grammar rejects. */
export function repair(text: string): string {
  const current = text.replace(OPTIONAL_BINDINGS, modernised);
  const blanked = BLANKED.reduce((result, pattern) => result.replace(pattern, blank), current);
  return RESPELT.reduce((result, pattern) => result.replace(pattern, ({ length }) => "x".repeat(length)), blanked);
}
