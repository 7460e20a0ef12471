import type { Claim } from "../../language";
import { chainOf } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { fromAssertion, fromMust } from "./minitest";
import { claimsOfMessage } from "./mocks";
import { fromExpectation, fromShouldOperator } from "./rspec";

const EXPECTS_MESSAGE = /^(expects|should_receive|should_not_receive)$/;

export function claimsOf(node: SyntaxNode): Claim[] | undefined {
  if (node.type === "binary") return fromShouldOperator(node);
  const { shape } = node;
  if (shape?.is !== "call") return undefined;
  return fromExpectation(shape, node) ?? fromAssertion(shape, node) ?? fromMust(shape, node) ?? fromMessage(node);
}

/** Mocha's `object.expects(:save).once`, and RSpec's old `should_receive`. */
function fromMessage(node: SyntaxNode): Claim[] | undefined {
  const chain = chainOf(node);
  const at = chain.findIndex(({ name, args }) => EXPECTS_MESSAGE.test(name) && args?.length);
  return at > 0
    ? claimsOfMessage(chain[at - 1]?.node, chain.slice(at), chain[at]?.name === "should_not_receive")
    : undefined;
}
