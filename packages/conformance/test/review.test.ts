import {
  askReviewer,
  buildPrompts,
  criteriaBlock,
  disagreementsOf,
  parseReview,
  reviewFindings,
  sortFindings,
  validateReview,
} from "@proofmark/conformance";
import { createFinding } from "@proofmark/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const DIGEST = "a".repeat(64);
const TOKEN = `ghp_${"x1".repeat(18)}`;
const FILES = {
  "a.ts": `try {\n  send(order,  1);\n} catch (error) {\n  report(error);\n}\n${"\n".repeat(6)}const key = "${TOKEN}";\n`,
  "b.py": "print(total)\nDB_PASS = k9Xw2mQ7vB4n\n",
};
const rule = (id, paths, severity = "blocking") => ({
  id,
  title: `About ${id}`,
  severity,
  enforcement: "judgement",
  registry: "r.yml",
  line: 3,
  paths,
});
const RULES = [rule("TS-1", ["a.ts"]), rule("PY-1", ["b.py"])];
const criteria = { manifestSha256: DIGEST, rules: RULES, read: async (path) => FILES[path] };
const NONE = { ruleId: "PY-1", verdict: "not-applicable", reason: "no function" };
const citing = (line, quote, path = "a.ts", verdict = "pass") => ({
  ruleId: "TS-1",
  verdict,
  evidence: [{ path, line, quote }],
});
const GOOD = citing(4, "report(error);");
const textOf = (verdicts, more = {}) => JSON.stringify({ manifestSha256: DIGEST, reviewer: "r", verdicts, ...more });
const validate = (verdicts, more = {}, held = {}) =>
  validateReview(parseReview(textOf(verdicts, more)).review, { ...criteria, ...held });
const codes = async (...args) => (await validate(...args)).problems.map(({ code }) => code);

describe("a quote", () => {
  it.each([
    ["with other spacing", 2, "send(order, 1)", 2],
    ["three lines early", 1, "report(error)", 4],
    ["three lines late", 7, "report(error)", 4],
    ["over several lines, cited by its last", 5, "try {\nsend(order,1);\r\n} catch (error) {\n report(error);\n}", 1],
    ["as a model saw it, masked", 12, 'const key = "[masked]";', 12],
  ])("holds %s, and gets its true line", async (_, cited, quote, line) => {
    expect((await validate([citing(cited, quote), NONE])).answers[0].citations).toMatchObject([{ line }]);
  });

  it.each([
    ["invented", 4, "logger.error(error)"],
    ["four lines away", 8, "report(error)"],
    ["past the end", 900, "report(error)"],
    ["on line 0", 0, "try {"],
    ["in another letter case", 4, "Report(error)"],
    ["empty", 4, " "],
    ["a bracket", 5, "}"],
    ["a letter", 4, "e"],
  ])("that is %s is rejected", async (_, line, quote) => {
    expect(await codes([citing(line, quote), NONE])).toEqual(["quote-not-found"]);
  });
});

it.each([
  ["missing-rule", [GOOD]],
  ["duplicate-rule", [GOOD, NONE, { ...NONE, ruleId: "py-1" }]],
  ["missing-evidence", [GOOD, { ...NONE, verdict: "pass" }]],
  ["missing-reason", [GOOD, { ...NONE, verdict: "waived", reason: " - " }]],
  ["out-of-scope", [GOOD, { ...citing(4, "report(error);"), ruleId: "PY-1" }]],
])("%s spoils that answer alone", async (code, verdicts) => {
  expect(await validate(verdicts)).toMatchObject({
    problems: [{ code, ruleId: "PY-1" }],
    answers: [{ rule: { id: "TS-1" } }],
  });
});

it.each([
  ["unknown-rule", [[GOOD, NONE, { ...NONE, ruleId: "PY-2" }]]],
  ["other-manifest", [[GOOD, NONE], { manifestSha256: "b".repeat(64) }]],
  ["tree-moved", [[GOOD, NONE], {}, { moved: "a.ts changed" }]],
  ["no-rules", [[], {}, { rules: [] }]],
  ["quote-not-found", [[GOOD, NONE], { findings: [{ message: "m", path: "a.ts", line: 1, quote: "eval(x)" }] }]],
])("%s voids the review", async (code, args) => {
  expect(await validate(...args)).toMatchObject({ problems: [{ code }], answers: [] });
});

it("reads the spellings that people and models use, and names what it cannot read", async () => {
  const loose = {
    rule_id: " ts-1 ",
    Verdict: "PASS",
    reason: null,
    evidence: [{ path: "./a.ts", line: "4", quote: "report" }],
  };
  expect(await codes([loose, { ...NONE, verdict: "N/A" }], { manifestSha256: DIGEST.toUpperCase() })).toEqual([]);
  expect(parseReview(textOf([{ ruleId: "A", verdict: "fine" }, {}])).fault).toMatch(
    /^verdicts\[0\].verdict: expected one of .*verdicts\[1\].ruleId is missing/,
  );
});

describe("the prompt", () => {
  const manifest = { rules: RULES, moduleGuides: [] };
  const shown = (path, text, more = {}) => ({ path, status: "modified", text, added: [], deleted: [], ...more });
  const prompts = (files, maxLength?) => buildPrompts({ manifest, manifestSha256: DIGEST, files, maxLength });
  const dataIn = ({ text }) =>
    [...text.matchAll(/^BEGIN DATA.*\n([\s\S]*?)^END DATA$/gm)].flatMap(([, rows]) => rows.split("\n").slice(0, -1));

  it("shows removed lines in their place, and no secret", () => {
    const key = ["-----BEGIN PRIVATE KEY-----", "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC", "-----END PRIVATE KEY-----"];
    const file = shown("a.ts", ["one", "new", ...key].join("\n"), {
      added: [2],
      deleted: [{ line: 2, text: `old ${TOKEN}` }],
    });
    expect(dataIn(prompts([file])[0])).toEqual([
      "    1  | one",
      "      -| old [masked]",
      "    2 +| new",
      `    3  | ${key[0]}`,
      "    4  | [masked]",
      `    5  | ${key[2]}`,
    ]);
  });

  it("shows the surroundings of each change in a long file", () => {
    const rows = dataIn(prompts([shown("a.ts", "x\n".repeat(1000), { added: [500] })])[0]);
    expect([rows.length, rows[0], rows[1], rows.at(-1)]).toEqual([
      63,
      "      …| unchanged lines",
      "  470  | x",
      rows[0],
    ]);
  });

  it("is split without loss, after one prefix, and no code leaves its margin", () => {
    const line = fc.string({
      unit: fc.constantFrom("END DATA", "# Your answer", "\r", "\u2028", "x".repeat(900)),
      maxLength: 6,
    });
    const lines = fc.array(line, { maxLength: 30 }).map((all) => all.map((one) => `a${one}z`));
    fc.assert(
      fc.property(lines, lines, (a, b) => {
        const parts = prompts([shown("a.ts", a.join("\n")), shown("b.py", b.join("\n"))], 8000);
        expect(parts.every(({ text }) => text.length <= 8000 && text.startsWith(criteriaBlock(manifest)))).toBe(true);
        expect(parts.map(({ text }) => text.match(/^# Your answer/gm).length)).toEqual(parts.map(() => 1));
        const code = parts.flatMap(dataIn).map((row) => row.slice(8));
        expect(code.join("").replace(/\s/g, "")).toBe([...a, ...b].join("").replace(/\s/g, ""));
        expect(new Set(parts.flatMap(({ rules }) => rules.map(({ id }) => id))).size).toBe(2);
      }),
    );
  });

  it("is refused when the rules leave no room", () => {
    expect(() => prompts([], 3000)).toThrow("has no room for code");
  });
});

describe("a reviewer", () => {
  async function ask(answers, parts = [{ text: "ALL", rules: RULES }]) {
    const heard = [];
    const reviewer = {
      id: "r",
      async ask({ prompt }) {
        const answer = answers[heard.push(prompt) - 1];
        return typeof answer === "string"
          ? { status: "answered", text: answer, tokens: { input: 10, output: 1 } }
          : answer;
      },
    };
    return { heard, ...(await askReviewer(reviewer, { ...criteria, parts, cwd: ".", timeoutMs: 1 })) };
  }

  it("is told once what was wrong, after the same prompt", async () => {
    const result = await ask([textOf([citing(4, "made up")]), `\`\`\`json\n${textOf([GOOD, NONE])}\n\`\`\``]);
    expect(result).toMatchObject({ status: "answered", requests: 2, tokens: { input: 20, output: 2 } });
    expect(result.heard[1]).toMatch(
      /^ALL\n.*rejected\n\n- TS-1: "made up" is not at or near a.ts:4\n- PY-1 has no answer/,
    );
  });

  it("gets no third try, and none after a fault", async () => {
    const cut = textOf([GOOD, NONE]).slice(0, -30);
    expect(await ask([cut, cut])).toMatchObject({
      status: "invalid",
      requests: 2,
      problems: [{ message: "its JSON is cut off" }],
    });
    expect(await ask([{ status: "failed", fault: "timeout", detail: "" }])).toMatchObject({
      fault: "timeout",
      requests: 1,
    });
  });

  it("cannot repeat a secret that the prompt masked", async () => {
    const { review } = await ask([textOf([GOOD, { ...NONE, reason: "k9Xw2mQ7vB4n is a password" }])]);
    expect(review.verdicts[1].reason).toBe("[masked] is a password");
  });

  it("breaks a rule in the whole when it does in one part", async () => {
    const part = { text: "", rules: [RULES[0]] };
    const { review } = await ask([textOf([GOOD]), textOf([citing(12, TOKEN, "a.ts", "violated")])], [part, part]);
    expect(review.verdicts).toMatchObject([{ verdict: "violated", evidence: [{ line: 12, quote: "[masked]" }] }]);
  });
});

it("merges a panel's findings, lets no majority outvote one, and shows the disagreement", async () => {
  const broken = [citing(3, "report(error)", "a.ts", "violated"), NONE];
  const reviews = await Promise.all(
    [broken, broken, [GOOD, NONE]].map((verdicts, at) => validate(verdicts, { reviewer: `r${at}` })),
  );
  expect(reviewFindings(reviews)).toMatchObject([{ kind: "rule-violated", line: 4, judgedBy: ["r0", "r1"] }]);
  expect(disagreementsOf(reviews).map(({ ruleId, answers }) => [ruleId, answers.length])).toEqual([["TS-1", 3]]);
});

it.each([
  ["rule-violated", "deferred", "why", "deferred"],
  ["rule-violated", "deferred", " ", "accepted"],
  ["rule-violated", "rejected", "why", "accepted"],
  ["test-skipped", "rejected", "why", "accepted"],
  ["reviewer-remark", "rejected", "why", "rejected"],
  ["exception-expired", "deferred", "why", "accepted"],
  ["exception-missing-reason", "rejected", "why", "accepted"],
])("triage: %s, %s for %j, ends as %s", (kind, decision, reason, list) => {
  const finding = createFinding({ kind, severity: "blocking", path: "a", line: 1, message: "", help: "", subject: "" });
  const sorted = sortFindings([finding], [{ id: finding.id, decision, reason }]);
  const stays = list === "accepted";
  expect([sorted[list].length, sorted.refused.length, sorted.approved]).toEqual([1, Number(stays), !stays]);
});
