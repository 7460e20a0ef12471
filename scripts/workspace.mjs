// Lets `npm start` and `npm test` work on a fresh clone that has only Node, npm and git.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

const STAMPS = path.join(root, "node_modules/.cache/proofmark");
const STDERR = 2;
/** npm hands its own flags to scripts as variables, and these would send pnpm's install elsewhere. */
const MISLEADING_VARIABLE = /^npm_config_(global|prefix|location|force|production|omit)$/i;

/** Runs the pinned pnpm, and exits with 2 if it fails. Its output goes to stderr, so that stdout stays the command's. */
export function pnpm(...args) {
  const { packageManager } = JSON.parse(fs.readFileSync(path.join(root, "package.json"), "utf8"));
  const inherited = Object.entries(process.env).filter(([name]) => !MISLEADING_VARIABLE.test(name));
  const { status, error } = spawnSync("npx", ["-y", packageManager, ...args], {
    cwd: root,
    env: { ...Object.fromEntries(inherited), CI: "true", TURBO_TELEMETRY_DISABLED: "1" },
    stdio: ["ignore", STDERR, STDERR],
    shell: process.platform === "win32",
  });
  if (status === 0) return;
  console.error(`\`pnpm ${args.join(" ")}\` failed${error ? `: ${error.message}` : "; its output is above"}.`);
  process.exit(2);
}

/** Runs npm, and returns its status and stdout. */
export function npm(args, options = {}) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === "win32";
  const words = shell ? args.map((arg) => `"${arg}"`) : args;
  return spawnSync("npm", words, { encoding: "utf8", stdio: ["ignore", "pipe", STDERR], shell, ...options });
}

/** Every package and app, each after those that it depends on. */
export function published() {
  const all = ["packages", "apps"]
    .flatMap((group) => fs.readdirSync(path.join(root, group)).map((name) => `${group}/${name}`))
    .map((folder) => ({
      folder,
      manifest: JSON.parse(fs.readFileSync(path.join(root, folder, "package.json"), "utf8")),
    }));
  const withNeeds = (item) => [
    ...all.filter(({ manifest }) => item.manifest.dependencies?.[manifest.name]).flatMap(withNeeds),
    item,
  ];
  return [...new Set(all.flatMap(withNeeds))];
}

export function install() {
  unlessFresh("install", ["pnpm-lock.yaml", "pnpm-workspace.yaml"], () => {
    console.error("Installing dependencies…");
    pnpm("install", "--frozen-lockfile", "--prod=false", "--reporter=append-only");
  });
}

/** Builds the command alone, which takes seconds, and returns its path. */
export function buildCli() {
  const main = "apps/cli/dist/main.cjs";
  const sources = fs.readdirSync(path.join(root, "packages")).map((name) => `packages/${name}/src`);
  const bundling = ["scripts/tsup.app.ts", "scripts/tsup.notices.ts"];
  const settings = ["pnpm-lock.yaml", "tsconfig.json", "apps/cli/package.json", ...bundling];
  const inputs = [...sources, ...settings, "apps/cli/src", "apps/hook/src", "packages/syntax/scripts", "docs/findings"];
  unlessFresh("cli", [...inputs, "apps/cli/dist", "apps/cli/grammars"], () => {
    console.error("Building proofmark…");
    pnpm("--silent", "--filter", "proofmark", "run", "build");
  });
  return path.join(root, main);
}

/** Does `work` unless `paths` are as they were when it last finished. */
function unlessFresh(name, paths, work) {
  const stamp = path.join(STAMPS, name);
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === digestOf(paths)) return;
  work();
  fs.mkdirSync(STAMPS, { recursive: true });
  fs.writeFileSync(stamp, digestOf(paths));
}

function digestOf(paths) {
  const hash = createHash("sha256");
  for (const file of paths.flatMap(filesAt).sort()) hash.update(file).update(fs.readFileSync(path.join(root, file)));
  return hash.digest("hex");
}

function filesAt(name) {
  const stats = fs.statSync(path.join(root, name), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [name] : [];
  return fs.readdirSync(path.join(root, name)).flatMap((child) => filesAt(`${name}/${child}`));
}
