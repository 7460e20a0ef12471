import type { ReviewerAnswer } from "@proofmark/core";
import { recordOf, textIn } from "../payload";
import { type Ask, answered, failed, tokensOf } from "./answer";
import { askApi } from "./api";
import { clientOptions, endpointOf } from "./endpoint";

const VENDOR = { url: "https://api.openai.com/v1", urlVariable: "OPENAI_BASE_URL", keyVariable: "OPENAI_API_KEY" };

export const askOpenai: Ask = async (request, config, env) => {
  const endpoint = endpointOf(VENDOR, config, env);
  if ("status" in endpoint) return endpoint;
  const { OpenAI } = await import("openai");
  const client = new OpenAI(clientOptions(endpoint, request.timeoutMs));
  // OpenAI's newer models refuse the old name, and other servers may not know the new one.
  const limit = endpoint.isVendors ? "max_completion_tokens" : "max_tokens";
  const body = {
    model: config.model ?? "",
    messages: [{ role: "user" as const, content: request.prompt }],
    ...(config.maxOutputTokens && { [limit]: config.maxOutputTokens }),
  };
  return askApi(
    async (schema, signal) => {
      const format = schema && { type: "json_schema" as const, json_schema: { name: "answer", strict: true, schema } };
      const reply = recordOf(
        await client.chat.completions.create({ ...body, ...(format && { response_format: format }) }, { signal }),
      );
      const usage = recordOf(reply.usage);
      return { ...answerIn(reply.choices), tokens: tokensOf([usage.prompt_tokens], usage.completion_tokens) };
    },
    request,
    endpoint,
  );
};

function answerIn(choices: unknown): ReviewerAnswer {
  if (!Array.isArray(choices)) return failed("error", "the reply is no chat completion; most addresses end in /v1");
  const choice = recordOf(choices[0]);
  const message = recordOf(choice.message);
  if (message.refusal) return failed("refusal", `the model declined: ${message.refusal}`);
  if (choice.finish_reason === "content_filter") return failed("refusal", "a content filter stopped the answer");
  if (choice.finish_reason === "length") return failed("truncated", "the answer was cut off; raise `maxOutputTokens`");
  const parts = Array.isArray(message.content) ? message.content.map(recordOf) : [{ text: message.content }];
  return answered(parts.map((part) => textIn(part, "text") ?? "").join(""));
}
