import type { SyntaxNode } from "../tree";

const CATCH_ALL = /^(default\b|else\b|(case )?_\s*(=>|:|->))/;

/** Cyclomatic: one, and one more for each decision. Those in a function nested in it count too. */
export function complexityOf(declaration: SyntaxNode): number {
  let count = 1;
  declaration.each(({ shape, start, file }) => {
    if (shape?.is === "if" || shape?.is === "loop") count++;
    else if (shape?.is === "try") count += shape.handlers.length;
    else if (shape?.is === "case" && !CATCH_ALL.test(file.text.slice(start, start + 20))) count++;
    else if (shape?.is === "binary" && (shape.operator === "&&" || shape.operator === "||")) count++;
    return true;
  });
  return count;
}
