// `npm start` judges a small example; `npm start -- ARGUMENTS` is the proofmark command itself.
import { createRequire } from "node:module";
import { showExample } from "./example.mjs";
import { buildCli, install } from "./workspace.mjs";

install();
const main = buildCli();

if (process.argv.length > 2) {
  // npm moves to the package's folder, but relative paths are meant from where the user stood.
  process.chdir(process.env.INIT_CWD ?? ".");
  createRequire(import.meta.url)(main);
} else {
  process.exitCode = showExample(main);
}
