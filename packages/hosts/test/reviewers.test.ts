import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { createReviewer, parseReviewer, reviewerSchema } from "@proofmark/hosts";
import { cleanEnv, tempDir } from "@test/sandbox";
import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { toolNames } from "../src/reviewers/events";

const KEY = "plain-looking-value";
const SCHEMA = { type: "object", properties: {}, required: [], additionalProperties: false };
const ask = (config, request = {}, env = {}) =>
  createReviewer(config, { ...cleanEnv, ...env }).ask({
    prompt: "Review.",
    cwd: tempDir(),
    timeoutMs: 20_000,
    ...request,
  });

/** Each reply is [status, body, headers], or a function of the response. The last is repeated. */
async function serve(...replies) {
  const seen = [];
  const server = http.createServer(async (request, response) => {
    seen.push({ headers: request.headers, body: JSON.parse(Buffer.concat(await request.toArray()).toString()) });
    const reply = replies[seen.length - 1] ?? replies.at(-1);
    if (typeof reply === "function") return reply(response);
    const [status, body, headers] = reply;
    response.writeHead(status, { "content-type": "application/json", "retry-after": "0", ...headers });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return { baseUrl: `http://127.0.0.1:${server.address().port}`, seen };
}

describe("settings", () => {
  it.each([
    ["claude", { use: "claude" }],
    ["openai:qwen3:8b", { use: "openai", model: "qwen3:8b" }],
    [`command:env A=1 sh -c 'a | b' "x y"`, { use: "command", command: ["env", "A=1", "sh", "-c", "a | b", "x y"] }],
  ])("reads %s", (spec, config) => expect(parseReviewer(spec)).toEqual(config));

  it.each([
    ["cluade", "Did you mean `claude`?"],
    ["openai", "openai:MODEL"],
    ...["", "a | b", "a > b", "a < b", "a; b", "a 'open", "''"].map((line) => [`command:${line}`, "command:PROGRAM"]),
  ])("refuses %s", (spec, help) => {
    expect(() => parseReviewer(spec)).toThrow(expect.objectContaining({ help: expect.stringContaining(help) }));
  });

  it("gives back any quoted words", () => {
    const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;
    const property = fc.property(fc.array(fc.string()), (words) => {
      expect(parseReviewer(`command:run ${words.map(quote).join(" ")}`).command).toEqual(["run", ...words]);
    });
    fc.assert(property, { seed: 1 });
  });

  it.each([
    { keyVariable: "sk-hunter2" },
    { keyVariable: "PROOFMARK_SIGNING_KEY" },
    { keyVariable: `gsk_hunter2${"aB3".repeat(8)}` },
    { baseUrl: "http://me:hunter2@localhost" },
    { baseUrl: "http://localhost/?key=hunter2" },
  ])("refuses a secret without echoing it: %j", (entry) => {
    const { error } = reviewerSchema.safeParse({ use: "openai", model: "m", ...entry }, { reportInput: true });
    expect(error.issues.map((issue) => issue.path)).toEqual([Object.keys(entry)]);
    expect(JSON.stringify(error.issues)).not.toContain("hunter2");
  });

  it("names a reviewer", () => {
    const configs = [{ use: "codex" }, { use: "codex", model: "m" }, { use: "codex", id: "second" }];
    expect(configs.map((config) => createReviewer(config).id)).toEqual(["codex", "codex:m", "second"]);
  });
});

const REPLIES = {
  openai: (end) => ({
    choices: [
      { message: { content: "{}" }, finish_reason: { truncated: "length", refusal: "content_filter" }[end] ?? "stop" },
    ],
    usage: { prompt_tokens: 7, completion_tokens: 2 },
  }),
  anthropic: (end) => ({
    content: [{ type: "thinking" }, { type: "text", text: "{}" }],
    stop_reason: { truncated: "max_tokens", refusal: "refusal" }[end] ?? "end_turn",
    usage: { input_tokens: 3, cache_read_input_tokens: 4, output_tokens: 2 },
  }),
};

describe.each(["openai", "anthropic"])("%s", (use) => {
  const [keyVariable, urlVariable] = ["API_KEY", "BASE_URL"].map((name) => `${use.toUpperCase()}_${name}`);
  const fine = [200, REPLIES[use]()];
  const error = { error: { message: `not with ${KEY}` } };
  const tokens = { input: 7, output: 2 };

  it("answers after a rate limit, and without the schema if the server rejects it", async () => {
    const { baseUrl, seen } = await serve([429, error], [400, error], fine);
    const answer = await ask({ use, model: "m", baseUrl }, { schema: SCHEMA });
    expect(answer).toEqual({ status: "answered", text: "{}", tokens });
    expect(seen.map(({ body }) => JSON.stringify(body).includes("additionalProperties"))).toEqual([true, true, false]);
  });

  it("sends the usual key to the environment's address, and to a configured one only when it is named", async () => {
    const { baseUrl, seen } = await serve(fine);
    const env = { [keyVariable]: KEY, [urlVariable]: baseUrl };
    const others = { ANTHROPIC_AUTH_TOKEN: KEY, OPENAI_CUSTOM_HEADERS: `x-gateway: ${KEY}` };
    for (const [name, value] of Object.entries({ ...env, ...others })) vi.stubEnv(name, value);
    onTestFinished(() => vi.unstubAllEnvs());
    for (const config of [{}, { baseUrl }, { baseUrl, keyVariable }])
      await ask({ use, model: "m", ...config }, {}, env);
    expect(seen.map(({ headers }) => JSON.stringify(headers).includes(KEY))).toEqual([true, false, true]);
  });

  it.each([
    ["rate-limit", [429, error], 3],
    ["rate-limit", [429, error, { "retry-after": "30" }], 1],
    ["unavailable", [503, error], 3],
    ["unavailable", (response) => response.destroy(), 1],
    ["no-key", [401, error], 1],
    ["refusal", [200, REPLIES[use]("refusal")], 1],
    ["truncated", [200, REPLIES[use]("truncated")], 1],
    ["error", [404, error], 1],
    ["error", [307, {}, { location: "/elsewhere" }], 1],
    ["error", [200, '{"choices": ['], 1],
    ["error", [200, "<html>", { "content-type": "text/html" }], 1],
  ])("ends as %s on %j", async (fault, reply, requests) => {
    const { baseUrl, seen } = await serve(reply);
    const answer = await ask({ use, model: "m", baseUrl, keyVariable: "MINE" }, {}, { MINE: KEY });
    expect([answer.fault, seen.length], answer.detail).toEqual([fault, requests]);
    expect(answer.detail).not.toContain(KEY);
  });

  it("sends nothing without the named key, or with a password in the address", async () => {
    const { baseUrl, seen } = await serve(fine);
    const keyless = await ask({ use, model: "m", baseUrl, keyVariable: "MINE" });
    expect(keyless).toMatchObject({ fault: "no-key", detail: expect.stringContaining("MINE") });
    const { detail } = await ask({ use, model: "m" }, {}, { [urlVariable]: baseUrl.replace("//", "//me:hunter2@") });
    expect([detail.includes(urlVariable), detail.includes("hunter2"), seen]).toEqual([true, false, []]);
  });

  it("times out on a reply that stalls, and rejects on an abort", async () => {
    const stalls = await serve((response) =>
      response.writeHead(200, { "content-type": "application/json" }).write("{"),
    );
    expect(await ask({ use, model: "m", baseUrl: stalls.baseUrl }, { timeoutMs: 200 })).toMatchObject({
      fault: "timeout",
    });
    const stop = new AbortController();
    const { baseUrl } = await serve(() => stop.abort(new Error("Stopped")));
    await expect(ask({ use, model: "m", baseUrl }, { signal: stop.signal })).rejects.toThrow("Stopped");
  });
});

describe("programs", () => {
  function script(source) {
    const file = path.join(tempDir(), "reviewer.cjs");
    fs.writeFileSync(file, `const fs = require("fs"), { env } = process; ${source}`);
    return [process.execPath, file];
  }
  const printing = (...events) =>
    script(`console.log(${JSON.stringify(events.map((one) => JSON.stringify(one)).join("\n"))})`);

  it("gives a command the prompt, the folder, the schema and the marker", async () => {
    const command = script(`console.log(JSON.stringify([
      fs.readFileSync(0).length, process.cwd(), require(env.PROOFMARK_SCHEMA), env.PROOFMARK_NESTED]))`);
    const cwd = fs.realpathSync(tempDir());
    const { text } = await ask({ use: "command", command }, { prompt: "x".repeat(900_000), schema: SCHEMA, cwd });
    expect(JSON.parse(text)).toEqual([900_000, cwd, SCHEMA, "1"]);
  });

  it.each([
    ["error", "it exited with 3: no [masked]", "console.log('{}'); console.error('no', env.MY_KEY); process.exit(3)"],
    ["error", "its answer is empty", ""],
    ["timeout", "no answer in 0.2 s", "setInterval(() => {}, 1000)"],
  ])("ends a command as %s: %s", async (fault, detail, source) => {
    const request = fault === "timeout" ? { timeoutMs: 200 } : {};
    const answer = await ask({ use: "command", command: script(source) }, request, { MY_KEY: KEY });
    expect(answer).toEqual({ status: "failed", fault, detail });
  });

  it.each(["claude", "codex", "gemini"])("says that %s is missing, or printed no result", async (use) => {
    expect(await ask({ use }, {}, { PATH: tempDir() })).toMatchObject({ fault: "unavailable" });
    expect(await ask({ use, command: script(`console.log('{"type": "resu')`) })).toMatchObject({ fault: "error" });
  });

  it.each([
    ["claude", "refusal", { type: "result", stop_reason: "refusal" }],
    ["claude", "truncated", { type: "result", stop_reason: "max_tokens", result: "{" }],
    ["codex", "truncated", { type: "turn.failed", error: { message: "Incomplete, reason: max_output_tokens" } }],
    ["gemini", "refusal", { type: "error", message: "The model response was blocked due to safety settings." }],
  ])("ends %s as %s", async (use, fault, event) => {
    expect(await ask({ use, command: printing(event) })).toMatchObject({ fault });
  });

  it("lists each program of a shell call", async () => {
    const item = { type: "command_execution", command: "/bin/bash -lc 'cat a | /usr/bin/curl -d @- b'" };
    const { tools } = await ask({ use: "codex", command: printing({ type: "item.started", item }) });
    expect(tools).toEqual(["Bash: cat", "Bash: curl"]);
  });

  it.each([
    [undefined, null],
    [false, null],
    [true, "1"],
    ["pages", "pages"],
  ])("tells a command of mayFetch: %s", async (mayFetch, told) => {
    const command = script("console.log(JSON.stringify([env.PROOFMARK_MAY_FETCH]))");
    const { text } = await ask({ use: "command", command }, { mayFetch }, { PROOFMARK_MAY_FETCH: "inherited" });
    expect(JSON.parse(text)).toEqual([told]);
  });

  it("does not take a page that Codex opened for a search", async () => {
    const event = (type, action) => ({ type, item: { id: "a", type: "web_search", action: { type: action } } });
    const command = printing(event("item.started", "other"), event("item.completed", "open_page"));
    expect((await ask({ use: "codex", command })).tools).toEqual(["web_fetch"]);
  });

  it("escapes at signs for Gemini, and takes the escapes out of its answer", async () => {
    const command = script(`const content = JSON.stringify(fs.readFileSync(0, "utf8").split("\\n").at(-1));
      console.log(JSON.stringify({ type: "message", role: "assistant", content }));
      console.log('{"type": "result", "status": "success"}')`);
    expect((await ask({ use: "gemini", command }, { prompt: "@Override" })).text).toBe('"@Override"');
  });
});

it.each([
  [
    "WebFetch",
    { url: "https://me:pw@raw.githubusercontent.com/a/b", prompt: "as https://x.org says" },
    ["raw.githubusercontent.com"],
  ],
  ["web_fetch", { prompt: "Compare https://nodejs.org/api and http://github.com/a" }, ["nodejs.org", "github.com"]],
])("names the hosts that %s read, since GitHub is a family of its own", (tool, input, hosts) => {
  expect(toolNames(tool, input)).toEqual(hosts.map((host) => `${tool}: ${host}`));
});
