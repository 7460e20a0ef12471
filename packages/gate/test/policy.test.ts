import { check } from "@proofmark/gate";
import { PROJECT, REGISTRY_PATH, RULES, SKIPPED, SOURCE, skill, summary } from "@test/project";
import { commit, git, repoWith, write } from "@test/sandbox";
import { describe, expect, it } from "vitest";
import { judge } from "./judge";

const SKIP = { "src/add.test.ts": SKIPPED };
const ESCAPE = { "src/b.ts": "export const b = 1 as any;\n" };
const LOG = { "src/add.ts": `${SOURCE}console.log(1);\n` };
const config = (text) => ({ "proofmark.yml": text });
const roles = (text) =>
  `review: { reviewers: [{ use: codex }, { use: claude, id: second }] }\nverification: { ${text} }\n`;
const messages = ({ findings }) => findings.map(({ severity, message }) => `${severity}: ${message}`);

describe("which policy counts", () => {
  it("is the default when there is none", async () => {
    expect((await judge({}, SKIP)).policy).toEqual({ source: "default", mode: "enforce" });
  });

  it("is the target's tip, not the merge base's", async () => {
    const repo = repoWith(PROJECT);
    git(repo, "branch", "feature");
    commit(repo, config("signals: { type-escape: blocking }\n"));
    git(repo, "checkout", "-q", "feature");
    write(repo, ESCAPE);
    const report = await check({ repo, base: "main" });
    expect([report.policy.source, ...summary(report)]).toEqual(["target", "blocking type-escape src/b.ts:1"]);
  });

  it("lets the target lower a signal, and switch off one that is not about tests", async () => {
    const report = await judge(config("signals: { test-skipped: suggestion, type-escape: off }\n"), {
      ...SKIP,
      ...ESCAPE,
    });
    expect([report.verdict, ...summary(report)]).toEqual(["pass", "suggestion test-skipped src/add.test.ts:4"]);
  });

  it("lets a first policy tighten, and not loosen, the change that adds it", async () => {
    const first = config("mode: report\nsignals:\n  test-skipped: suggestion\n  type-escape: blocking\n");
    const report = await judge({}, { ...first, ...SKIP, ...ESCAPE });
    expect(report.policy).toEqual({ source: "bootstrap", mode: "enforce" });
    expect(summary(report)).toEqual([
      "blocking policy-changed proofmark.yml:1",
      "blocking policy-changed proofmark.yml:3",
      "blocking test-skipped src/add.test.ts:4",
      "blocking type-escape src/b.ts:1",
      "important policy-changed proofmark.yml:4",
    ]);
  });

  it("holds a change to a rule that it deletes, even when the deletion is accepted", async () => {
    const after = { ...skill(RULES.replace(/.*LOG-01.*\n/, "")), ...LOG };
    expect(summary(await judge(skill(), after, { acceptPolicyChange: "we log now" }))).toEqual([
      `excused policy-changed ${REGISTRY_PATH}:4`,
      "blocking rule-violated src/add.ts:2",
    ]);
  });

  it("searches skillsRoots, tracked or ignored, and names one that is missing", async () => {
    const before = { ...config("skillsRoots: [./standards/, vendored, gone]\n"), ".gitignore": "vendored\n" };
    const ignored = skill(RULES.replaceAll("-01", "-02"), "vendored/other");
    const report = await judge({ ...before, ...skill(RULES, "standards/house"), ...ignored }, LOG);
    expect(report.findings.map(({ ruleId }) => ruleId).sort()).toEqual(["LOG-01", "LOG-02"]);
    expect(report.notMeasured).toContainEqual({ what: "gone", reason: "a skills root that does not exist" });
  });

  it("says that a misnamed config is not read", async () => {
    const report = await judge({ "proofmark.yaml": "mode: report\n" }, SKIP);
    expect(report.notMeasured.map(({ what }) => what)).toContain("proofmark.yaml");
  });
});

describe("policy-changed", () => {
  const CHECK = "checks: [{ id: test, command: [npm, test] }]\n";
  it.each([
    ["mode: enforce\n", "# Why.\nchecks:\n", []],
    ["protectedFiles: [a, b]\n", "protectedFiles:\n  - b\n  - a\n", []],
    ["", CHECK, ['important: the check "test" was added']],
    [CHECK, CHECK.replace("test]", "test], required: true"), ['important: the check "test" is now required']],
    [CHECK, CHECK.replace("npm", "echo"), ['blocking: the check "test" was edited']],
    [CHECK, null, ['blocking: the check "test" was removed']],
    ["", "protectedFiles: [ci]\n", ['important: "ci" was added to protectedFiles']],
    ["", "protectedFiles: ['!ci']\n", ['blocking: "!ci" was added to protectedFiles']],
    ["", "maxExceptionDays: 30\n", ["important: maxExceptionDays went from 365 to 30"]],
    ["blockOnCoverageGap: true\n", "", ["blocking: blockOnCoverageGap went from true to false"]],
    ["", "signals: { type-escape: important }", ["important: signals.type-escape went from the default to important"]],
    ["", "signals: { test-skipped: important }", ["blocking: signals.test-skipped went from the default to important"]],
    ["signals: { type-escape: blocking }", "", ["blocking: signals.type-escape went from blocking to the default"]],
    [roles(""), roles("critic: codex"), ["important: verification.critic went from nobody to codex"]],
    [roles("critic: codex"), roles("critic: second"), ["blocking: verification.critic went from codex to second"]],
    [roles("generator: codex"), roles(""), ["blocking: verification.generator went from codex to nobody"]],
  ])("from %j to %j", async (before, after, expected) => {
    expect(messages(await judge(config(before), config(after)))).toEqual(expected);
  });

  it.each([
    [`# Why.\n${RULES}`, []],
    [
      `${RULES}  - { id: N-1, title: New, severity: blocking, enforcement: judgement }\n`,
      ["important: the rule N-1 was added"],
    ],
    [RULES.replace("important", "blocking"), ["important: the rule ERR-01 went from important to blocking"]],
    [RULES.replace("blocking", "important"), ["blocking: the rule LOG-01 went from blocking to important"]],
    [RULES.replace("'console", "'never"), ["blocking: the rule LOG-01 was edited"]],
    [RULES.replace("src/**", "none/**"), ["blocking: the registry's scope was edited"]],
  ])("in a registry (%#)", async (after, expected) => {
    expect(messages(await judge(skill(), skill(after)))).toEqual(expected);
  });

  it("sees a registry switched off through its skill", async () => {
    expect(messages(await judge(skill(), { ".claude/skills/house/SKILL.md": "---\nname: house\n---\n" }))).toEqual([
      "blocking: the rule LOG-01 is no longer in force",
      "blocking: the rule ERR-01 is no longer in force",
    ]);
  });

  it("blocks every way of touching a protected file", async () => {
    const before = { ...config("protectedFiles: [ci, '!ci/notes']\n"), "ci/a": "a\n", "ci/b": "b\n", "ci/c": "c\n" };
    const after = { "ci/a": "x\n", "ci/b": null, moved: "b\n", "ci/c": null, "ci/d": "d\n", "ci/notes": "n\n" };
    expect(messages(await judge(before, after))).toEqual([
      "blocking: a protected file was modified",
      "blocking: a protected file was deleted",
      "blocking: a protected file was added",
      "blocking: a protected file was moved from ci/b",
    ]);
  });
});

describe("a broken policy", () => {
  it.each([
    [config(""), config("\nmode: off\n"), "proofmark.yml:2"],
    [
      skill(),
      skill(`${RULES}  - { id: LOG-01, title: Again, severity: blocking, enforcement: judgement }\n`),
      `${REGISTRY_PATH}:6`,
    ],
  ])("blocks the change that breaks it, accepted or not (%#)", async (before, after, place) => {
    expect(summary(await judge(before, after, { acceptPolicyChange: "fine" }))).toEqual([
      `blocking policy-changed ${place}`,
    ]);
  });

  it.each([
    [config("mode: [\n"), config("mode: enforce\n")],
    [skill("rules: [\n"), skill()],
  ])("stops every change but its repair (%#)", async (broken, repaired) => {
    await expect(judge(broken, LOG)).rejects.toThrow(/\.yml:\d/);
    expect(await judge(broken, repaired)).toMatchObject({ verdict: "pass", policy: { source: "bootstrap" } });
  });

  it("does not hide other edits on a branch that predates the repair", async () => {
    const repo = repoWith({ ...PROJECT, ...skill("rules: [\n") });
    git(repo, "branch", "feature");
    commit(repo, skill());
    git(repo, "checkout", "-q", "feature");
    write(repo, config("mode: report\n"));
    expect(messages(await check({ repo, base: "main" }))).toEqual(["blocking: mode went from enforce to report"]);
  });

  it("does not take deleting a broken registry for a repair", async () => {
    expect(messages(await judge(skill("rules: [\n"), { ".claude": null }))).toEqual([
      "blocking: a part of the policy that could not be read was removed",
    ]);
  });

  it.each([
    ["\nprotected_files: [a]\n", 'proofmark.yml:2: unknown key "protected_files".', "Did you mean `protectedFiles`?"],
    [
      "signals:\n  test-skip: blocking\n",
      'proofmark.yml:2: unknown signal "test-skip".',
      "Did you mean `test-skipped`?",
    ],
    [
      "signals: { test-removed: off }\n",
      'proofmark.yml:1: `signals.test-removed` cannot be "off".',
      "cannot be switched off",
    ],
    ["mode: reprot\n", 'proofmark.yml:1: `mode` cannot be "reprot".', "Did you mean `report`?"],
    ["blockOnCoverageGap: yes\n", 'proofmark.yml:1: `blockOnCoverageGap` cannot be "yes".', "Write true or false."],
    [
      "checks:\n  - id: a\n    command: npm test\n",
      'proofmark.yml:3: `checks[0].command` cannot be "npm test".',
      "a list",
    ],
    ["checks:\n  - id: a\n", "proofmark.yml:2: `checks[0].command` is missing.", "Add it."],
    [
      roles("critic: codx"),
      'proofmark.yml:2: `verification.critic` names "codx", which is not in `review.reviewers`.',
      "Did you mean `codex`? Write one of: codex, second.",
    ],
    [
      "verification: { generator: codex }",
      'proofmark.yml:1: `verification.generator` names "codex", which is not in `review.reviewers`.',
      "List it there first",
    ],
    [
      roles("critic: codex").replace("second", "codex"),
      'proofmark.yml:2: `verification.critic` names "codex", the id of 2 reviewers.',
      "`id` of its own",
    ],
    [
      roles("critic: codex, generator: codex"),
      'proofmark.yml:2: "codex" is both the Critic and the Generator.',
      "name another reviewer",
    ],
    ["- mode\n", 'proofmark.yml:1: the file cannot be ["mode"].', "a map"],
  ])("names the line and the way out for %j", async (text, message, help) => {
    const expected = { code: "POLICY_INVALID", message, help: expect.stringContaining(help) };
    await expect(judge({}, config(text))).rejects.toMatchObject(expected);
  });
});
