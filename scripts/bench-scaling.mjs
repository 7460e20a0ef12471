// Prints what `check --static` costs on a change, and on one ten times its size. Argument: a pattern for the shapes to try.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { SHAPES } from "./scaling-shapes.mjs";
import { buildCli, install } from "./workspace.mjs";

const GROWTH = 10;
const wanted = new RegExp(process.argv[2] ?? "");

install();
const cli = buildCli();
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "proofmark-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
const env = { PATH: process.env.PATH, HOME: scratch, GIT_CONFIG_NOSYSTEM: "1" };
const gauge = path.join(scratch, "gauge.cjs");
fs.writeFileSync(gauge, 'process.on("exit", () => console.error(process.resourceUsage().maxRSS));');

function run(cwd, [program, ...args], input = "") {
  const result = spawnSync(program, args, { cwd, env, input, encoding: "utf8", maxBuffer: 2 ** 28 });
  if (result.status !== 0) throw new Error(`${program} ${args.join(" ")}: ${result.stderr}`);
  return result;
}

/** `before` is committed, and `after` is all that the worktree holds. */
function repositoryOf({ before, after }) {
  const repo = fs.mkdtempSync(path.join(scratch, "repo-"));
  const files = Object.entries(before).map(([name, text]) => `M 644 inline ${name}\ndata ${text.length}\n${text}`);
  run(repo, ["git", "init", "-q", "-b", "main"]);
  const commit = `commit refs/heads/main\ncommitter dev <dev@example.com> 0 +0000\ndata 0\n${files.join("")}`;
  run(repo, ["git", "fast-import", "--quiet"], commit);
  run(repo, ["git", "read-tree", "main"]);
  for (const [name, text] of Object.entries(after)) {
    fs.mkdirSync(path.dirname(path.join(repo, name)), { recursive: true });
    fs.writeFileSync(path.join(repo, name), text);
  }
  return repo;
}

/** Processor time, git's included, which a busy machine sways far less than it does the clock. */
function measure(shape, size) {
  const { expected = {}, ...sides } = shape.change(size);
  const repo = repositoryOf(sides);
  const command = ["node", "-r", gauge, cli, "check", "--static", "--json", "--as-of", "2030-01-01"];
  const { stdout, stderr } = run(repo, ["sh", "-c", '"$@"; times >&2', "sh", ...command]);
  fs.rmSync(repo, { recursive: true });
  const [peak, , times] = stderr.trim().split("\n").slice(-3);
  const seconds = [...times.matchAll(/(\d+)m([\d.]+)s/g)].reduce((sum, [, m, s]) => sum + 60 * m + Number(s), 0);
  const found = tally(stdout);
  const fault = isDeepStrictEqual(found, expected) ? "" : `${shape.name}, ${size}: ${JSON.stringify(found)}`;
  return { seconds, megabytes: Number(peak) / 1024, fault };
}

/** A run that says what it should not would be no measure of anything. */
function tally(output) {
  const { findings, notMeasured, files } = JSON.parse(output);
  const changed = new Set(files.map(({ newPath }) => newPath));
  const labels = [
    ...findings.map(({ severity, kind, excusedBy }) => `${excusedBy ? "excused" : severity} ${kind}`),
    ...[...new Set(notMeasured.map(({ what }) => what))].filter((what) => changed.has(what)).map(() => "not measured"),
  ];
  const counts = {};
  for (const label of labels) counts[label] = (counts[label] ?? 0) + 1;
  return counts;
}

const row = (cells) => console.log(`| ${cells.join(" | ")} |`);
row(["Change", "Sizes", "Small, s", "Large, s", "Ratio", "Peak, MB"]);
row(Array(6).fill("---"));
for (const shape of SHAPES.filter(({ name }) => wanted.test(name))) {
  const sizes = [shape.size, shape.size * GROWTH];
  const [small, large] = sizes.map((size) => measure(shape, size));
  row([
    shape.name,
    sizes.map((size) => size.toLocaleString("en")).join(" and "),
    small.seconds.toFixed(2),
    large.seconds.toFixed(2),
    (large.seconds / small.seconds).toFixed(1),
    large.megabytes.toFixed(0),
  ]);
  for (const fault of [small.fault, large.fault].filter(Boolean)) {
    console.error(`Not the expected result: ${fault}`);
    process.exitCode = 1;
  }
}
