import { type Environment, messageOf, projectEnvironment, type Reviewer } from "@proofmark/core";
import { askClaude } from "../claude/reviewer";
import { askCodex } from "../codex/reviewer";
import { askGemini } from "../gemini/reviewer";
import { type Ask, failed, quotable } from "./answer";
import { askAnthropic } from "./anthropic";
import { askCommand } from "./command";
import { askOpenai } from "./openai";
import { type ReviewerConfig, reviewerId } from "./schema";

const ASK: Record<ReviewerConfig["use"], Ask> = {
  claude: askClaude,
  codex: askCodex,
  gemini: askGemini,
  anthropic: askAnthropic,
  openai: askOpenai,
  command: askCommand,
};

/** Starts and loads nothing until it is asked. */
export function createReviewer(config: ReviewerConfig, env: Environment = process.env): Reviewer {
  return {
    id: reviewerId(config),
    async ask(request) {
      request.signal?.throwIfAborted();
      // An API is asked from this process, and its key may well be a forge's token.
      const isApi = config.use === "anthropic" || config.use === "openai";
      const given = isApi ? env : projectEnvironment(env, config.passEnv);
      const answer = await ASK[config.use](request, config, given).catch((error) => failed("error", messageOf(error)));
      request.signal?.throwIfAborted();
      if (answer.status === "answered") return answer;
      return { ...answer, detail: quotable(answer.detail, env, config.keyVariable) };
    },
  };
}
