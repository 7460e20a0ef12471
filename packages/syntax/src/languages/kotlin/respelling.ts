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
      .replace(/\b(?:open|override)(?=\()|(?<=^[ \t]{0,80})set(?= ?[-+]?=|\.)|\bin(?=\d)/gm, (word) =>
        word.toUpperCase(),
      )
      // A primary constructor on a line of its own, as ktlint lays it out, and an annotated accessor after a blank line.
      .replace(
        /(?<=\bclass \w{1,100}(?:<[^\n]{1,200}>)?)(?:\n[ \t]{0,40}@[^\n]{1,200}){0,5}\n(?=[ \t]{0,40}(?:\w{1,10} )?constructor\b)/g,
        joined,
      )
      .replace(/@\w{1,60}(?= [gs]et\()/g, blank)
      // A raw string that ends in a quote.
      .replace(/"(?="""(?!"))/g, "_")
      .replace(/\bsuspend(?= \{)/g, (word) => word.toUpperCase())
      // The guard of a `when` branch, and context parameters.
      .replace(/(?<=^[ \t]{0,80}(?:else|is [\w.]{1,100})) if [^\n]{1,200}?(?= ->)/gm, blank)
      .replace(/(?<=^[ \t]{0,80})context\(\w{1,60}: [^\n]{1,200}\)$/gm, blank)
  );
}

function joined(text: string): string {
  return text.replaceAll("\n", " ");
}
