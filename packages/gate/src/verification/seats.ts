import { decodeText, type Environment, ProofmarkError, type Reviewer } from "@proofmark/core";
import type { Seat } from "@proofmark/verification";
import { readInputFile } from "../input-file";
import type { Config } from "../policy/schema";
import { DEFAULT_TIMEOUT_MS, seatOf } from "../review/seats";

export interface SeatOptions {
  /** Your own, the id of one in the policy, or a spelling such as `claude`. Default: the policy's. */
  critic?: Reviewer | string | undefined;
  generator?: Reviewer | string | undefined;
  /** A file with the answer of a Critic who was given `verifyPrompt`. `critic` is then only its name. */
  answer?: string | undefined;
  /** For one answer. Default: the reviewer's own in the policy, else ten minutes. */
  timeoutMs?: number | undefined;
  env?: Environment | undefined;
}

export async function seatsFor(options: SeatOptions, config: Config): Promise<{ critic: Seat; generator?: Seat }> {
  const { answer, env, critic = config.verification.critic, generator = config.verification.generator } = options;
  const seat = (named: Reviewer | string): Seat => {
    const { reviewer, timeoutMs = DEFAULT_TIMEOUT_MS } = seatOf(named, config.review, env);
    return { reviewer, timeoutMs: options.timeoutMs ?? timeoutMs };
  };
  if (answer !== undefined) return { critic: await written(answer, options.critic ?? "the Critic") };
  if (critic === undefined) {
    throw new ProofmarkError("NO_REVIEWER", "No Critic was named.", {
      help: "Pass --critic claude, codex or gemini, or set `verification.critic` in proofmark.yml. `proofmark verify prompt` needs none.",
    });
  }
  const { use } = seatOf(critic, config.review, env);
  if (use === "anthropic" || use === "openai") {
    throw new ProofmarkError("NO_REVIEWER", `${critic} has no tools, so it could open no source and write no code.`, {
      help: "Make the Critic an agent host, or a command of your own. An API can be the Generator.",
    });
  }
  return { critic: seat(critic), ...(generator !== undefined && { generator: seat(generator) }) };
}

async function written(file: string, by: Reviewer | string): Promise<Seat> {
  const help = "Give --answer the file that holds the Critic's JSON.";
  const text = decodeText(await readInputFile(file, { code: "ANSWER_UNREADABLE", what: "the answer", help })) ?? "";
  const id = typeof by === "string" ? by : by.id;
  return { reviewer: { id, ask: async () => ({ status: "answered", text }) }, timeoutMs: 0, retries: false };
}
