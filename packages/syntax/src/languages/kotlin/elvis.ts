import type { Claim } from "../../language";
import { shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";

/** `event ?: fail()` is how Kotlin says `if (event == null) fail()`. */
export function elvisClaims({ shape }: SyntaxNode): Claim[] | undefined {
  if (shape?.is !== "binary" || shape.operator !== "?:") return undefined;
  const { left, right } = shape;
  const thrown = right.type === "throw_expression" ? right.namedChildren[0] : right;
  const fails = /^(fail|Assertion(Failed)?Error)$/.test(shapeAs(thrown, "call")?.name ?? "");
  return fails ? [{ meaning: "null", negated: true, subject: left }] : undefined;
}
