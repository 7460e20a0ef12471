import fs from "node:fs";
import path from "node:path";
import { type Environment, findExecutable } from "@proofmark/core";

/** Where the `proofmark` command is, from a hook's own file: in the same package, in a workspace, or in `node_modules`. */
const NEIGHBOURS = ["../../cli/dist/main.cjs", "../../../proofmark/dist/main.cjs"];

/** How the agent's own shell can start the same Proofmark as this hook, with no network. */
export function programFor(hookFile: string, root: string, env: Environment): string {
  const folder = path.dirname(hookFile);
  const candidates = path.basename(hookFile) === "hook.cjs" ? ["main.cjs"] : NEIGHBOURS;
  const own = candidates.map((file) => path.resolve(folder, file)).find((file) => fs.existsSync(file));
  const isOwn = (file: string | undefined) =>
    file !== undefined && fs.existsSync(file) && (!own || fs.realpathSync(file) === own);
  const onPath = findExecutable("proofmark", root, env);
  if (isOwn(onPath)) return "proofmark";
  // Without the flag, npx would fetch whatever has this name when it finds none installed.
  if (!own || isOwn(path.join(root, "node_modules/proofmark/dist/main.cjs"))) return "npx --no-install proofmark";
  return `node ${shellWord(own)}`;
}

/** Single quotes mean the same to sh and PowerShell, short of a quote inside. */
export function shellWord(text: string): string {
  const word = process.platform === "win32" ? text.replaceAll("\\", "/") : text;
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
