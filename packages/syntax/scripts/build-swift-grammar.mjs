// Builds vendor/tree-sitter-swift.wasm.br from the published C sources. vendor/README.md says why and with what.
// Usage: node build-swift-grammar.mjs [DESTINATION]
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync } from "node:zlib";

const PACKAGE = "tree-sitter-swift@0.7.1";
const INTEGRITY = "sha512-pneKVTuGamaBsqqqfB9BvNQjktzh/0IVPR54jLB5Fq/JTDQwYHd0Wo6pVyZ5jAYpbztzq+rJ/rpL9ruxTmSoKw==";
const WASM = "tree-sitter-swift.wasm";

const SCANNER_PATCHES = [
  // The scanner writes its state into this allocation, which has no room for it.
  ["calloc(0,", "calloc(1,"],
  // The shift is by more than 31 bits, and a `long` has 32 in WebAssembly.
  ["1UL <<", "1ULL <<"],
];

const clang = process.env.CLANG ?? "clang-19";
const wasiHeaders = process.env.WASI_INCLUDE ?? "/usr/include/wasm32-wasi";
const destination = process.argv[2] ?? fileURLToPath(new URL("../vendor", import.meta.url));

function run(cwd, command, ...args) {
  return execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

function download(scratch) {
  const tarball = path.join(scratch, run(scratch, "npm", "pack", "--silent", "--ignore-scripts", PACKAGE));
  const found = `sha512-${createHash("sha512").update(fs.readFileSync(tarball)).digest("base64")}`;
  if (found !== INTEGRITY) throw new Error(`${PACKAGE} has the digest ${found}, and not ${INTEGRITY}.`);
  run(scratch, "tar", "-xzf", tarball);
  return path.join(scratch, "package");
}

function patch(scanner) {
  let text = fs.readFileSync(scanner, "utf8");
  for (const [from, to] of SCANNER_PATCHES) {
    if (text.split(from).length !== 2) throw new Error(`scanner.c should hold "${from}" exactly once.`);
    text = text.replace(from, to);
  }
  fs.writeFileSync(scanner, text);
}

/** Source paths are relative, so that the scratch folder's name stays out of the result. */
function compile(sources) {
  const flags = "--target=wasm32-wasip1 -Isrc -Os -fPIC -shared -nostdlib -fvisibility=hidden".split(" ");
  const linking = "-Wl,--export=tree_sitter_swift,--allow-undefined,--no-entry";
  run(sources, clang, ...flags, "-isystem", wasiHeaders, linking, "src/parser.c", "src/scanner.c", "-o", WASM);
  return fs.readFileSync(path.join(sources, WASM));
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "swift-grammar-"));
try {
  const compiler = run(scratch, clang, "--version").split("\n")[0];
  const sources = download(scratch);
  patch(path.join(sources, "src", "scanner.c"));
  const wasm = compile(sources);
  fs.mkdirSync(destination, { recursive: true });
  fs.writeFileSync(path.join(destination, `${WASM}.br`), brotliCompressSync(wasm));
  fs.copyFileSync(path.join(sources, "LICENSE"), path.join(destination, "LICENSE"));
  console.log(`${compiler}\n${createHash("sha256").update(wasm).digest("hex")}  ${WASM}`);
} catch (error) {
  console.error(`${error.message}\nSee packages/syntax/vendor/README.md for what the build needs.`);
  process.exitCode = 1;
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
