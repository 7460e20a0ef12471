const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/**
 * The grammar reads `assertFailsWith<Foo> { }` as two comparisons. Spelt `assertFailsWith(Foo) { }` it is a call,
 * whose first argument is the type.
 */
export function prepare(text: string): string {
  return text.replace(
    /\b([a-z]\w{0,80})<([A-Z][\w.]{0,120})([\w.,<>?* ]{0,160}?)>(?= ?[({])/g,
    (whole, name: string, type: string, rest: string) => (isBalanced(rest) ? `${name}(${type}${blank(rest)})` : whole),
  );
}

function isBalanced(text: string): boolean {
  return text.split("<").length === text.split(">").length;
}

/** Valid Kotlin that the grammar rejects. */
export function repair(text: string): string {
  return (
    text
      // Soft keywords as names, and names that begin like the operator `in`.
      .replace(/(?<![\w@])(?:open|get|set)(?=\()(?<!^\s*(?:\w+ )?[gs]et)|\bin(?=\d)/gm, (word) => word.toUpperCase())
  );
}
