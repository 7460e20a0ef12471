import { blankSpans, conditionalsIn, directiveSpans } from "../swift-csharp/directives";

/** The grammar rejects `#if` among a type's members. The directives are put back as nodes after the parse. */
export function prepare(text: string): string {
  return blankSpans(text, conditionalsIn(text).flatMap(directiveSpans));
}

/** Valid Swift that the grammar rejects. */
export function repair(text: string): string {
  return text;
}
