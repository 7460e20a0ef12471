import path from "node:path";
import { skill, summary } from "@test/project";
import { TOOLS } from "@test/tools";
import { expect, it } from "vitest";
import { inJail } from "./play";

const linted = (language, tool, rule) =>
  skill(
    `scope: { languages: [${language}] }\ntoolchain: { name: ${tool} }\nrules: [${rule}]\n`,
    `.claude/skills/${tool}`,
  );
const OLD = { "pay.js": "export const isFree = (total) => total == 0;\n", "pay.py": "import sys\n" };
const FILES = {
  ...OLD,
  "CLAUDE.md": "# Shop\n\nA small shop.\n\n## Code style\n\n- Never swallow an error in a catch block.\n",
  "proofmark.yml": "review: { required: true }\n",
  "package.json": '{ "type": "module" }',
  "eslint.config.js": 'export default [{ rules: { eqeqeq: "error" } }];\n',
  "ruff.toml": '[lint]\nselect = ["F401"]\n',
  ...linted("javascript", "eslint", "{ id: JS-1, title: Compare strictly, severity: blocking, tool_rule: eqeqeq }"),
  ...linted("python", "ruff", "{ id: PY-1, title: No unused import, tool_rule: F401 }"),
};
const SWALLOWS = "try { pay(); } catch {}";
const change = { "pay.js": `${OLD["pay.js"]}${SWALLOWS}\n`, "pay.py": `${OLD["pay.py"]}import os\n` };

const quoting = (verdict, file, quote) => ({ verdict, evidence: [{ path: file, line: 2, quote }] });
const whole = (swallow) => ({
  swallow,
  strictly: quoting("pass", "pay.js", SWALLOWS),
  unused: quoting("violated", "pay.py", "import os"),
});
const INVENTED = whole(quoting("pass", "pay.js", "catch (error) { report(error); }"));
const answers = {
  claude: [{ swallow: { verdict: "pass" } }, whole(quoting("violated", "pay.js", SWALLOWS))],
  codex: [INVENTED, INVENTED],
  gemini: [whole(quoting("pass", "pay.js", SWALLOWS))],
};

it("goes from a guide to a verdict, with real linters and three real hosts as the panel", async () => {
  const mounts = { "/opt/npm": path.join(TOOLS, "npm"), "/opt/linters": path.join(TOOLS, "linters") };
  const { manifest, run, validation, before, asTaste, triage, after, prompts } = await inJail(
    "drive-review.mjs",
    FILES,
    { change, answers },
    mounts,
  );

  expect(manifest.rules.map(({ title }) => title)).toContainEqual(expect.stringContaining("Never swallow an error"));
  expect(manifest.toolchains.map(({ name, status }) => `${name} ${status}`)).toEqual(["eslint ran", "ruff ran"]);
  expect(summary(manifest)).toEqual(["important rule-violated pay.py:2"]);

  const criteria = Object.values(prompts).flatMap((all) => all.map((text) => text.split("# The change")[0]));
  expect([criteria.length, new Set(criteria).size]).toEqual([5, 1]);
  expect(prompts.claude[1]).toMatch(/JS-1 has no answer[\s\S]*`pass` needs evidence/);
  expect(run.reviewers).toMatchObject([
    { status: "answered", requests: 2, tokens: { input: expect.any(Number) } },
    { status: "invalid", requests: 2, problems: [{ code: "quote-not-found" }] },
    { status: "answered", requests: 1 },
  ]);
  expect(validation).toMatchObject({ status: 0, reviews: [{ valid: true }, { valid: true }] });

  expect(summary(before)).toEqual(["important rule-violated pay.js:2", "important rule-violated pay.py:2"]);
  expect(before.findings.map(({ judgedBy }) => judgedBy)).toEqual([["claude"], undefined]);
  expect(asTaste).toMatchObject({ status: 1, rejected: [], refused: [{ decision: "rejected" }] });
  expect(triage).toMatchObject({ deferred: [{ path: "pay.js" }], accepted: [{ path: "pay.py" }] });
  expect(triage.disagreements[0].answers.map(({ verdict }) => verdict)).toEqual(["violated", "pass"]);
  expect(after).toMatchObject({ status: 0, counts: { rules: { measured: 2, judged: 1, waived: 0, unanswered: 0 } } });
  expect(summary(after)).toEqual(["excused rule-violated pay.js:2", "important rule-violated pay.py:2"]);
});
