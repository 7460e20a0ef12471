import type { Claim } from "../../language";
import { constantOf, numberOf } from "../../model/constants";
import { chainOf, type Link, shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { takesExpected } from "../../vocabulary";
import { inertnessOf, isDropped } from "./inertness";
import { ASSERT, CHAI, JEST, RETRYING_MATCHER, TEXT_MATCHER } from "./matchers";
import { isTestParameter } from "./tests";

const ASSERT_MODULE = /^(node:)?assert(\/strict)?$|^uvu\/assert$|std\/(testing\/)?assert/;
const EXPECT = /^(expect|expectTypeOf|expectAsync)$/;
const DEFAULT_DIGITS = 2;

export function claimsOf(node: SyntaxNode): Claim[] | undefined {
  const is = node.shape?.is;
  // Chai asserts with bare properties, as in `expect(x).to.be.true`.
  if (is !== "call" && (is !== "member" || node.parent?.type !== "expression_statement")) return undefined;
  const links = chainOf(node).map((link, index) => (index === 0 ? unaliased(link) : link));
  const claims = fromExpect(links, node) ?? fromShould(links) ?? fromAssert(links, node) ?? fromSupertest(links);
  return claims?.map((claim) => ({ ...claim, inert: claim.inert ?? inertnessOf(node, links) }));
}

function unaliased(link: Link): Link {
  const imported = link.node.file.importOf(link.name);
  return imported?.name === "expect" ? { ...link, name: "expect" } : link;
}

function fromExpect(links: readonly Link[], node: SyntaxNode): Claim[] | undefined {
  const start = links[1]?.name === "expect" && /^(chai|t|ctx|context)$/.test(links[0]?.name ?? "") ? 1 : 0;
  const [first, second] = links.slice(start);
  if (!first || !EXPECT.test(first.name)) return undefined;
  if (!first.args && /^(fail|unreachable)$/.test(second?.name ?? "")) return [{ meaning: "fail" }];
  const opening = first.args ? first : /^(soft|poll|element)$/.test(second?.name ?? "") && second;
  if (!opening) return undefined;

  const given = opening.args?.[0];
  const subject = opening.name === "poll" ? (shapeAs(given, "function")?.body ?? given) : given;
  const chain = links.slice(links.indexOf(opening) + 1);
  const last = chain.at(-1);
  if (first.name === "expectTypeOf") return [{ meaning: "other", subject: node, matcher: "type" }];
  const isJest = chain.some(({ name }) => /^to[A-Z]|CalledWith$/.test(name));
  if (!last || (isJest && !last.args) || /^(not|to|be|resolves|rejects)$/.test(last.name)) {
    return node.parent?.type === "expression_statement"
      ? [{ meaning: "other", subject, inert: "incomplete" }]
      : undefined;
  }
  if (!isJest) return fromChai(chain, subject);
  const claim = fromJest(last, subject, chain);
  const isAsync = opening.name === "poll" || chain.some(({ name }) => name === "resolves" || name === "rejects");
  const retries = RETRYING_MATCHER.test(last.name) && node.file.imports.some((from) => from.includes("playwright"));
  return [{ ...claim, inert: (isAsync || retries) && isDropped(node) ? "unawaited" : undefined }];
}

function fromJest({ name, args = [] }: Link, subject: SyntaxNode | undefined, chain: readonly Link[]): Claim {
  const flipped = chain.some((link) => link.name === "not");
  const [first, second] = args;
  if (TEXT_MATCHER.test(name)) {
    return { meaning: shapeAs(first, "pattern") ? "contains" : "equal", negated: flipped, subject, expected: [first] };
  }
  if (name === "toHaveProperty") return { meaning: "contains", negated: flipped, subject, expected: args };
  const word = JEST(name);
  if (!word) return { meaning: "other", matcher: name, negated: flipped, subject, expected: args };

  const claim: Claim = {
    ...word,
    negated: word.negated !== flipped,
    subject,
    expected: takesExpected(word.meaning) ? args : [],
  };
  if (word.meaning === "approx") {
    const digits = second ? numberOf(second) : DEFAULT_DIGITS;
    return { ...claim, expected: [first], tolerance: digits === undefined ? undefined : 10 ** -digits / 2 };
  }
  if (name === "toStrictEqual") return { ...claim, exactness: "strict" };
  const coerces =
    name === "toBeTruthy" || name === "toBeFalsy" || (name === "toEqual" && constantOf(first) === undefined);
  return coerces ? { ...claim, exactness: "loose" } : claim;
}

function fromChai(chain: readonly Link[], subject: SyntaxNode | undefined): Claim[] {
  const flipped = chain.some(({ name }) => name === "not");
  const asserting = chain.filter((link, index) => link.args || index === chain.length - 1);
  const listsPart = chain.some(({ name, args }) => !args && /^(include|contain)s?$/.test(name));
  return asserting.map(({ name, args = [] }) => {
    const word = CHAI(name);
    if (!word) return { meaning: "other", matcher: name, negated: flipped, subject, expected: args };
    const meaning = listsPart && name === "members" ? "contains" : word.meaning;
    const takesSeveral = /^(throws|called-with|one-of)$/.test(meaning) || /^(property|keys)$/.test(name);
    const expected = takesExpected(meaning) ? args.slice(0, takesSeveral ? undefined : 1) : [];
    const tolerance = meaning === "approx" ? numberOf(args[1]) : undefined;
    return { meaning, negated: word.negated !== flipped, subject, expected, tolerance };
  });
}

/** `value.should.equal(1)`, and Cypress's `.should("have.length", 1)`. */
function fromShould(links: readonly Link[]): Claim[] | undefined {
  const at = links.findIndex(({ name }) => name === "should");
  const [owner, should] = [links[at - 1], links[at]];
  if (!owner || !should) return undefined;
  if (!should.args) return at === links.length - 1 ? undefined : fromChai(links.slice(at + 1), owner.node);
  const words = constantOf(should.args[0]);
  if (typeof words !== "string") return undefined;
  const chain = words.split(".").map((name) => ({ ...should, name, args: undefined }));
  const last = chain.pop();
  return last && fromChai([...chain, { ...last, args: should.args.slice(1) }], owner.node);
}

function fromAssert(links: readonly Link[], node: SyntaxNode): Claim[] | undefined {
  const [first] = links;
  const last = links.at(-1);
  if (!first || !last?.args || links.slice(0, -1).some(({ args }) => args)) return undefined;
  const imported = node.file.importOf(first.name);
  const fromModule = imported !== undefined && ASSERT_MODULE.test(imported.from);
  const path = links.map(({ name }) => name);
  const onAssert = (fromModule || path.includes("assert")) && path[0] !== "console";

  const spelt = links.length > 1 || !fromModule ? last.name : imported.name;
  const name = spelt === "*" ? "ok" : spelt.replace(/^assert([A-Z])/, (_, initial: string) => initial.toLowerCase());
  const word = ASSERT(name);
  if (path.join() === "fail" || path.join() === "done,fail") return [{ meaning: "fail" }];
  const onContext =
    links.length === 2 &&
    word &&
    (/^t\d?$/.test(first.name) || (/^(test|tt|st)$/.test(first.name) && isTestParameter(first.name, node)));
  if (!onAssert && !onContext) return undefined;

  const [subject, ...rest] = last.args;
  if (!word) return [{ meaning: "other", matcher: name, subject, expected: rest }];
  const takesSeveral = word.meaning === "called-with";
  const expected = takesExpected(word.meaning) ? rest.slice(0, takesSeveral ? undefined : 1) : [];
  const isAsync = /^(rejects|doesNotReject|throwsAsync)$/.test(name) && onAssert;
  return [
    {
      ...word,
      subject,
      expected,
      tolerance: word.meaning === "approx" ? numberOf(rest[1]) : undefined,
      exactness:
        word.meaning === "equal" && onAssert ? exactnessOf(name, path, imported?.from, imported?.name) : undefined,
      inert: isAsync && isDropped(node) ? "unawaited" : undefined,
    },
  ];
}

function exactnessOf(name: string, path: readonly string[], from = "", importedAs = ""): Claim["exactness"] {
  if (/strict/i.test([name, ...path, from, importedAs].join())) return "strict";
  // Only Node's legacy functions are known to coerce.
  return /^(node:)?assert$/.test(from) || path[0] === "t" ? "loose" : undefined;
}

/** `request(app).get("/").expect(200)`. */
function fromSupertest(links: readonly Link[]): Claim[] | undefined {
  const start = links.findIndex(({ name, args }, index) => index > 0 && name === "expect" && args);
  if (start === -1 || links.at(-1)?.name !== "expect") return undefined;
  const subject = links[start - 1]?.node;
  return links
    .filter(({ name }, index) => index >= start && name === "expect")
    .map(({ args = [] }) => {
      const expected = args.filter((arg) => arg.text !== "done" && !shapeAs(arg, "function"));
      return { meaning: expected.some((arg) => shapeAs(arg, "pattern")) ? "contains" : "equal", subject, expected };
    });
}
