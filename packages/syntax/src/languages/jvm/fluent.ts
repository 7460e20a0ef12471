import type { Claim } from "../../language";
import type { Link } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { nameSet } from "../../vocabulary";
import { importsAny } from "./libraries";
import { memberOf, zeroAt } from "./made-nodes";
import { matcherValueClaims } from "./matcher-values";
import { matcherClaims, within } from "./matchers";
import { isStatement, lastStep, withoutClassSuffix } from "./values";

const OPENS = /^(assertThat(Object|List|Collection|Iterable|Stream|Comparable|Path)?|expectThat)$/;
const OPENS_WITH_CODE = /^(assertThatThrownBy|assertThatCode|assertFailure|thenThrownBy)$/;
const OPENS_WITH_TYPE = /^assertThat(ExceptionOfType|\w*(Exception|Error))$/;
const OPENS_TRUTH = /^(assertWithMessage|assertAbout|assert_|expect)$/;
const DESCRIBES =
  /^(as|describedAs|named|withFailMessage|overridingErrorMessage|withRepresentation|inOrder|and)$|^using/;
const NAVIGATES =
  nameSet(`extracting flatExtracting filteredOn first last element elements singleElement single get cause rootCause size
  message asString asList asInstanceOf map prop transform index key comparingElementsUsing ignoringCase ignoringFields
  havingCause havingRootCause`);
/** Their callbacks hold the assertions. */
const DELEGATES = /^(satisfies|allSatisfy|anySatisfy|all|each|given|also|apply|let|run)$/;

/** `assertThat(x).isEqualTo(1)` and its kin in AssertJ, Truth, assertk and Strikt, and Hamcrest's `assertThat(x, is(1))`. */
export function fluentClaims(links: readonly Link[], node: SyntaxNode): Claim[] | undefined {
  const start = links.findIndex((link, index) => opens(link, links.slice(0, index)));
  const opening = links[start];
  if (!opening?.args) return undefined;
  const { name, args } = opening;
  const chain = links.slice(start + 1).filter((link) => !DESCRIBES.test(link.name));
  if (OPENS_WITH_CODE.test(name)) return thrownBy(args.at(-1), [], chain, node);
  if (OPENS_WITH_TYPE.test(name)) {
    const at = chain.findIndex((link) => link.name === "isThrownBy");
    const code = chain[at]?.args?.[0];
    if (name === "assertThatNoException") return [{ meaning: "no-error", subject: lastStep(code) }];
    // The type is part of the function's name, as in `assertThatIllegalStateException()`.
    return code && thrownBy(code, [args[0] ?? opening.node.child("name") ?? opening.node], chain.slice(at + 1), node);
  }
  const [subject, matcher] = [args.at(-2), args.at(-1)];
  if (opening.node === node && subject && matcher && name === "assertThat") {
    // Hamcrest also takes a reason and a plain condition.
    if (subject.shape?.is === "literal" && args.length === 2) return [{ meaning: "true", subject: matcher }];
    if (matcher.shape?.is !== "literal") return matcherValueClaims(matcher, subject, false);
  }
  const claims = args[0] ? chainClaims(args[0], chain, links) : [];
  if (claims.length > 0 || chain.some((link) => DELEGATES.test(link.name)) || args.length > 1) return claims;
  return isStatement(node) && args[0] ? [{ meaning: "other", subject: args[0], inert: "incomplete" }] : undefined;
}

function opens({ name, args, node }: Link, before: readonly Link[]): boolean {
  if (!args) return false;
  if (name === "that") return before.some((link) => OPENS_TRUTH.test(link.name));
  if (name === "then" && before.length === 0) return /assertj/.test(node.file.importOf(name)?.from ?? "");
  return OPENS.test(name) || OPENS_WITH_CODE.test(name) || OPENS_WITH_TYPE.test(name);
}

function thrownBy(
  code: SyntaxNode | undefined,
  named: SyntaxNode[],
  chain: readonly Link[],
  node: SyntaxNode,
): Claim[] {
  const subject = lastStep(code);
  if (chain[0]?.name === "doesNotThrowAnyException") return [{ meaning: "no-error", subject }];
  const details = chain.map((link) => ({ ...link, name: link.name.replace(/^with/, "has") }));
  const claims = chainClaims(subject ?? node, details, chain);
  const type = claims.find((claim) => claim.meaning === "type" && claim.subject === (subject ?? node));
  const expected = type?.expected ?? named.map(withoutClassSuffix);
  return [{ meaning: "throws", subject, expected }, ...claims.filter((claim) => claim !== type)];
}

function chainClaims(start: SyntaxNode, chain: readonly Link[], whole: readonly Link[]): Claim[] {
  const claims: Claim[] = [];
  let subject = start;
  for (const [index, { name, args = [], node }] of chain.entries()) {
    const previous = chain[index - 1];
    if (DELEGATES.test(name) || /^is(Not)?Within$/.test(name)) continue;
    if (NAVIGATES.has(name) || name.endsWith("That")) subject = step(subject, name, args, node);
    else if (name === "of" && previous)
      claims.push({
        meaning: "approx",
        ...within(args[0], previous.args?.[0]),
        subject,
        negated: previous.name !== "isWithin",
      });
    else
      claims.push(
        ...(sign(name, subject) ?? matcherClaims(name, args, subject)).map((one) => withOrder(one, name, whole)),
      );
  }
  return claims;
}

function step(subject: SyntaxNode, name: string, args: readonly SyntaxNode[], at: SyntaxNode): SyntaxNode {
  if (/^(asList|asInstanceOf|ignoringCase)$/.test(name)) return subject;
  const part = name.replace(/^has(\w+)That$/, (_, noun: string) => noun.toLowerCase());
  return memberOf(subject, [part, ...args.map(({ text }) => text.replace(/\s/g, ""))].join(" "), at);
}

function sign(name: string, subject: SyntaxNode): Claim[] | undefined {
  const match = /^is(Not)?(Zero|Positive|Negative)$/.exec(name);
  if (!match) return undefined;
  const meaning = match[2] === "Zero" ? "equal" : match[2] === "Positive" ? ">" : "<";
  return [{ meaning, negated: match[1] !== undefined, subject, expected: [zeroAt(subject)] }];
}

/** Truth's `containsExactly` ignores order until `inOrder()` is added. */
function withOrder(claim: Claim, name: string, whole: readonly Link[]): Claim {
  const file = claim.subject?.file;
  if (!file || !name.startsWith("containsExactly") || !importsAny(file, /^com\.google\.common\.truth/)) return claim;
  return { ...claim, exactness: whole.some((link) => link.name === "inOrder") ? "strict" : "loose" };
}
