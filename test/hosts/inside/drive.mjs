// Runs inside the jail: sets /repo up as a user would, plays one script through one host, and prints what happened.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import { HOSTS } from "./hosts.mjs";
import { startModel } from "./model.mjs";

if (!fs.existsSync("/opt/proofmark")) throw new Error("This runs only through jail.sh.");
const { host: name, script, plugin } = JSON.parse(process.argv[2]);
const host = HOSTS[name];
const pluginFolder = plugin ? "/opt/proofmark" : undefined;
const proofmark = (...args) =>
  spawnSync("node", ["/opt/proofmark/dist/main.cjs", ...args], { encoding: "utf8" }).stdout;

process.chdir("/repo");
if (!plugin) proofmark("init", "--yes", "--host", name);
execFileSync("git", ["add", "-A"]);
execFileSync("git", [
  "-c",
  "user.name=dev",
  "-c",
  "user.email=dev@example.com",
  "commit",
  "--allow-empty",
  "-qm",
  "Set up",
]);

const model = await startModel((heard) => {
  const [action, ...args] = script.shift() ?? ["say", "Done."];
  if (action === "obey") return host.run(/Then run: (.*)/.exec(heard)?.[1] ?? "false");
  return action === "say" ? { say: args[0] } : host[action](...args);
});
const env = { ...process.env, ...(await host.prepare(model.url, pluginFolder)) };
const [program, ...args] = host.command("Change the rate of tax.", pluginFolder);
const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "pipe"], timeout: 100_000, killSignal: "SIGKILL" });
const output = [];
for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => output.push(chunk));
const status = await new Promise((resolve) => child.on("exit", resolve));

const doctor = JSON.parse(proofmark("doctor", "--json")).results.filter(({ subject }) => subject === name);
fs.writeFileSync(
  "/result.json",
  JSON.stringify({ status, heard: model.heard, shown: Buffer.concat(output).toString(), doctor }),
);
process.exit(0);
