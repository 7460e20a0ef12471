import type { ReviewerAnswer } from "@proofmark/core";
import type { Payload } from "../event";
import { recordOf, textIn } from "../payload";
import { type Ask, answered, failed, tokensOf } from "./answer";
import { askApi } from "./api";
import { clientOptions, endpointOf } from "./endpoint";

const VENDOR = {
  url: "https://api.anthropic.com",
  urlVariable: "ANTHROPIC_BASE_URL",
  keyVariable: "ANTHROPIC_API_KEY",
};
const DEFAULT_OUTPUT_TOKENS = 16_000;

export const askAnthropic: Ask = async (request, config, env) => {
  const endpoint = endpointOf(VENDOR, config, env);
  if ("status" in endpoint) return endpoint;
  const { Anthropic } = await import("@anthropic-ai/sdk");
  const client = new Anthropic({ ...clientOptions(endpoint, request.timeoutMs), authToken: null });
  const body = {
    model: config.model ?? "",
    max_tokens: config.maxOutputTokens ?? DEFAULT_OUTPUT_TOKENS,
    messages: [{ role: "user" as const, content: request.prompt }],
  };
  return askApi(
    async (schema, signal) => {
      const format = schema && { output_config: { format: { type: "json_schema" as const, schema } } };
      const reply = recordOf(await client.messages.create({ ...body, ...format }, { signal }));
      const usage = recordOf(reply.usage);
      const inputs = [usage.input_tokens, usage.cache_creation_input_tokens, usage.cache_read_input_tokens];
      return { ...answerIn(reply), tokens: tokensOf(inputs, usage.output_tokens) };
    },
    request,
    endpoint,
  );
};

function answerIn({ content, stop_reason: reason }: Payload): ReviewerAnswer {
  if (reason === "refusal") return failed("refusal", "the model declined to answer");
  if (reason === "max_tokens") return failed("truncated", "the answer was cut off; raise `maxOutputTokens`");
  if (reason === "model_context_window_exceeded") return failed("truncated", "the model's context window is full");
  if (!Array.isArray(content)) return failed("error", "the reply is no message of the Anthropic API");
  return answered(content.map((block) => textIn(recordOf(block), "text") ?? "").join(""));
}
