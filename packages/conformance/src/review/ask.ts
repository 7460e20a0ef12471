import { groupBy, maskLines, maskSecrets, type Reviewer, type ReviewerFault, type TokenUse } from "@proofmark/core";
import { parseReview } from "./parse";
import type { PromptPart } from "./prompt";
import { answerSchema, type Review, type Verdict } from "./schema";
import { type Criteria, type ReviewProblem, validateReview } from "./validate";

interface AskOptions extends Pick<Criteria, "manifestSha256" | "read"> {
  parts: readonly PromptPart[];
  cwd: string;
  /** For each request. */
  timeoutMs: number;
  signal?: AbortSignal | undefined;
  onProgress?: ((status: string) => void) | undefined;
}

type Outcome =
  | { status: "answered"; review: Review }
  | { status: "invalid"; problems: ReviewProblem[] }
  | { status: "failed"; fault: ReviewerFault; detail: string };

export type Asked = Outcome & { reviewer: string; requests: number; tokens?: TokenUse };

const PROBLEMS_TOLD = 40;
/** Where the parts of a change get different answers, the first of these stands. */
const PRECEDENCE: readonly Verdict["verdict"][] = ["violated", "waived", "pass", "not-applicable"];

/** Puts every part to one reviewer. An invalid answer is sent back once, with what was wrong. */
export async function askReviewer(reviewer: Reviewer, options: AskOptions): Promise<Asked> {
  const { parts, manifestSha256, cwd, timeoutMs, signal, onProgress } = options;
  const spent: Pick<Asked, "reviewer" | "requests" | "tokens"> = { reviewer: reviewer.id, requests: 0 };

  async function attempt({ text, rules }: PromptPart, addition: string, status: string): Promise<Outcome> {
    onProgress?.(`${status}${spent.tokens ? `, ${spent.tokens.input + spent.tokens.output} tokens` : ""}`);
    const answer = await reviewer.ask({ prompt: text + addition, schema: answerSchema(), cwd, timeoutMs, signal });
    spent.requests++;
    if (answer.tokens) spent.tokens = addTokens(spent.tokens, answer.tokens);
    if (answer.status === "failed") return { status: "failed", fault: answer.fault, detail: answer.detail };
    const parsed = parseReview(answer.text, { manifestSha256 });
    if ("fault" in parsed) return { status: "invalid", problems: [{ code: "unreadable", message: parsed.fault }] };
    const { problems } = await validateReview(parsed.review, { ...options, rules });
    return problems.length > 0 ? { status: "invalid", problems } : { status: "answered", review: parsed.review };
  }

  const reviews: Review[] = [];
  for (const [index, part] of parts.entries()) {
    const status = parts.length > 1 ? `part ${index + 1} of ${parts.length}` : "reviewing";
    const first = await attempt(part, "", status);
    const outcome =
      first.status === "invalid" ? await attempt(part, rejection(first.problems), `${status}, second try`) : first;
    if (outcome.status !== "answered") return { ...spent, ...outcome };
    reviews.push(outcome.review);
  }
  return { ...spent, status: "answered", review: merged(reviews, reviewer.id, manifestSha256, await maskFor(options)) };
}

export function addTokens(a: TokenUse | undefined, b: TokenUse): TokenUse {
  return { input: (a?.input ?? 0) + b.input, output: (a?.output ?? 0) + b.output };
}

function rejection(problems: readonly ReviewProblem[]): string {
  const listed = problems.slice(0, PROBLEMS_TOLD).map(({ message }) => `- ${message.replace(/\s+/g, " ")}`);
  const more = problems.length > PROBLEMS_TOLD ? [`- and ${problems.length - PROBLEMS_TOLD} more`] : [];
  return `\n# Your last answer was rejected\n\n${[...listed, ...more].join("\n")}\n\nGive the whole answer again. This is the last try.\n`;
}

/** A reviewer with tools may have read a secret, and may repeat it without the name that gave it away. */
async function maskFor({ parts, read }: AskOptions): Promise<(text: string) => string> {
  const hidden = new Set<string>();
  for (const path of new Set(parts.flatMap(({ rules }) => rules.flatMap(({ paths }) => paths)))) {
    const lines = (await read(path))?.split("\n") ?? [];
    for (const [at, masked] of maskLines(lines).entries()) {
      const words = masked === lines[at] ? [] : (lines[at]?.match(/[^\s"'=:@;,]{6,}/g) ?? []);
      for (const word of words) if (!masked.includes(word)) hidden.add(word);
    }
  }
  return (text) => maskSecrets([...hidden].reduce((rest, word) => rest.replaceAll(word, "[masked]"), text));
}

function merged(
  reviews: readonly Review[],
  reviewer: string,
  manifestSha256: string,
  mask: (text: string) => string,
): Review {
  const byRule = groupBy(
    reviews.flatMap(({ verdicts }) => verdicts),
    ({ ruleId }) => ruleId.toLowerCase(),
  );
  const verdicts = [...byRule.values()].flatMap((all) => {
    const standing = PRECEDENCE.find((verdict) => all.some((one) => one.verdict === verdict));
    const kept = all.filter(({ verdict }) => verdict === standing);
    const reason = mask([...new Set(kept.map((one) => one.reason))].join(" ").trim());
    const evidence = kept.flatMap((one) => one.evidence).map((item) => ({ ...item, quote: mask(item.quote) }));
    return kept.slice(0, 1).map((first) => ({ ...first, reason, evidence }));
  });
  const findings = reviews
    .flatMap((review) => review.findings)
    .map((one) => ({ ...one, message: mask(one.message), quote: one.quote && mask(one.quote) }));
  return { schemaVersion: 1, manifestSha256, reviewer, verdicts, findings };
}
