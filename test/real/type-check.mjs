// Prints what `tsc --strict` finds in a file and in the installed Proofmark declarations that it reaches.
// `skipLibCheck` would hide a fault in ours, and without it most of the time goes on Node's and zod's.
import { fileURLToPath } from "node:url";
import ts from "typescript";

const options = {
  strict: true,
  allowJs: true,
  checkJs: true,
  noEmit: true,
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.NodeNext,
  lib: ["lib.es2023.d.ts"],
  types: ["node"],
  typeRoots: [fileURLToPath(new URL("../../node_modules/@types", import.meta.url))],
};
const host = ts.createCompilerHost(options);
const program = ts.createProgram([process.argv[2]], options, host);
const ours = program.getSourceFiles().filter(({ fileName }) => fileName.includes("/node_modules/@proofmark/"));
if (ours.length === 0) throw new Error("The file reaches no declarations of Proofmark's.");

const found = [program.getSourceFile(process.argv[2]), ...ours].flatMap((file) => [
  ...program.getSyntacticDiagnostics(file),
  ...program.getSemanticDiagnostics(file),
]);
process.stdout.write(ts.formatDiagnostics([...program.getGlobalDiagnostics(), ...found], host));
