export interface Statement {
  /** Without comments, and with all white space outside strings cut down to single spaces. */
  text: string;
  line: number;
  /** What stands before each brace that is open here, outermost first. */
  within: readonly string[];
}

/** Anything longer is data, and no setting. */
const MAX_LENGTH = 4000;
const MAX_DEPTH = 50;
const STRING = /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'/.source;
const TOKENS = {
  slash: new RegExp(`//.*|/\\*[^]*?(?:\\*/|$)|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|${STRING}|\\w+|[^]`, "g"),
  hash: new RegExp(`#.*|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|\\n=begin[^]*?(?:\\n=end|$)|${STRING}|\\w+|[^]`, "g"),
};

/**
 * Cuts a script into statements, which is enough to find settings in Groovy, Kotlin, Ruby and Python alike. Braces
 * open blocks only in the languages whose comments start with a slash.
 */
export function statementsOf(source: string, comments: keyof typeof TOKENS): Statement[] {
  const statements: Statement[] = [];
  const blocks: { header: string; brackets: number }[] = [];
  let [text, line, start, brackets] = ["", 1, 1, 0];
  const end = (): string => {
    const whole = text.trim().slice(0, MAX_LENGTH);
    if (whole)
      statements.push({ text: whole, line: start, within: blocks.slice(0, MAX_DEPTH).map(({ header }) => header) });
    text = "";
    return whole;
  };
  for (const [token] of source.matchAll(TOKENS[comments])) {
    const continues = brackets > 0 || /[,=] ?$/.test(text.slice(-2));
    if (token === "{" && comments === "slash") {
      blocks.push({ header: end(), brackets });
      brackets = 0;
    } else if (token === "}" && comments === "slash") {
      end();
      brackets = blocks.pop()?.brackets ?? 0;
    } else if (token === ";" || (token === "\n" && !continues)) end();
    else if (/^\s$/.test(token)) text += text === "" || text.endsWith(" ") ? "" : " ";
    else if (!(comments === "slash" ? /^(?:\/[/*]|"""|''')/ : /^(?:#|\n=|"""|''')/).test(token)) {
      if (text === "") start = line;
      if (text.length < MAX_LENGTH) text += token;
      brackets = Math.max(0, brackets + Number(/^[([]$/.test(token)) - Number(/^[)\]]$/.test(token)));
    }
    line += token.split("\n").length - 1;
  }
  end();
  return statements;
}

export function stringsIn(text: string): string[] {
  return (text.match(new RegExp(STRING, "g")) ?? []).map((quoted) => quoted.slice(1, -1));
}
