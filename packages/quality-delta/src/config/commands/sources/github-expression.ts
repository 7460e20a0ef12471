import { valueAt } from "../../formats/document";

const TOKEN = /'(?:[^']|'')*'|[\w.*-]+|&&|\|\||[=!]=|\S/g;
const MAX_LENGTH = 2000;
const LITERALS: Readonly<Record<string, unknown>> = { true: true, false: false, null: null };

const FUNCTIONS: Readonly<Record<string, (text: string, part: string) => boolean>> = {
  contains: (text, part) => text.includes(part),
  startswith: (text, part) => text.startsWith(part),
  endswith: (text, part) => text.endsWith(part),
};

/** Whether a condition of GitHub Actions holds. Undefined when that depends on more than the `matrix` that is given. */
export function holds(condition: unknown, matrix?: Record<string, unknown>): boolean | undefined {
  if (typeof condition !== "string") return Boolean(condition);
  if (condition.length > MAX_LENGTH) return undefined;
  const tokens = condition.replace(/\$\{\{|\}\}/g, " ").match(TOKEN) ?? [];
  const value = new Evaluation(tokens, matrix).or();
  return tokens.length > 0 ? undefined : truth(value);
}

function truth(value: unknown): boolean | undefined {
  return value === undefined ? undefined : Boolean(value);
}

/** Consumes its tokens. Undefined stands for a value that is not known, and null for one that is not set. */
class Evaluation {
  constructor(
    private readonly tokens: string[],
    private readonly matrix: Record<string, unknown> | undefined,
  ) {}

  or(): unknown {
    const values = [this.and()];
    while (this.take("||")) values.push(this.and());
    return values.find(truth) ?? (values.includes(undefined) ? undefined : false);
  }

  private and(): unknown {
    const values = [this.comparison()];
    while (this.take("&&")) values.push(this.comparison());
    if (values.some((value) => truth(value) === false)) return false;
    return values.includes(undefined) ? undefined : values.at(-1);
  }

  private comparison(): unknown {
    const left = this.operand();
    const equal = this.take("==");
    if (!equal && !this.take("!=")) return left;
    const right = this.operand();
    return left === undefined || right === undefined ? undefined : (folded(left) === folded(right)) === equal;
  }

  private operand(): unknown {
    if (this.take("!")) {
      const value = truth(this.operand());
      return value === undefined ? undefined : !value;
    }
    if (this.take("(")) return this.parenthesized()[0];
    const token = this.tokens.shift() ?? "";
    if (this.take("(")) {
      const [text, part] = this.parenthesized();
      const test = Object.hasOwn(FUNCTIONS, token.toLowerCase()) ? FUNCTIONS[token.toLowerCase()] : undefined;
      return text === undefined || part === undefined ? undefined : test?.(folded(text), folded(part));
    }
    if (token.startsWith("'")) return token.slice(1, -1);
    if (/^\d/.test(token)) return Number(token);
    if (token.startsWith("matrix.")) return this.matrix && (valueAt(this.matrix, token.split(".").slice(1)) ?? null);
    return valueAt(LITERALS, [token]);
  }

  private parenthesized(): unknown[] {
    if (this.take(")")) return [];
    const values = [this.or()];
    while (this.take(",")) values.push(this.or());
    this.take(")");
    return values;
  }

  private take(token: string): boolean {
    return this.tokens[0] === token && this.tokens.shift() !== undefined;
  }
}

function folded(value: unknown): string {
  return (typeof value === "string" ? value : JSON.stringify(value)).toLowerCase();
}
