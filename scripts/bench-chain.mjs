// Prints what a long audit chain costs, each figure beside its floor. Argument: the number of events.
import { spawnSync } from "node:child_process";
import { createPrivateKey, createPublicKey, generateKeyPairSync, randomUUID, sign, verify } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { buildCli, install, pnpm, root } from "./workspace.mjs";

const [APPENDS, VERIFIES, BATCH, FLOOR_BATCHES] = [11, 3, 1000, 10];
const count = Number(process.argv[2] ?? 100_000);
if (!Number.isInteger(count) || count < 1) throw new Error("Usage: node scripts/bench-chain.mjs [EVENTS]");

install();
const cli = buildCli();
pnpm("--silent", ...["core", "audit-chain", "runner"].map((name) => `--filter=@proofmark/${name}`), "run", "build");
const runner = path.join(root, "apps/runner/dist/main.cjs");
const { hashOf } = await import(pathToFileURL(path.join(root, "packages/audit-chain/dist/index.js")));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "proofmark-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
const env = { PATH: process.env.PATH, HOME: scratch, TMPDIR: scratch };
const chain = path.join(scratch, "okrs/OKR-1/audit/events/WHAT-1.jsonl");

/** A run that fails, or says what it should not, would be no measure of anything. */
function timed(args, { input = "", expected = /^/ } = {}) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: scratch, env, input, encoding: "utf8" });
  const ms = performance.now() - start;
  if (status !== 0 || !expected.test(stdout)) throw new Error(`${args.join(" ")}: ${stdout}${stderr}`);
  return { ms, stderr };
}

const emitted = JSON.stringify({
  okrId: "OKR-1",
  runId: "WHAT-1",
  eventKind: "self_review",
  phase: "what",
  intentThreadUuid: randomUUID(),
  payload: { persona: "code-architect", round: 1, score: 0.78, severity: "MAJOR", summary: "Retries have no bound." },
});
const append = () => timed([runner, "skill-audit-emit-event"], { input: emitted, expected: /"sealed":true/ }).ms;

/** The runner writes the first event and makes the key. The rest are signed here, without a process for each. */
function fillChain() {
  append();
  const keyFile = fs.readdirSync(scratch, { recursive: true }).find((name) => name.endsWith(".priv.pem"));
  const key = createPrivateKey(fs.readFileSync(path.join(scratch, keyFile)));
  const event = JSON.parse(fs.readFileSync(chain, "utf8"));
  const descriptor = fs.openSync(chain, "a");
  while (event.event_id < count) {
    Object.assign(event, { event_id: event.event_id + 1, prev_event_hash: event.event_hash, public_key: null });
    event.event_hash = hashOf(event);
    event.signature = sign(null, Buffer.from(event.event_hash), key).toString("hex");
    fs.writeSync(descriptor, `${JSON.stringify(event)}\n`);
  }
  fs.fsyncSync(descriptor);
  fs.closeSync(descriptor);
  return { event, key: createPublicKey(key) };
}

/** Signatures a second, on the same threads that a verify uses, with nothing read, parsed or hashed. */
async function bareRate({ event, key }) {
  const check = promisify(verify).bind(
    null,
    null,
    Buffer.from(event.event_hash),
    key,
    Buffer.from(event.signature, "hex"),
  );
  const start = performance.now();
  for (let batch = 0; batch < FLOOR_BATCHES; batch++) {
    const results = await Promise.all(Array.from({ length: BATCH }, () => check()));
    if (results.includes(false)) throw new Error("A signature did not verify.");
  }
  return (BATCH * FLOOR_BATCHES * 1000) / (performance.now() - start);
}

/** Of the whole command, its start included. */
function verified(...flags) {
  const args = ["--require", "./peak.cjs", cli, "audit", "verify", chain, "--json", ...flags];
  const { ms, stderr } = timed(args, { expected: new RegExp(`"eventCount": ?${count}\\b`) });
  return { rate: (count * 1000) / ms, megabytes: (Number(/peak (\d+)/.exec(stderr)[1]) * 1024) / 1e6 };
}

const last = fillChain();
const { privateKey, publicKey } = generateKeyPairSync("ed25519");
const files = {
  "seal.key": privateKey.export({ type: "pkcs8", format: "pem" }),
  "seal.pub": publicKey.export({ type: "spki", format: "pem" }),
  "peak.cjs": 'process.on("exit", () => require("fs").writeSync(2, "peak " + process.resourceUsage().maxRSS));',
};
for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(scratch, name), text);
timed([cli, "audit", "seal", chain, "--key", "seal.key"]);

const rounds = [];
while (rounds.length < VERIFIES)
  rounds.push({ bare: await bareRate(last), full: verified(), sealed: verified("--key", "seal.pub") });
const appends = Array.from({ length: APPENDS }, () => append() / timed(["-e", "0"]).ms);

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const whole = (value) => Math.round(value).toLocaleString("en");
const peak = (kind) => whole(Math.max(...rounds.map((round) => round[kind].megabytes)));
for (const cells of [
  ["Events", whole(count)],
  ["---", "---"],
  ["Append, over `node -e 0`", median(appends).toFixed(2)],
  ["Sealed verify, events a second", whole(median(rounds.map(({ sealed }) => sealed.rate)))],
  ["Full verify, events a second", whole(median(rounds.map(({ full }) => full.rate)))],
  ["Floor: bare signature checks a second", whole(median(rounds.map(({ bare }) => bare)))],
  ["Sealed verify, peak MB", peak("sealed")],
  ["Full verify, peak MB", peak("full")],
])
  console.log(`| ${cells.join(" | ")} |`);
