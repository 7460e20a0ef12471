// Copies the WebAssembly grammars out of their published packages, which are far larger and build native code.
// Usage: node copy-grammars.mjs DESTINATION
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const packageRoot = fileURLToPath(new URL("..", import.meta.url));
const sources = JSON.parse(fs.readFileSync(path.join(packageRoot, "scripts", "grammars.json"), "utf8"));
const destination = process.argv[2];

fs.mkdirSync(destination, { recursive: true });
const notices = [];
for (const [name, files] of Object.entries(sources)) {
  const folder = path.join(packageRoot, "node_modules", name);
  for (const file of files) fs.copyFileSync(path.join(folder, file), path.join(destination, path.basename(file)));

  const { version, license } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  const licenceFile = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const terms = licenceFile ? fs.readFileSync(path.join(folder, licenceFile), "utf8") : license;
  notices.push(`${files.map((file) => path.basename(file)).join(", ")}\nfrom ${name} ${version}\n\n${terms}`);
}
fs.writeFileSync(path.join(destination, "NOTICES.txt"), notices.join(`\n${"-".repeat(80)}\n\n`));
