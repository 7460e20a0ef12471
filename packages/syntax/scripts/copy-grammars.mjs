// Copies the WebAssembly grammars out of their published packages, which are far larger and build native code.
// Swift's package has none, so that one is unpacked from the vendor folder.
// Usage: node copy-grammars.mjs DESTINATION
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { brotliDecompressSync } from "node:zlib";

const packageRoot = fileURLToPath(new URL("..", import.meta.url));
const listed = (name) => JSON.parse(fs.readFileSync(path.join(packageRoot, "scripts", name), "utf8"));
const sources = listed("grammars.json");
/** For a package that builds other people's grammars and does not name them. All are under its licence too. */
const authors = listed("grammar-authors.json");
const destination = process.argv[2];

fs.mkdirSync(destination, { recursive: true });
const notices = [];
for (const [name, files] of Object.entries(sources)) {
  const folder = path.join(packageRoot, "node_modules", name);
  for (const file of files) fs.copyFileSync(path.join(folder, file), path.join(destination, path.basename(file)));

  const { version, license } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  const licenceFile = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const terms = licenceFile ? fs.readFileSync(path.join(folder, licenceFile), "utf8") : license;
  const credits = Object.entries(authors[name] ?? {}).flatMap(([grammar, holders]) =>
    holders.map((holder) => `${grammar}: Copyright (c) ${holder}\n`),
  );
  const names = files.map((file) => path.basename(file)).join(", ");
  notices.push(`${names}\nfrom ${name} ${version}\n${credits.join("")}\n${terms}`);
}

const swift = "tree-sitter-swift.wasm";
const vendored = (file) => fs.readFileSync(path.join(packageRoot, "vendor", file));
fs.writeFileSync(path.join(destination, swift), brotliDecompressSync(vendored(`${swift}.br`)));
notices.push(`${swift}\nbuilt from tree-sitter-swift 0.7.1, with two fixes to its scanner\n\n${vendored("LICENSE")}`);

fs.writeFileSync(path.join(destination, "NOTICES.txt"), notices.join(`\n${"-".repeat(80)}\n\n`));
