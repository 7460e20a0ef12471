// Runs `verify run` with a real host as the Critic, while its model follows a script.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { HOSTS } from "./hosts.mjs";
import { startModel } from "./model.mjs";
import { finish, input, prepareHosts, proofmark, setUp } from "./stage.mjs";

const { host, script, change, args } = input;
const model = await startModel((_news, { text }) => {
  const [action, first, ...rest] = script.shift();
  if (action === "send") return first;
  // Claude Code's tools take whole paths, and only it knows the scratch folder's.
  const folder = host === "claude" ? `${/working directory: (\S+)/i.exec(text)[1]}/` : "";
  return HOSTS[host][action](folder + first, ...rest);
});
const env = await prepareHosts([host], model.url);
await setUp([]);
execFileSync("git", ["checkout", "-qb", "work"]);
for (const [file, text] of Object.entries(change)) fs.writeFileSync(file, text);

const { status, stdout } = await proofmark(["verify", "run", ...args, "--critic", host, "--json"], env);
finish({ status, result: JSON.parse(stdout), heard: model.heard });
