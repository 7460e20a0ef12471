/** The file in the git directory, or beside a user's launcher, that says where `init` found the hook on this machine. */
export const HOOK_POINTER = "hook-path";

/** It runs on any Node, with nothing installed, and before every tool call: so it is plain, small CommonJS. */
export const LAUNCHER_SOURCE = `// Written by \`proofmark init\`. Starts Proofmark's agent hook, and stops nobody who has not installed it.
const fs = require("node:fs");
const path = require("node:path");

const root = path.dirname(__dirname);
// Under \`node -e\` the arguments come one place earlier.
if (require.main !== module) process.argv.splice(1, 0, __filename);
const forGit = process.argv[2] === "pre-commit";
if (forGit) process.argv.splice(2, 1, "check", "--staged", "--static");
process.env.PROOFMARK_LAUNCHER = __filename;

function read(file) {
  try {
    return fs.readFileSync(file, "utf8").trim();
  } catch {
    return "";
  }
}

function* places() {
  yield path.join(root, "node_modules/proofmark/dist/hook.cjs");
  yield path.join(root, "node_modules/proofmark-workspace/apps/cli/dist/hook.cjs"); // Installed from git.
  const gitDirectory = path.resolve(root, read(path.join(root, ".git")).replace("gitdir: ", "") || ".git");
  yield read(path.resolve(gitDirectory, read(path.join(gitDirectory, "commondir")), "proofmark/${HOOK_POINTER}"));
  yield read(path.join(__dirname, "${HOOK_POINTER}"));
  for (const folder of (process.env.PATH || "").split(path.delimiter)) {
    yield path.join(folder, "proofmark-hook");
    yield path.join(folder, "node_modules/proofmark/dist/hook.cjs");
  }
}

function start() {
  for (const place of places()) {
    if (!path.isAbsolute(place) || !fs.existsSync(place)) continue;
    const hook = fs.realpathSync(place);
    const file = forGit ? hook.replace(/hook\\.cjs$/, "main.cjs").replace(/proofmark-hook$/, "proofmark") : hook;
    if (file.endsWith(".cjs")) return require(file);
    const { status } = require("node:child_process").spawnSync(file, process.argv.slice(2), { stdio: "inherit" });
    return process.exit(status === null ? 2 : status);
  }
  const notice = "Proofmark is not installed here, so this work is UNVERIFIED. Install it, then run \`proofmark doctor\`.";
  if (forGit) console.error(notice);
  else if (/"hook_event_name": *"SessionStart"/.test(read(0))) console.log(JSON.stringify({ systemMessage: notice }));
}

try {
  start();
} catch (error) {
  console.log(JSON.stringify({ systemMessage: \`Proofmark cannot start, so this is UNVERIFIED: \${error.message}\` }));
}
`;
