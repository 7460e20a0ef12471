import { Draft, type Span } from "./draft";
import { type Macro, macrosIn, roleOf } from "./macro-uses";
import { mendConditionals } from "./ragged";

const MAX_ARGUMENT_LENGTH = 500;

/** Where a function would take a value, a macro may take a statement, a declaration, a type or an operator. */
const NO_VALUES = [
  /^(?:throw|using|typedef|delete)\b|;$/,
  /^(?!(?:new|sizeof|not|co_await)\b)[\w:<>]+(?: | [&*]+|[&*]+ )(?!(?:and|or)\b)\w+ ?(?:[({=]|$)/,
  /^(?:const|unsigned|struct|int|char|long|short|float|double|bool|void)\b(?! ?[({])|[*&]$/,
  /^[<>=!]=?$/,
];

const FEATURE_TEST = /(?<=HAS_(?:INCLUDE|CPP_ATTRIBUTE)\()[<"]?[\w./:-]{1,80}[>"]?(?=\))/gi;

/** Valid C++ that the grammar rejects, and what to put in its place. */
const UNKNOWN_TO_GRAMMAR: readonly [RegExp, string][] = [
  [/(?<== )\{\}(?=[,)])/g, "0"],
  [/->\*/g, "->"],
  [/(?<=\busing )typename\b|\btypename(?= [\w:]{1,80}[({])/g, ""],
  [/\b(?:extern )?template(?= \w{1,80}[ :])(?<![.>:]\s?template)/g, ""],
  [/(?<=type ?)\*(?= =)/g, ""],
];

/** `TEST_CASE("adds", "[cart]") { ... }` parses as a function once each argument is a plain name. */
export function prepare(text: string): string {
  const draft = new Draft(text);
  for (const directive of draft.directives) freeComments(draft, directive);
  for (const { name, start, end, open } of macrosIn(draft)) {
    if (name === "END_TEST") draft.blank({ start, end });
    if (open === undefined || !draft.startsStatement(start)) continue;
    // Boost opens and closes a suite with macros in place of braces.
    const opensSuite = /^BOOST_(AUTO|FIXTURE)_TEST_SUITE$/.test(name) && /\s/.test(text.charAt(end));
    if (opensSuite) draft.put(end, "{");
    if (name === "BOOST_AUTO_TEST_SUITE_END") draft.put(start, "}".padEnd(end - start));
    if (opensSuite || draft.code[draft.next(end)] === "{") {
      for (const argument of draft.argumentsAt(open)) draft.mask(argument);
    }
  }
  return draft.toString();
}

/** Takes out the macros and conditionals that only make sense to a preprocessor. */
export function repair(text: string): string {
  const draft = new Draft(text.replace(FEATURE_TEST, (test) => "_".repeat(test.length)));
  for (const [pattern, spelling] of UNKNOWN_TO_GRAMMAR) {
    for (const { index, 0: found } of draft.code.matchAll(pattern)) draft.put(index, spelling.padEnd(found.length));
  }
  let done = 0;
  for (const macro of macrosIn(draft)) {
    if (macro.start >= done && mendMacro(draft, macro, draft.next(done) === macro.start)) done = macro.end;
  }
  // With the macros gone, it shows where statements end.
  const plain = new Draft(draft.toString());
  mendConditionals(plain);
  return plain.toString();
}

/** Whether all of it was dealt with, its arguments included. */
function mendMacro(draft: Draft, macro: Macro, followsMacro: boolean): boolean {
  const role = roleOf(draft, macro, followsMacro);
  if (role === "decoration") draft.blank(macro);
  else if (role === "keyword") draft.blank({ start: macro.start, end: macro.open ?? macro.end });
  else if (role === "type") draft.mask(macro);
  else if (role === "string") {
    draft.mask(macro);
    draft.put(macro.start, '"');
    draft.put(macro.end - 1, '"');
  } else {
    if (role === "statement" && /\s/.test(draft.text.charAt(macro.end))) draft.put(macro.end, ";");
    maskNonValues(draft, macro);
    return false;
  }
  return true;
}

/** The grammar takes a comment on a directive's line for a part of it, or stumbles over it. */
function freeComments(draft: Draft, { name, start, end }: Span & { name: string }): void {
  if (name !== "define" && name !== "pragma") return;
  if (/^[ \t]+\/[/*]/.test(draft.text.slice(end, end + MAX_ARGUMENT_LENGTH))) draft.put(end, "\n");
  for (const { index, 0: comment } of draft.text.slice(start, end).matchAll(/\/\*[\s\S]{0,2000}?\*\//g)) {
    draft.mask({ start: start + index, end: start + index + comment.length });
  }
}

function maskNonValues(draft: Draft, { name, open }: Macro): void {
  const isSignature = /^MOCK_\w*METHOD/.test(name);
  for (const argument of open === undefined ? [] : draft.argumentsAt(open)) {
    if (argument.end - argument.start > MAX_ARGUMENT_LENGTH) continue;
    const written = draft.code.slice(argument.start, argument.end);
    if (isSignature || NO_VALUES.some((pattern) => pattern.test(written))) draft.mask(argument);
  }
}
