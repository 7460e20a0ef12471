import type { Claim, Language } from "../../language";
import type { SyntaxNode } from "../../tree";

/**
 * Some assertions return their subject, so one statement may hold several, as in
 * `Assert.Equal(1, Assert.Single(items))`. Those inside closures are statements of their own.
 */
export function withNested(ownClaims: Language["claimsOf"]): Language["claimsOf"] {
  return (node: SyntaxNode) => {
    const own = ownClaims(node);
    if (!own) return undefined;
    const nested: Claim[] = [];
    node.each((inner) => {
      if (inner !== node && inner.shape?.is === "call") nested.unshift(...(ownClaims(inner) ?? []));
      return inner.shape?.is !== "function";
    });
    return [...nested, ...own];
  };
}
