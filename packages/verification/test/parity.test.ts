import type { ChainEvent } from "@proofmark/audit-chain";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readReviewBlocks } from "../src/parity/blocks";
import { checkParity } from "../src/parity/check";
import { formatParity } from "../src/parity/format";

const TITLE = "### Self-review — Code-Architect (round 1)";
const FIELDS = "SCORE: 0.78\nSEVERITY: MAJOR\n";
const BLOCK = `${TITLE}\n${FIELDS}`;
const READ = { persona: "code-architect", round: 1, score: 0.78, severity: "MAJOR", malformed: [] };

const event = (kind: string, payload: object) => ({ event_kind: kind, payload }) as ChainEvent;
const review = (changes = {}) => event("self_review", { ...READ, ...changes });
const call = (changes = {}) =>
  event("skill_call", {
    skill: "self-review-code-architect",
    ok: true,
    round: 1,
    max_auto_rounds: 2,
    should_proceed: true,
    ...changes,
  });

describe("readReviewBlocks", () => {
  it.each(["(final round)", "(round two)", "final round"])("does not pass over a review in the %s", async (round) => {
    expect(await readReviewBlocks(BLOCK.replace("(round 1)", round))).toEqual([
      { ...READ, round: null, malformed: ["has no round"], line: 1 },
    ]);
  });

  it.each([
    `**Self-review: Code Architect (Round 1)**\n- **Score:** 0,78\n- **Severity**: major`,
    `## 🔍 Self Review – round 1 of 2 – code_architect\nscore = .78 | severity = \`MAJOR\``,
    `${TITLE}\n| Score | 0.780 |\n|---|---|\n| Severity | 🟠 Major |`,
    `${TITLE}\nSCORE: 0.78/1.0 (up from 0.6)\nSEVERITY: MAJOR - no retries\n---`,
    `<details><summary>Self-review - Code-Architect (round 1)</summary>\n\n${FIELDS}</details>`,
    `### Code-Architect self-review (round 1)\n${FIELDS}`,
    `\ufeff${BLOCK}MISSING:\n- retries\n  - Severity: minor\n## Other\nSCORE: 1`,
    `${TITLE} <!-- note -->\nOpen one with \`<!--\`.\n${FIELDS}-->`,
  ])("reads %j", async (body) => {
    expect(await readReviewBlocks(body)).toEqual([{ ...READ, line: 1 }]);
  });

  it.each([
    `\`\`\`md\n${BLOCK}\`\`\``,
    `~~~~\n~~~\n${BLOCK}`,
    BLOCK.replace(/^/gm, "    "),
    BLOCK.replace(/^/gm, "> "),
    `<!--\n\n${BLOCK}\n-->`,
    `<div>\n<!--\n\n${BLOCK}\n-->`,
    `<details>\n\`\`\`\n${BLOCK}\`\`\`\n</details>`,
    `<blockquote>\n\n${BLOCK}\n</blockquote>`,
    "### Self-review — Skipped (round 1)\nreason: restricted",
    `### Self-review — Exhausted (round 2)\n${FIELDS}`,
    "## Self-review summary\nScore: 0.9\n\nSelf-review by Security (round 1) went well.",
  ])("ignores %j, and reads what is before it", async (body) => {
    expect(await readReviewBlocks(`${BLOCK}\n# Next\n\n${body}`)).toEqual([{ ...READ, line: 1 }]);
  });

  it.each(["78", "-0.78", "0.7.8", "1/10", "0.6 -> 0.78", "0.7 - 0.8", "high", ""])(
    "refuses the score %j",
    async (score) => {
      const blocks = await readReviewBlocks(BLOCK.replace("0.78", score));
      expect(blocks).toMatchObject([{ score: null, malformed: [expect.stringContaining("score")] }]);
    },
  );

  it("refuses a body over 1 MiB", async () => {
    await expect(readReviewBlocks("é".repeat(2 ** 19 + 1))).rejects.toMatchObject({ code: "BODY_TOO_LARGE" });
  });
});

describe("checkParity", () => {
  const both = [call(), review()];
  const third = { round: 3, should_proceed: false };
  it.each<[string[], ChainEvent[], string]>([
    [[], [call({ ok: false }), ...both, call(third)], BLOCK],
    [[], [call(), review({ persona: "architect", score: "0.78" })], BLOCK],
    [[], [call({ max_auto_rounds: 0, should_proceed: false })], ""],
    [["nothing-reviewed"], [], ""],
    [["nothing-reviewed"], [call({ ok: false }), call(third)], ""],
    [["event-missing", "block-missing"], [call()], "### Self-review — Skipped"],
    [["skill-call-missing"], [call({ ok: false }), review()], BLOCK],
    [["round-refused"], [call({ should_proceed: false })], BLOCK],
    [["round-over-budget"], [...both, review({ round: 3 })], BLOCK],
    [["budget-changed"], [...both, call({ ...third, round: 4, max_auto_rounds: 3 })], BLOCK],
    [["skill-call-repeated", "event-repeated", "block-repeated"], [...both, ...both], BLOCK + BLOCK],
    [["event-before-skill-call"], [review(), call()], BLOCK],
    [["score-mismatch", "severity-mismatch"], [call(), review({ score: 0.781, severity: "PASS" })], BLOCK],
    [["skill-call-malformed", "event-malformed"], [...both, call({ round: 0 }), review({ persona: null })], BLOCK],
    [["block-malformed"], both, `${BLOCK}SCORE: 1`],
    [["block-malformed"], both, BLOCK.replace("MAJOR", "MAJOR | PASS")],
  ])("finds %j (case %#)", async (codes, events, body) => {
    const { verdict, violations } = await checkParity(events, body);
    expect(violations.map(({ code }) => code)).toEqual(codes);
    expect(verdict).toBe(codes.length > 0 ? "blocked" : "pass");
  });

  it("passes any spelling of the recorded score, and no other score", async () => {
    const spelling = fc.record({
      hundredths: fc.integer({ min: 0, max: 99 }),
      error: fc.constantFrom(0, 0.01),
      marks: fc.constantFrom("#", "###", "######"),
      dash: fc.constantFrom(" — ", "–", " - ", " -- ", ": "),
      point: fc.constantFrom("0.", "0,", "."),
      end: fc.constantFrom("\n", "\r\n", "\r", "  \n\n"),
      isUpper: fc.boolean(),
    });
    const property = fc.asyncProperty(spelling, async ({ hundredths, error, marks, dash, point, end, isUpper }) => {
      const score = point + String(hundredths).padStart(2, "0");
      const body = [`${marks} self-review${dash}code architect (round 1)`, `score: ${score}`, "severity: major"].join(
        end,
      );
      const events = [call(), review({ score: hundredths / 100 + error })];
      const { violations } = await checkParity(events, isUpper ? body.toUpperCase() : body);
      expect(violations.map(({ code }) => code)).toEqual(error ? ["score-mismatch"] : []);
    });
    await fc.assert(property, { seed: 7, numRuns: 150 });
  });

  it("prints the table, the violations and the verdict", async () => {
    const parity = await checkParity([call(), review({ score: 0.6 })], BLOCK);
    expect(parity).toMatchObject({ source: "pr-body", block_count: 1, chain_signed_count: 1, chain_block_match: true });
    expect(formatParity(parity)).toBe(`Persona         Round  Skill calls  Event      Block
code-architect  1      1            0.6 MAJOR  0.78 MAJOR (line 1)

violation[score-mismatch] code-architect, round 1: The block at line 1 has the score 0.78, but event 2 has 0.6.

Blocked: 1 contract violation.
`);
  });
});
