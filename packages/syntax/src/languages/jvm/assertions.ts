import type { Claim } from "../../language";
import { type CallShape, chainOf } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { fluentClaims } from "./fluent";
import { isDeclaredHere } from "./libraries";
import { mockClaims } from "./mocks";
import { plainClaim } from "./plain-assertions";

export type ClaimReader = (call: CallShape, node: SyntaxNode) => Claim[] | undefined;

/** The libraries that both languages use. */
export const sharedClaims: ClaimReader = (call, node) => {
  if (isDeclaredHere(call, node)) return undefined;
  const plain = plainClaim(call, node);
  if (plain) return [plain];
  const links = chainOf(node);
  return fluentClaims(links, node) ?? mockClaims(links, call, node);
};

/** What a call asserts, with an assertion that gives it its subject, as in `assertThat(assertThrows(...))`. */
export function claimsOfCall(node: SyntaxNode, read: ClaimReader): Claim[] | undefined {
  const claims = node.shape?.is === "call" ? read(node.shape, node) : undefined;
  const subject =
    claims?.[0]?.meaning === "throws" || claims?.[0]?.meaning === "no-error" ? undefined : claims?.[0]?.subject;
  const source = subject?.type === "made_member" ? subject.all(({ type }) => type !== "made_member")[0] : subject;
  const inner = (source ? chainOf(source) : []).findLast(({ name }) => /^(assert|should|expectThrows)/.test(name));
  return claims && inner && inner.node !== node ? [...(claimsOfCall(inner.node, read) ?? []), ...claims] : claims;
}
