import { type Shape, shapeAs, stringOf } from "../../shape";
import type { SyntaxNode } from "../../tree";

const DIFFERS = /^(cmp|gocmp|pretty|deep|bytes|strings)\.(Diff|Compare)$|^deep\.Equal$/;

/** `if diff := cmp.Diff(want, got); diff != ""` compares `got` with `want`, and not `diff` with nothing. */
export function comparisonBehind(node: SyntaxNode): Shape | undefined {
  const [result, operator, nothing] = [node.child("left"), node.child("operator")?.text, node.child("right")];
  if (!result || (operator !== "!=" && operator !== "==")) return undefined;
  if (stringOf(nothing) !== "" && nothing?.type !== "nil" && nothing?.text !== "0") return undefined;
  const call = result.type === "identifier" ? valueJustGiven(result, node.parent) : result;
  if (!DIFFERS.test(call?.child("function")?.text ?? "")) return undefined;
  const [want, got] = shapeAs(call, "call")?.args ?? [];
  if (!want || !got) return undefined;
  const isReversed = /^(got|actual)/.test(want.text);
  return { is: "binary", operator, left: isReversed ? want : got, right: isReversed ? got : want };
}

/** `(err != nil) != tt.wantErr` looks like an exact comparison, but only asks whether there is an error. */
export function asksForAnyError(node: SyntaxNode): boolean {
  return /^[!=]=$/.test(node.child("operator")?.text ?? "") && node.children.some(isErrorTest);
}

function isErrorTest({ type, text }: SyntaxNode): boolean {
  return type === "parenthesized_expression" && /^\(\w*[eE]rr [!=]= nil\)$/.test(text);
}

/** Bindings are made of shapes, so a shape cannot ask them; it looks at the `if` and the statement before it. */
function valueJustGiven(name: SyntaxNode, statement: SyntaxNode | undefined): SyntaxNode | undefined {
  if (statement?.type !== "if_statement") return undefined;
  const assignment =
    statement.child("initializer") ??
    statement.parent?.children.findLast(({ named, end }) => named && end <= statement.start);
  return assignment?.child("left")?.text === name.text ? assignment.child("right")?.namedChildren[0] : undefined;
}
