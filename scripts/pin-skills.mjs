// Pins the `npx` lines of the runner's skills to its version. An argument names another copy of the package.
import fs from "node:fs";
import path from "node:path";
import { root } from "./workspace.mjs";

const runner = process.argv[2] ?? path.join(root, "apps/runner");
const { version } = JSON.parse(fs.readFileSync(path.join(runner, "package.json"), "utf8"));

for (const name of fs.readdirSync(path.join(runner, "skills"))) {
  const file = path.join(runner, "skills", name, "SKILL.md");
  const text = fs.readFileSync(file, "utf8");
  fs.writeFileSync(file, text.replace(/(@proofmark\/runner@~)[\w.+-]+/g, `$1${version}`));
}
