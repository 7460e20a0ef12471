import type { CallShape } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { withNested } from "../swift-csharp/nested-claims";
import { simpleName } from "./calls";
import { fromClassic } from "./classic";
import { fromConstraint } from "./constraints";
import { fromFluent, fromShouldly } from "./fluent";
import { fromMock } from "./mocks";
import { mayBeNUnit } from "./tests";

export const claimsOf = withNested((node) => {
  const call = node.shape;
  if (call?.is !== "call" || node.type !== "invocation_expression") return undefined;
  const claims =
    fromConstraint(call, node) ??
    fromClassic(call, node) ??
    fromShouldly(call, node) ??
    fromFluent(call, node) ??
    fromMock(call, node);
  return claims && isUnawaited(call, node) ? claims.map((claim) => ({ ...claim, inert: "unawaited" })) : claims;
});

/** NUnit's `Assert.ThrowsAsync` waits by itself. Every other library's returns a task. */
function isUnawaited({ name, receiver }: CallShape, node: SyntaxNode): boolean {
  if (node.parent?.type !== "expression_statement" || !/Throw\w{0,12}Async$/.test(name)) return false;
  const method = node.closest(({ type }) => type === "method_declaration");
  return simpleName(receiver) !== "Assert" || (method !== undefined && !mayBeNUnit(method));
}
