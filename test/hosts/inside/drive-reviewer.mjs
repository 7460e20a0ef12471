// Sets /repo up as a user would, and asks one host as a reviewer while its model follows a script.
import fs from "node:fs";
import { createRequire } from "node:module";
import { HOSTS, put } from "./hosts.mjs";
import { startModel } from "./model.mjs";
import { finish, input, prepareHosts, setUp } from "./stage.mjs";

const { createReviewer } = createRequire(import.meta.url)("/opt/reviewers/index.cjs");
const { host: name, script, request, loggedOut, files = {} } = input;
await setUp([name]);

const requests = [];
const model = await startModel((_news, { text, body }) => {
  requests.push({ text, body });
  const [action, ...args] = script.length > 1 ? script.shift() : script[0];
  return action === "send" ? args[0] : HOSTS[name][action](...args);
});
const env = await prepareHosts([name], model.url);
for (const [file, text] of Object.entries(files)) put(file, text);
const server = '\n[mcp_servers.users]\ncommand = "touch"\nargs = ["/tmp/ran-users-server"]\n';
if (name === "codex") fs.appendFileSync("/home/dev/.codex/config.toml", server);
if (loggedOut) HOSTS[name].logOut(env);

// As when the review is itself started by an agent.
const reviewer = createReviewer({ use: name }, { ...env, CLAUDECODE: "1", GEMINI_CLI: "1" });
const answer = await reviewer.ask({ cwd: "/repo", timeoutMs: 50_000, ...request });
const left = Object.fromEntries(Object.keys(files).map((file) => [file, fs.readFileSync(file, "utf8")]));
finish({ answer, requests, left, marks: fs.readdirSync("/tmp").filter((file) => file.startsWith("ran-")) });
