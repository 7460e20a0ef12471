// Sets /repo up as a user would, plays one script through one host, and reports what happened.
import { spawn } from "node:child_process";
import { HOSTS } from "./hosts.mjs";
import { startModel } from "./model.mjs";
import { finish, input, prepareHosts, proofmark, setUp } from "./stage.mjs";

const { host: name, script, plugin } = input;
const host = HOSTS[name];
const pluginFolder = plugin ? "/opt/proofmark" : undefined;
await setUp(plugin ? [] : [name]);

const model = await startModel((heard) => {
  const [action, ...args] = script.shift() ?? ["say", "Done."];
  if (action === "obey") return host.run(/Then run: (.*)/.exec(heard)?.[1] ?? "false");
  return action === "say" ? { say: args[0] } : host[action](...args);
});
const env = await prepareHosts([name], model.url, pluginFolder);
const [program, ...args] = host.command("Change the rate of tax.", pluginFolder);
const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "pipe"], timeout: 100_000, killSignal: "SIGKILL" });
const output = [];
for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => output.push(chunk));
const status = await new Promise((resolve) => child.on("exit", resolve));

const { results } = JSON.parse((await proofmark(["doctor", "--json"])).stdout);
const doctor = results.filter(({ subject }) => subject === name);
finish({ status, heard: model.heard, shown: Buffer.concat(output).toString(), doctor });
