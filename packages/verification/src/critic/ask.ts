import { ProofmarkError, type Reviewer, type ReviewerRequest, shorten, type TokenUse } from "@proofmark/core";
import { rejection } from "./prompt";

export interface Seat {
  reviewer: Reviewer;
  /** For one answer. */
  timeoutMs: number;
  /** False for an answer that is already written, and cannot be asked for again. */
  retries?: boolean;
}

export interface Said {
  text: string;
  /** As its host reported them, in this try and the one before. Undefined where nothing reports them. */
  tools: string[] | undefined;
}

export interface Spent {
  requests: number;
  tokens?: TokenUse;
}

/** `judge` gives the result, or what is wrong with the answer, which is then sent back once. */
export async function askUntilValid<Result extends object>(
  role: "Critic" | "Generator",
  { reviewer, timeoutMs, retries = true }: Seat,
  request: Omit<ReviewerRequest, "timeoutMs">,
  spent: Spent,
  judge: (said: Said) => Promise<Result | string[]>,
): Promise<Result> {
  const code = role.toUpperCase();
  let [problems, tools]: [string[], string[] | undefined] = [[], undefined];
  for (let tries = retries ? 2 : 1; tries > 0; tries--) {
    const prompt = request.prompt + (problems.length > 0 ? rejection(problems) : "");
    const answer = await reviewer.ask({ ...request, prompt, timeoutMs });
    count(spent, answer.tokens);
    if (answer.status === "failed") {
      throw new ProofmarkError(`${code}_FAILED`, `The ${role}, ${reviewer.id}, gave no answer: ${answer.detail}.`, {
        help: `No round was spent on it. Remove the cause (${answer.fault}), and run the command again.`,
      });
    }
    // Each try starts afresh, so only what it left in a folder outlasts it.
    tools = answer.tools && [...new Set([...(request.mayEdit ? (tools ?? []) : []), ...answer.tools])];
    const result = await judge({ text: answer.text, tools });
    if (!Array.isArray(result)) return result;
    problems = result;
  }
  const told = problems.slice(0, 5).map((problem) => shorten(problem, 300));
  throw new ProofmarkError(
    `${code}_INVALID`,
    `The answer of the ${role}, ${reviewer.id}, is not valid. ${told.join(" ")}`,
    {
      help: `No round was spent on it. ${retries ? "Run the command again, or name another" : "Correct the answer, or name another"} ${role}.`,
    },
  );
}

function count(spent: Spent, tokens: TokenUse | undefined): void {
  spent.requests++;
  if (!tokens) return;
  spent.tokens = {
    input: (spent.tokens?.input ?? 0) + tokens.input,
    output: (spent.tokens?.output ?? 0) + tokens.output,
  };
}
