// A model that follows a script. An answer is { say } or { tool, input }, and goes out in the asking host's wire format;
// or { status, body }, which goes out as it is.
import http from "node:http";

const HOST_OF = { "/v1/messages": "claude", "/v1/responses": "codex", ":streamGenerateContent": "gemini" };

const FORMATS = {
  "/v1/messages": ({ say, tool, input }, id) => [
    {
      type: "message_start",
      message: { id, role: "assistant", content: [], usage: { input_tokens: 1, output_tokens: 1 } },
    },
    {
      type: "content_block_start",
      index: 0,
      content_block: tool ? { type: "tool_use", id, name: tool, input: {} } : { type: "text", text: "" },
    },
    {
      type: "content_block_delta",
      index: 0,
      delta: tool
        ? { type: "input_json_delta", partial_json: JSON.stringify(input) }
        : { type: "text_delta", text: say },
    },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage: { output_tokens: 1 } },
    { type: "message_stop" },
  ],
  "/v1/responses": ({ say, tool, input }, id) => {
    const call =
      typeof input === "string"
        ? { type: "custom_tool_call", input }
        : { type: "function_call", arguments: JSON.stringify(input) };
    const item = tool
      ? { ...call, call_id: id, name: tool }
      : { type: "message", id, role: "assistant", content: [{ type: "output_text", text: say }] };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } },
    ];
  },
  ":streamGenerateContent": ({ say, tool, input }) => {
    const parts = [tool ? { functionCall: { name: tool, args: input } } : { text: say }];
    return [
      {
        candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
        usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
      },
    ];
  },
};

const stringsIn = (value) => (typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn));

/**
 * Calls `answer(news, { host, text, body })`. `text` is all the text of a request, and `news` the part that the one
 * before it lacked. `heard` holds the news of each.
 */
export async function startModel(answer, { maxRequests = 30 } = {}) {
  const heard = [];
  let known = [];
  const server = http.createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const ending = Object.keys(FORMATS).find((end) => request.url.split("?")[0].endsWith(end));
    if (!ending || heard.length >= maxRequests) return response.writeHead(ending ? 400 : 404).end("{}");
    const strings = stringsIn(JSON.parse(body));
    const unmatched = [...known];
    heard.push(
      strings.filter((text) => !unmatched.includes(text) || !unmatched.splice(unmatched.indexOf(text), 1)).join("\n"),
    );
    known = strings;
    const id = `id_${heard.length}`;
    const step = await answer(heard.at(-1), {
      host: HOST_OF[ending],
      text: strings.join("\n"),
      body: JSON.parse(body),
    });
    if (step.status)
      return response.writeHead(step.status, { "content-type": "application/json" }).end(JSON.stringify(step.body));
    const events = FORMATS[ending](step, id);
    const lines = events.map(
      (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
    );
    response.writeHead(200, { "content-type": "text/event-stream" }).end(lines.join(""));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}`, heard };
}
