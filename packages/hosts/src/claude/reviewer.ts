import type { ProcessResult, ReviewerAnswer, ReviewerRequest } from "@proofmark/core";
import type { Payload } from "../event";
import { recordOf, textIn } from "../payload";
import { type Ask, answered, failed, failedWith, tokensOf } from "../reviewers/answer";
import { eventsIn, lastOf, toolNames } from "../reviewers/events";
import { askProgram, endingOf } from "../reviewers/program";
import { webTools } from "../reviewers/web";

const HEADLESS = ["-p", "--output-format", "stream-json", "--verbose", "--no-session-persistence"];
/** Safe mode alone would still read the repository's settings, which can name commands to run. */
const UNCUSTOMISED = ["--safe-mode", "--setting-sources", "user", "--strict-mcp-config", "--disable-slash-commands"];
const READING = { tools: ["Read", "Grep", "Glob"], mode: ["--permission-mode", "dontAsk"] };
/** Without `--restricted`, a user's own allow rules could let it write outside the folder. */
const EDITING = {
  tools: [...READING.tools, "Edit", "Write"],
  mode: ["--permission-mode", "acceptEdits", "--restricted"],
};
const WEB = { fetch: "WebFetch", search: "WebSearch" };
/** How it hands in an answer that has a schema. */
const ANSWER_TOOL = "StructuredOutput";

export const askClaude: Ask = (request, { command = ["claude"], model }, env) => {
  const launch = () => ({
    args: argumentsFor(request, model),
    input: request.prompt.replace(/^(?=\s*[/!])/, "The task:\n"),
    variables: {
      // Else `@path` in the prompt is replaced by that file.
      CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
      CLAUDE_CODE_MAX_RETRIES: env.CLAUDE_CODE_MAX_RETRIES ?? "2",
      // These tie it to the session, or the editor, that Proofmark may be running in.
      CLAUDECODE: undefined,
      CLAUDE_CODE_ENTRYPOINT: undefined,
      CLAUDE_CODE_SSE_PORT: undefined,
    },
  });
  return askProgram({ command, launch, read }, request, env);
};

function argumentsFor(request: ReviewerRequest, model: string | undefined): string[] {
  const { schema, mayEdit } = request;
  const { tools, mode } = mayEdit ? EDITING : READING;
  const web = webTools(request, WEB);
  return [
    ...HEADLESS,
    ...UNCUSTOMISED,
    ...["--tools", [...tools, ...web].join(",")],
    // A web tool asks before each call, and nobody is there to answer.
    ...(web.length > 0 ? ["--allowedTools", web.join(",")] : []),
    ...mode,
    ...(model ? [`--model=${model}`] : []),
    // Its validator knows one dialect only, and refuses a schema that names another.
    ...(schema ? ["--json-schema", JSON.stringify({ ...schema, $schema: undefined })] : []),
  ];
}

function read(result: ProcessResult): ReviewerAnswer {
  const events = eventsIn(result.stdout);
  const blocks = events
    .filter(({ type }) => type === "assistant")
    .flatMap(({ message }) => recordOf(message).content ?? [])
    .map(recordOf);
  const tools = blocks
    .filter(({ type, name }) => type === "tool_use" && name !== ANSWER_TOOL)
    .flatMap(({ name, input }) => toolNames(name, input));
  const end = lastOf(events, "result");
  const usage = recordOf(end?.usage);
  const inputs = [usage.input_tokens, usage.cache_creation_input_tokens, usage.cache_read_input_tokens];
  const answer = end ? answerIn(end, blocks) : failedWith(retryCause(events) ?? endingOf(result));
  return { ...answer, tokens: tokensOf(inputs, usage.output_tokens), tools: [...new Set(tools)] };
}

function answerIn(end: Payload, blocks: readonly Payload[]): ReviewerAnswer {
  const text = textIn(end, "result") ?? "";
  if (end.stop_reason === "refusal") return failed("refusal", text || "the model declined to answer");
  if (end.is_error) return failedWith(text || String(end.errors ?? end.subtype));
  if (end.structured_output) return answered(JSON.stringify(end.structured_output));
  if (end.stop_reason === "max_tokens") return failed("truncated", "the answer reached the model's output limit");
  // It reminds a model that answered in plain text of the schema, so the answer need not be the last thing said.
  const said = blocks.flatMap((block) => textIn(block, "text") ?? []);
  return answered(text.includes("{") ? text : (said.filter((one) => one.includes("{")).at(-1) ?? text));
}

function retryCause(events: readonly Payload[]): string | undefined {
  const last = events.at(-1);
  return last?.subtype === "api_retry" ? `it was still retrying after ${last.error_status} ${last.error}` : undefined;
}
