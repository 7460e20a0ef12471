import type { Claim } from "../../language";
import { chainOf, type Link, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { importsAny } from "./libraries";
import { equality, matcherClaims } from "./matchers";

/** A matcher that is a value, as in Hamcrest's `is(not(empty()))` and Kotest's `should startWith("a")`. */
export function matcherValueClaims(matcher: SyntaxNode, subject: SyntaxNode, negated: boolean): Claim[] {
  const links = chainOf(matcher);
  const last = links.at(-1);
  if (!last?.args) return [{ meaning: "other", negated, subject, expected: [matcher] }];
  const { name, args } = last;
  const [first] = args;
  if (first && /^(is|not|be)$/.test(name)) {
    const flipped = negated !== (name === "not");
    if (isMatcher(first)) return matcherValueClaims(first, subject, flipped);
    return [{ ...equality(subject, first, false), negated: flipped, subject }];
  }
  const parts = /^(and|or)$/.test(name) ? links.flatMap((link) => link.args ?? []) : args;
  if (/^(allOf|and)$/.test(name) && !negated) return parts.flatMap((part) => matcherValueClaims(part, subject, false));
  if (/^(anyOf|or)$/.test(name)) return [{ meaning: "one-of", negated, subject, expected: parts }];
  if (name === "anything" && !negated) return [{ meaning: "other", subject, inert: "tautology" }];
  const claims = matcherClaims(respelt(last), args, subject);
  return claims.map((claim) => ({ ...claim, negated: Boolean(claim.negated) !== negated }));
}

/** Two of Hamcrest's names mean something else in every other library. */
function respelt({ name, node }: Link): string {
  if (name === "any") return "instanceOf";
  const isHamcrest = importsAny(node.file, /^org\.hamcrest/);
  return isHamcrest && /^(contains|arrayContaining)$/.test(name) ? "containsExactly" : name;
}

function isMatcher(node: SyntaxNode): boolean {
  const call = shapeAs(node, "call");
  if (!call || (call.receiver && !/(Matchers|^Is\w*)$/.test(call.receiver.text))) return false;
  const origin = node.file.importOf(call.name)?.from ?? "";
  return (
    /[mM]atcher|hamcrest/.test(origin) ||
    /^(is|not|allOf|anything)$/.test(call.name) ||
    matcherClaims(call.name, call.args, node)[0]?.meaning !== "other"
  );
}
