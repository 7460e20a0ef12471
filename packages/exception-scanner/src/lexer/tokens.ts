/** Something that opens a comment or a string. */
export interface Token {
  kind: "comment" | "string";
  /** The source of a regular expression. */
  opens: string;
  /** Where a false start costs a search of the whole file: how many to allow before the token is given up. */
  maxFalseStarts?: number;
  /** Where the token ends, given where its opener ends; undefined when it turns out to be code. */
  end(text: string, from: number, opener: string): number | undefined;
}

/** A string that is not closed within this many characters of its line is taken for a stray quote. */
const MAX_LINE_STRING = 10_000;

function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

export function line(opens: string): Token {
  return { kind: "comment", opens, end: endOfLine };
}

export function until(kind: Token["kind"], opens: string, closer: string | ((opener: string) => string)): Token {
  return {
    kind,
    opens,
    end(text, from, opener) {
      const closing = typeof closer === "string" ? closer : closer(opener);
      const at = text.indexOf(closing, from);
      return at < 0 ? text.length : at + closing.length;
    },
  };
}

export function nesting(opens: string, opener: string, closer: string): Token {
  return {
    kind: "comment",
    opens,
    end(text, from) {
      let depth = 1;
      for (let at = from; at < text.length; at++) {
        if (text.startsWith(closer, at) && --depth === 0) return at + closer.length;
        if (text.startsWith(opener, at)) depth++;
      }
      return text.length;
    },
  };
}

export function quoted(quote: string, { opens = `(?<!\\\\)${quote}`, multiline = false } = {}): Token {
  return {
    kind: "string",
    opens,
    end(text, from) {
      const limit = multiline ? text.length : Math.min(text.length, from + MAX_LINE_STRING);
      for (let at = from; at < limit && (multiline || text[at] !== "\n"); at++) {
        if (text.startsWith(quote, at)) return at + quote.length;
        if (text[at] === "\\") at++;
      }
      return multiline ? text.length : undefined;
    },
  };
}

/** A string that its opener matches whole. */
export function whole(opens: string): Token {
  return { kind: "string", opens, end: (_, from) => from };
}

export function heredoc(opens: string): Token {
  return {
    kind: "string",
    opens,
    maxFalseStarts: 100,
    end(text, from, opener) {
      const closing = new RegExp(`^[ \\t]*${/\w+/.exec(opener)?.[0]}(?=[;,)]?[ \\t]*$)`, "gm");
      closing.lastIndex = endOfLine(text, from);
      return closing.test(text) ? closing.lastIndex : undefined;
    },
  };
}

/** The lines under YAML's `key: |`. The string starts on the next line, since a comment may follow the bar. */
export const BLOCK_SCALAR: Token = {
  kind: "string",
  opens: "\\n(?<=(?:^|[:-] {1,20})[|>][-+\\d]{0,2}(?: {1,40}(?:#.{0,500})?)?\\n)",
  end(text, from) {
    const header = text.slice(text.lastIndexOf("\n", from - 2) + 1, from);
    const indent = header.search(header.includes(":") ? /[^\s-]/ : /\S/);
    const next = new RegExp(`\\n {0,${indent}}\\S`, "g");
    next.lastIndex = from - 1;
    return Math.max(from, next.exec(text)?.index ?? text.length);
  },
};
