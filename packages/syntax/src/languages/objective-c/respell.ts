import { Draft } from "../cpp/draft";
import * as cpp from "../cpp/respell";

const SPEC_BOUNDS =
  /^(?:(?:Quick)?Spec(?:Begin\(\w+\)|End)|SharedExamples?(?:Groups)?(?:Begin\(\w+\)|End)|SPEC_BEGIN\(\w+\)|SPEC_END)/gm;
/** Apple's annotations, which may follow almost any declaration. */
const ANNOTATION =
  /\b(?:NS|(?:[A-Z]{2,4}_)?API|CF|UI|DEPRECATED|__(?:OSX|IOS|TVOS|WATCHOS))_(?!ENUM|OPTIONS|(?:CLOSED|ERROR)_ENUM)[A-Z_]+\b/g;
const ENUMERATION = /\btypedef\s+(?:NS|CF)_(?:\w*ENUM|OPTIONS)\s*\([\w\s]+,(?=\s*\w+\s*\)\s*\{)/g;

/** Without the macros that open and close it, a spec is a list of calls. */
export function prepare(text: string): string {
  return cpp.prepare(text.replace(SPEC_BOUNDS, (macro) => " ".repeat(macro.length)));
}

export function repair(text: string): string {
  const draft = new Draft(text);
  for (const { index: start, 0: name } of draft.code.matchAll(ANNOTATION)) {
    const end = start + name.length;
    draft.blank({ start, end: draft.code[end] === "(" ? (draft.closerOf(end) ?? end) + 1 : end });
  }
  // `typedef NS_ENUM(NSInteger, State) {` becomes `enum State {`.
  for (const { index: start, 0: opening } of draft.code.matchAll(ENUMERATION)) {
    draft.blank({ start, end: start + opening.length });
    draft.put(start, "enum");
    draft.put(draft.code.indexOf(")", start), " ");
  }
  return cpp.repair(draft.toString());
}
