import fs from "node:fs";
import path from "node:path";
import { tempDir, write } from "./sandbox";

const PROGRAM = `const fs = require("node:fs");
const log = __dirname + "/calls.json";
const calls = JSON.parse(fs.readFileSync(log, "utf8"));
const step = require("./steps.json")[calls.length];
calls.push({ prompt: fs.readFileSync(0, "utf8"), cwd: process.cwd(), files: fs.readdirSync(".") });
fs.writeFileSync(log, JSON.stringify(calls));
for (const [file, text] of Object.entries(step.write ?? {})) fs.writeFileSync(file, text);
console.log(JSON.stringify(step.answer));
`;

/** A reviewer that takes one step a call: it writes files in its folder, and answers. */
export function scripted(steps) {
  const folder = tempDir();
  write(folder, { "reviewer.cjs": PROGRAM, "steps.json": JSON.stringify(steps), "calls.json": "[]" });
  return {
    config: { use: "command", command: ["node", path.join(folder, "reviewer.cjs")] },
    calls: () => JSON.parse(fs.readFileSync(path.join(folder, "calls.json"), "utf8")),
  };
}

const CITED = "https://nodejs.org/docs/v20.19.0/api/http.html";
const OPENED = "https://nodejs.org/docs/v20.19.0/api/net.html";

export const NOTES = `# Timeouts of http.request

- Generator: researcher
- Tools used: WebSearch

A request waits 5 seconds by default: ${CITED} (retrieved: 2026-05-01).
`;

export const ADR = `# Use a queue for refunds

Status: Proposed

## Context

Refunds must survive a restart. See ${CITED} (retrieved: 2026-05-01).

## Decision

We put each refund on a message queue.

## Alternatives considered

Polling is slow.
`;

export const CRITERIA = "# Refunds\n\n`refund(paid, amount)` in refund.js returns what is paid back: sensible.\n";

export const refund = (value) => `export const refund = (paid, amount) => ${value};\n`;

export const REFUND = {
  base: { "package.json": '{ "type": "module" }', ".gitignore": "junit.xml\n" },
  check: {
    id: "test",
    command: ["node", "--test", "--test-reporter=junit", "--test-reporter-destination=junit.xml"],
    junit: "junit.xml",
  },
  change: {
    "refund.js": refund("Math.min(paid, amount)"),
    "refund.test.js": `import assert from "node:assert";
import test from "node:test";
import { refund } from "./refund.js";

test("pays back a part", () => assert.equal(refund(10, 4), 4));
test("caps the refund", () => assert.equal(refund(10, 40), 10));
`,
  },
};

export const FINDING = {
  severity: "HIGH",
  locator: "Claim #1",
  summary: "the reference says otherwise",
  sources: [OPENED],
};

const counter = (alternative, decision, url) => ({
  alternative,
  context: "Refunds must survive a restart.",
  decision,
  positive: ["No new service to run.", "One transaction holds the order and its refund."],
  negative: ["A refund waits for the next turn."],
  neutral: ["The table needs pruning."],
  evidence: [{ url, supports: "timers keep a process alive" }],
});

export const COUNTER = {
  first: counter("An outbox table", "Write a row in the order's transaction, and let a worker send it.", OPENED),
  other: counter("A nightly batch", "Settle all of a day's open payments in one job.", OPENED.replace("net", "timers")),
};

const looked = { tools: ["WebFetch"], sources: [{ url: OPENED, supports: "the default" }], findings: [] };

export const PASSING = {
  research: {
    ...looked,
    question: "How long does a request wait?",
    claims: [{ claim: "A request waits 5 seconds by default", source: CITED, retrieved: "2026-05-01" }],
  },
  implementation: { tools: ["Write"], findings: [], level: "1" },
  design: { ...looked, sources: [], counterProposal: COUNTER.first },
};
