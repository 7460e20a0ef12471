import type { ClaimReader } from "../jvm/assertions";
import { matcherValueClaims } from "../jvm/matcher-values";
import { matcherClaims } from "../jvm/matchers";

const LIBRARY = /kotest|kotlintest|kluent/;

/** Kotest's and Kluent's `x shouldBe 1`, `x.shouldBeEmpty()` and `x should startWith("a")`. */
export const shouldClaims: ClaimReader = ({ name: written, receiver, args }, node) => {
  const name = written.replaceAll("`", "").replace(/ (\w)/g, (_, initial: string) => initial.toUpperCase());
  if (!receiver || !/^should([A-Z]|$)/.test(name)) return undefined;
  const given = args.filter(({ shape }) => shape?.is !== "function");
  if (/^should(Not)?$/.test(name)) return given[0] && matcherValueClaims(given[0], receiver, name === "shouldNot");
  const claims = matcherClaims(name, given, receiver);
  // `policy.shouldRetry()` is the code under test.
  const isKnown =
    claims[0]?.meaning !== "other" && /^should(Not)?(Be|Have|Contain|StartWith|EndWith|Match|Equal)/.test(name);
  const isImported = LIBRARY.test(node.file.importOf(written)?.from ?? "");
  return isKnown || isImported || node.type === "infix_expression" ? claims : undefined;
};
