// Writes every package's `types` folder from one TypeScript program, which is far cheaper than one for each.
// Only what a package's entry point reaches is written. Checking types is left to `pnpm typecheck`.
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import { root } from "./workspace.mjs";

const folders = fs.readdirSync(path.join(root, "packages")).map((name) => path.join(root, "packages", name));
const entryOf = (folder) => path.join(folder, "src/index.ts");

const { config } = ts.readConfigFile(path.join(root, "tsconfig.json"), ts.sys.readFile);
const options = {
  ...ts.parseJsonConfigFileContent(config, ts.sys, root).options,
  noEmit: false,
  noCheck: true,
  declaration: true,
  emitDeclarationOnly: true,
  newLine: ts.NewLineKind.LineFeed,
};
const program = ts.createProgram(folders.map(entryOf), options);

function declarationsOf(file) {
  let text;
  const { diagnostics } = program.emit(program.getSourceFile(file), (_name, written) => {
    text = written;
  });
  if (text !== undefined && diagnostics.length === 0) return text;
  throw new Error(`Cannot declare ${file}\n${ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options))}`);
}

/** Node's resolution, unlike a bundler's, needs a relative import to name its file in full. */
function withFullSpecifiers(text, file) {
  const imported = [];
  const full = text.replace(/(?<=\bfrom "|\bimport\("|^import ")\.[^"]*/gm, (specifier) => {
    const target = ts.resolveModuleName(specifier, file, options, ts.sys).resolvedModule.resolvedFileName;
    imported.push(path.resolve(target));
    const relative = path.relative(path.dirname(file), target).replaceAll(path.sep, "/").replace(/\.ts$/, ".js");
    return relative.startsWith("../") ? relative : `./${relative}`;
  });
  return { text: full, imported };
}

for (const folder of folders) {
  fs.rmSync(path.join(folder, "types"), { recursive: true, force: true });
  const reached = new Set([entryOf(folder)]);
  for (const file of reached) {
    const name = path.relative(path.join(folder, "src"), file);
    if (name.startsWith("..")) throw new Error(`The types of ${folder} reach outside it, to ${file}`);
    const { text, imported } = withFullSpecifiers(declarationsOf(file), file);
    const target = path.join(folder, "types", name.replace(/\.ts$/, ".d.ts"));
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, text);
    for (const next of imported) reached.add(next);
  }
}
