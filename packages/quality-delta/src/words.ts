/** Whether a word of the facts is a string, pattern or number, as opposed to a name. */
export function isLiteral(word: string): boolean {
  return /^["/\d-]/.test(word);
}

/** The names in a piece of code, outside its strings. */
export function namesIn(code: string): string[] {
  return code.replace(/"[^"]*"/g, " ").match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];
}

export function literalsIn(code: string): string[] {
  return code.match(/"[^"]*"|(?<![\w$])-?\d[\d.]*/g) ?? [];
}

/** A title or an identifier as lower-case words: `testAddsTwo` and "adds two" share both. */
export function titleWords(title: string): string[] {
  const words =
    title
      .replace(/([a-z\d])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !/^(tests?|should|it|the|a|an)$/.test(word));
}
