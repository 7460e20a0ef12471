// Prints each cost as a ratio to its floor, from interleaved runs. Arguments: the numbers of files to try.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { buildCli, install } from "./workspace.mjs";

const RUNS = 11;
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000, 100_000];

install();
const cli = buildCli();
const hook = path.join(path.dirname(cli), "hook.cjs");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "proofmark-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
const peaks = path.join(scratch, "peaks");
const peakRecorder = path.join(scratch, "peak.cjs");
fs.writeFileSync(
  peakRecorder,
  `process.on("exit", () => require("fs").appendFileSync(${JSON.stringify(peaks)}, process.resourceUsage().maxRSS + " "));`,
);
const env = { PATH: process.env.PATH, HOME: scratch, GIT_CONFIG_NOSYSTEM: "1" };

/** Milliseconds. A run that fails, or says what it should not, would be no measure of anything. */
function timed(cwd, [program, ...args], { input = "", expected = /^/ } = {}) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    env,
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  const elapsed = performance.now() - start;
  if (status !== 0 || !expected.test(stdout)) throw new Error(`${args.join(" ")}: ${stdout}${stderr}`);
  return elapsed;
}

const source = (n, more = "") => `export function f${n}(a: number) {\n  return a > ${n} ? a : ${n}${more};\n}\n`;
const test = (n, more = "") =>
  `import { f${n} } from "./f${n}";\nit("works", () => {\n  expect(f${n}(0)).toBe(${n});${more}\n});\n`;

/** What a team that uses the hooks usually has. */
const SET_UP = {
  "CLAUDE.md": "# Rules\n\n- Never push to main.\n- Never commit secrets.\n- Never use `--no-verify`.\n",
  "proofmark.yml": "signals: { type-escape: blocking }\nprotectedFiles: [.github/workflows/**]\n",
};

/** Packed, as a clone is. */
function repositoryOf(size, more = {}) {
  const repo = fs.mkdtempSync(path.join(scratch, "repo-"));
  const files = Array.from({ length: size }, (_, at) => {
    const n = at >> 1;
    const [name, text] = at % 2 ? [`f${n}.test.ts`, test(n)] : [`f${n}.ts`, source(n)];
    return [`p${Math.floor(at / 3000)}/m${Math.floor(at / 50)}/${name}`, text];
  })
    .concat(Object.entries(more))
    .map(([name, text]) => `M 644 inline ${name}\ndata ${text.length}\n${text}`);
  timed(repo, ["git", "init", "-q", "-b", "main"]);
  const input = `commit refs/heads/main\ncommitter dev <dev@example.com> 0 +0000\ndata 0\n${files.join("")}`;
  timed(repo, ["git", "fast-import", "--quiet"], { input });
  timed(repo, ["git", "reset", "-q", "--hard"]);
  // Git reads again every file that is as new as its index, until the index is written in a later second.
  timed(repo, ["node", "-e", "setTimeout(() => {}, 1100)"]);
  timed(repo, ["git", "status"]);
  return repo;
}

function measure(repo) {
  const fire = (name, more) =>
    timed(repo, ["node", hook, "claude"], {
      input: JSON.stringify({ hook_event_name: name, session_id: "s", ...more }),
      expected: /^$/,
    });
  const edit = (round) => {
    for (const n of [0, 1]) fs.writeFileSync(path.join(repo, `p0/m0/f${n}.ts`), source(n, ` + ${round} * 0`));
    fs.writeFileSync(path.join(repo, "p0/m0/f0.test.ts"), test(0, ` // ${round}`));
  };
  const play = (round) => {
    const node = timed(repo, ["node", "-e", "0"]);
    const floor = node + timed(repo, ["git", "status"]);
    fs.rmSync(path.join(repo, ".git/proofmark"), { recursive: true, force: true });
    const begin = timed(repo, ["node", cli, "begin"]);
    timed(repo, ["node", cli, "clear"]);
    const start = fire("SessionStart");
    fire("UserPromptSubmit");
    const unchanged = fire("Stop");
    fire("UserPromptSubmit");
    const tool = fire("PreToolUse", { tool_name: "Bash", tool_input: { command: "npm test" } });
    edit(round);
    const check = timed(repo, ["node", cli, "check", "--static"], { expected: /Analyzed 3 of 3/ });
    return {
      "Floor, ms": floor,
      "`check --static`, 3 files changed": check / floor,
      "Stop, 3 files changed": fire("Stop") / floor,
      "`begin`": begin / floor,
      "Baseline at session start": start / floor,
      "Stop on an unchanged tree": unchanged / floor,
      "Allowed tool call, over `node -e 0`": tool / node,
    };
  };
  // The first round is not timed: it finds the peak memory, and leaves the compiled code that an installation has.
  fs.writeFileSync(peaks, "");
  env.NODE_OPTIONS = `--require ${JSON.stringify(peakRecorder)}`;
  play(RUNS);
  delete env.NODE_OPTIONS;
  const peak = Math.max(...fs.readFileSync(peaks, "utf8").split(" ").map(Number)) / 1024;
  const rounds = Array.from({ length: RUNS }, (_, round) => play(round));
  const median = (name) => rounds.map((round) => round[name]).sort((a, b) => a - b)[RUNS >> 1];
  return [...Object.keys(rounds[0]).map((name) => [name, median(name)]), ["Peak memory, MB", peak]];
}

const columns = [...sizes.map((size) => repositoryOf(size)), repositoryOf(sizes[0], SET_UP)].map(measure);
const row = (cells) => console.log(`| ${cells.join(" | ")} |`);
const headings = sizes.map((size) => size.toLocaleString("en"));
row(["Files", ...headings, `${headings[0]}, with a guide and a policy`]);
row(["---", ...columns.map(() => "---")]);
for (const [at, [name]] of columns[0].entries())
  row([name, ...columns.map((column) => column[at][1].toFixed(/, (ms|MB)$/.test(name) ? 0 : 1))]);
