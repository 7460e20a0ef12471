// Asks a host that may use the web, while its model plays the part of the search that runs on the model's own side.
import http from "node:http";
import { createRequire } from "node:module";
import { finish, input, prepareHosts } from "./stage.mjs";

const { createReviewer } = createRequire(import.meta.url)("/opt/reviewers/index.cjs");
const { host, call } = input;
const FOUND = "Found on the web.";

const stream = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
const candidate = (part) => ({ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] });

const REPLIES = {
  codex() {
    const done = { type: "web_search_call", id: "call", status: "completed", action: { ...call, url } };
    const said = { type: "message", id: "said", role: "assistant", content: [{ type: "output_text", text: FOUND }] };
    return stream([
      { type: "response.created", response: { id: "one" } },
      { type: "response.output_item.added", item: { type: done.type, id: done.id, status: "in_progress" } },
      ...[done, said].map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response: { id: "one" } },
    ]);
  },
  gemini(path, body) {
    if (path.includes(":generateContent")) return JSON.stringify(candidate({ text: FOUND }));
    if (!body.includes('"functionResponse"')) return stream([candidate({ functionCall: call })]);
    return stream([candidate({ text: body.includes(FOUND) ? FOUND : "The search gave nothing." })]);
  },
};

const server = http.createServer(async (request, response) => {
  const reply = REPLIES[host](request.url, Buffer.concat(await request.toArray()).toString());
  const type = reply.startsWith("data:") ? "text/event-stream" : "application/json";
  response.writeHead(200, { "content-type": type }).end(reply);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const url = `http://127.0.0.1:${server.address().port}`;

const reviewer = createReviewer({ use: host }, await prepareHosts([host], url));
finish({ answer: await reviewer.ask({ prompt: "Review.", cwd: "/repo", timeoutMs: 50_000, mayFetch: true }) });
