import type { MarkdownIt, StateBlock, StateInline, Token } from "markdown-it";

/** How deep the parser goes, where a list takes two levels. It drops what follows without a word. */
const MAX_LEVELS = 100;

const LIMITS = {
  lines: [100_000, "it has more than 100,000 lines"],
  tokens: [250_000, "it has more than 250,000 Markdown elements"],
  lookaheads: [1_000_000, "it has too many brackets that are never closed"],
} as const;

/** The message is a phrase that says which limit was passed. */
export class TooMuchMarkdown extends Error {}

const spent = new WeakMap<object, Record<keyof typeof LIMITS, number>>();

function spend(env: object, on: keyof typeof LIMITS, amount = 1): void {
  const account = spent.get(env) ?? { lines: 0, tokens: 0, lookaheads: 0 };
  if (account.lines === 0) spent.set(env, account);
  account[on] += amount;
  const [limit, cause] = LIMITS[on];
  if (account[on] > limit) throw new TooMuchMarkdown(cause);
}

/**
 * A parser that throws `TooMuchMarkdown`, since a megabyte of one-letter bullets would otherwise take gigabytes.
 * Calls that share an `env` share the limits.
 */
export async function boundedMarkdown(): Promise<MarkdownIt> {
  const { default: Markdown } = await import("markdown-it");
  const markdown = new Markdown({ html: true, maxNesting: MAX_LEVELS });
  markdown.core.ruler.before("block", "count_lines", ({ src, env }) => {
    for (let at = src.indexOf("\n"); at >= 0; at = src.indexOf("\n", at + 1)) spend(env, "lines");
  });
  markdown.block.State = class extends markdown.block.State {
    override push(...shape: Parameters<StateBlock["push"]>) {
      spend(this.env, "tokens");
      return super.push(...shape);
    }
  };
  markdown.inline.State = class extends markdown.inline.State {
    override push(...shape: Parameters<StateInline["push"]>) {
      spend(this.env, "tokens", this.pending ? 2 : 1);
      return super.push(...shape);
    }
  };
  const skipToken = markdown.inline.skipToken.bind(markdown.inline);
  markdown.inline.skipToken = (state) => {
    spend(state.env, "lookaheads");
    skipToken(state);
  };
  return markdown;
}

/** Whether the parser stopped reading inside this token. */
export function isTooDeep({ level }: Token): boolean {
  return level >= MAX_LEVELS - 1;
}
