// Publishes what pack.mjs wrote, and skips what is there already, so that a release which broke off can run again.
import fs from "node:fs";
import path from "node:path";
import { npm } from "./workspace.mjs";

const [folder, option, registry, ...flags] = process.argv.slice(2);
if (option !== "--registry" || !URL.canParse(registry)) {
  console.error("Usage: node scripts/publish.mjs FOLDER --registry URL [flags of npm publish]");
  process.exit(2);
}

// A registry that an .npmrc gives our scope would win over --registry.
const there = [`--registry=${registry}`, `--@proofmark:registry=${registry}`];

for (const { name, version, filename } of JSON.parse(fs.readFileSync(path.join(folder, "packed.json"), "utf8"))) {
  if (npm(["view", `${name}@${version}`, "version", "--silent", ...there]).stdout.trim() === version) {
    console.log(`${name}@${version} is already at ${registry}`);
    continue;
  }
  const tag = version.includes("-") ? "next" : "latest";
  const args = ["publish", path.resolve(folder, filename), "--access=public", `--tag=${tag}`, "--loglevel=warn"];
  if (npm([...args, ...flags, ...there]).status !== 0) process.exit(1);
  console.log(`${name}@${version} published to ${registry}`);
}
