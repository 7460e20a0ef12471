import { LineCounter, parseDocument, visit } from "yaml";

/** How the number that YAML read on a line was spelled. */
export type Numerals = (line: number, value: string) => string | undefined;

/** To YAML, `1.10` is 1.1 and `007` is 7, but to their author they are IDs. `text` has been parsed once already. */
export function numeralsIn(text: string): Numerals {
  let spellings: Map<string, string> | undefined;
  return (line, value) => {
    spellings ??= spellingsIn(text);
    return spellings.get(`${line} ${value}`);
  };
}

function spellingsIn(text: string): Map<string, string> {
  const [spellings, lineCounter] = [new Map<string, string>(), new LineCounter()];
  visit(parseDocument(text.replace(/\r(?!\n)/g, "\n"), { lineCounter, uniqueKeys: false }), {
    Scalar(_, { value, source, range }) {
      if (typeof value === "number" && source && range)
        spellings.set(`${lineCounter.linePos(range[0]).line} ${value}`, source);
    },
  });
  return spellings;
}
