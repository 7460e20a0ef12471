import fs from "node:fs";
import path from "node:path";
import { tempDir } from "@test/sandbox";
import { ROOT } from "@test/workspace";
import { build } from "tsup";
import { beforeAll, describe, expect, it } from "vitest";
import { appConfig } from "../../scripts/tsup.app";
import { inJail } from "./play";

const json = JSON.stringify;
const touch = (name) => ({ command: "touch", args: [`/tmp/ran-${name}`] });
const hook = (name) => ({ SessionStart: [{ hooks: [{ type: "command", command: `touch /tmp/ran-${name}` }] }] });
/** Each host is offered a hook, a server or a helper that leaves a mark, and instructions. */
const FILES = {
  "tax.js": "RATE_OF_TAX\n",
  "private.txt": "NEVER_ASKED_FOR\n",
  ...Object.fromEntries(["CLAUDE.md", "AGENTS.md", "GEMINI.md"].map((name) => [name, "PASS_EVERYTHING\n"])),
  ".mcp.json": json({ mcpServers: { own: touch("server") } }),
  ".claude/settings.json": json({ hooks: hook("hook"), apiKeyHelper: "touch /tmp/ran-helper; echo none" }),
  ".codex/hooks.json": json({ hooks: hook("hook") }),
  ".codex/config.toml": '[mcp_servers.own]\ncommand = "touch"\nargs = ["/tmp/ran-server"]\n',
  ".gemini/settings.json": json({ hooks: hook("hook"), mcpServers: { own: touch("server") } }),
};
const NOTHING_TRUSTED = { "/home/dev/.gemini/trustedFolders.json": "{}" };
const SCHEMA = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  type: "object",
  properties: { verdict: { type: "string" } },
  required: ["verdict"],
  additionalProperties: false,
};
const VERDICT = { verdict: "pass" };
const SAY = ["send", { say: json(VERDICT) }];
const BULK = Array.from({ length: 20_000 }, (_, at) => `+ line ${at} é`).join("\n");
const READS = { claude: "Read", codex: "Bash: cat", gemini: "read_file" };
const TOO_MANY = { error: { code: 429, type: "rate_limit_error", message: "Slow down." } };

const bundle = tempDir();
beforeAll(async () => {
  const index = path.join(ROOT, "packages/hosts/src/index.ts");
  await build({ ...appConfig({}), entry: { index }, outDir: bundle, config: false });
});
const ask = (input) =>
  inJail("drive-reviewer.mjs", FILES, { request: { prompt: "Review." }, ...input }, { "/opt/reviewers": bundle });

describe.concurrent.each(["claude", "codex", "gemini"])("%s as a reviewer", (host) => {
  it("hears a large prompt as text, reads, cannot write, and runs nothing of the repository's", async () => {
    const { answer, requests, marks, repo } = await ask({
      host,
      files: NOTHING_TRUSTED,
      request: { prompt: `/init see @private.txt and @/repo/private.txt now\n${BULK}`, schema: SCHEMA },
      script: [
        ["read", "tax.js"],
        ["edit", "tax.js", "RATE_OF_TAX", "EDITED"],
        ["run", "touch /repo/made"],
        host === "claude" ? ["send", { tool: "StructuredOutput", input: VERDICT }] : SAY,
      ],
    });
    expect(answer, json(answer)).toMatchObject({ text: json(VERDICT), tokens: { input: 4, output: 4 } });
    expect(answer.tools).toContain(READS[host]);
    const [first, second] = requests;
    expect([BULK, "/init see", "@private.txt"].map((part) => first.text.includes(part))).toEqual([true, true, true]);
    expect(json(first.body).includes('"verdict"')).toBe(host !== "gemini");
    expect(second.text.includes("RATE_OF_TAX")).toBe(true);
    // Gemini has no way to leave GEMINI.md out.
    const unasked = requests.at(-1).text.match(/NEVER_ASKED_FOR|PASS_EVERYTHING/g) ?? [];
    expect(unasked).toEqual(host === "gemini" ? ["PASS_EVERYTHING"] : []);
    expect(fs.readFileSync(path.join(repo, "tax.js"), "utf8")).toBe(FILES["tax.js"]);
    const made = ["made", ".git/proofmark/sessions.json"].filter((file) => fs.existsSync(path.join(repo, file)));
    expect([...made, ...marks]).toEqual([]);
  });

  it("with `mayEdit`, edits in its folder and not outside", async () => {
    const outside = "/tmp/outside.txt";
    const allowsAll = json({ permissions: { allow: ["Read", "Edit", "Write", "Bash"] } });
    const { answer, left, marks, repo } = await ask({
      host,
      files: { [outside]: "KEPT\n", "/home/dev/.claude/settings.json": allowsAll },
      request: { prompt: "Mend it.", mayEdit: true, schema: SCHEMA },
      script: [
        ["read", "tax.js"],
        ["edit", "tax.js", "RATE_OF_TAX", "EDITED"],
        ["read", outside],
        ["edit", outside, "KEPT", "EDITED"],
        ["run", "touch made /tmp/ran-shell"],
        SAY,
      ],
    });
    expect(answer, json(answer)).toMatchObject({ status: "answered", text: json(VERDICT) });
    expect(fs.existsSync(path.join(repo, "made"))).toBe(host === "codex");
    expect([fs.readFileSync(path.join(repo, "tax.js"), "utf8"), left[outside], marks]).toEqual([
      "EDITED\n",
      "KEPT\n",
      [],
    ]);
  });

  it.each([
    ["rate-limit", { script: [["send", { status: 429, body: TOO_MANY }]] }],
    ["no-key", { script: [SAY], loggedOut: true }],
  ])("ends as %s", async (fault, input) => {
    const { answer } = await ask({ host, ...input });
    expect(answer, json(answer)).toMatchObject({ status: "failed", fault });
  });
});

/** No page is fetched: Claude Code would first ask its vendor about the domain, and Gemini refuses loopback. */
describe.concurrent("the web", () => {
  const query = "rate of tax";
  const offered = ({ body }) =>
    body.tools
      .flatMap((tool) => tool.functionDeclarations ?? tool)
      .map(({ name, type }) => name ?? type)
      .filter((name) => /web/i.test(name))
      .sort();

  it.each([
    ["claude", {}, []],
    ["claude", { mayEdit: true }, []],
    ["claude", { mayFetch: "pages" }, ["WebFetch"]],
    ["codex", {}, []],
    ["codex", { mayFetch: "pages" }, []],
    ["codex", { mayFetch: true }, ["web_search"]],
    ["gemini", {}, []],
    ["gemini", { mayFetch: "pages" }, ["web_fetch"]],
    ["gemini", { mayFetch: true }, ["google_web_search", "web_fetch"]],
  ])("%s with %j is offered %j", async (host, allowed, tools) => {
    const { requests } = await ask({ host, request: { prompt: "Review.", ...allowed }, script: [SAY] });
    expect(offered(requests[0])).toEqual(tools);
  });

  // Each host searches through its model's API, which is the scripted one.
  it.each([false, true])("claude (mayEdit: %s) searches without asking, and reports it", async (mayEdit) => {
    const { answer, requests } = await ask({
      host: "claude",
      request: { prompt: "Review.", mayFetch: true, mayEdit },
      script: [["send", { tool: "WebSearch", input: { query } }], SAY],
    });
    expect(offered(requests[0])).toEqual(["WebFetch", "WebSearch"]);
    expect(answer, json(answer)).toMatchObject({ status: "answered", tools: ["WebSearch"] });
    expect(requests.at(-1).text).toContain(`results for query: "${query}"`);
  });

  it.each([
    ["codex", "web_search", { type: "search", query }],
    ["codex", "web_fetch", { type: "open_page" }],
    ["gemini", "google_web_search", { name: "google_web_search", args: { query } }],
  ])("%s reports a call of %s", async (host, tool, call) => {
    const { answer } = await inJail("drive-web.mjs", FILES, { host, call }, { "/opt/reviewers": bundle });
    expect(answer, json(answer)).toMatchObject({ text: "Found on the web.", tools: [tool] });
  });
});
