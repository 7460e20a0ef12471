import { type Environment, messageOf, type Reviewer } from "@proofmark/core";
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
      const answer = await ASK[config.use](request, config, env).catch((error) => failed("error", messageOf(error)));
      request.signal?.throwIfAborted();
      if (answer.status === "answered") return answer;
      return { ...answer, detail: quotable(answer.detail, env, config.keyVariable) };
    },
  };
}
