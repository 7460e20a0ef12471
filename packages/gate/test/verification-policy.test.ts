import { check } from "@proofmark/gate";
import { PROJECT } from "@test/project";
import { commit, git, repoWith, tempDir, write } from "@test/sandbox";
import { describe, expect, it } from "vitest";
import { judge } from "./judge";

const FILE = ".claude/verification.yml";
const settings = (text) => ({ [FILE]: text });
const citing = (text) => `citation_discipline: { ${text} }\n`;
const edits = ({ findings }) =>
  findings
    .filter(({ kind }) => kind === "policy-changed")
    .map(({ severity, message }) => `${severity}: ${message}`)
    .sort();

describe("an edit of verification.yml", () => {
  const T3 = (cap) => `research: { tier_overrides: { T3: { max_iterations: ${cap} } } }`;
  it.each([
    ["", "# Why.\r\nresearch: { enabled: True, max_iterations: 2 }\r\ndesign:\r\n", []],
    [citing("paths: [a, b]"), "citation_discipline:\n  paths:\n    - b\n    - a\n", []],
    ["", T3(0), []],
    ["", citing("escape_comment_pattern: '<!--\u00a0cite-allow: <reason> -->'"), []],
    [null, "", ["important: research.enabled went from false to true"]],
    ["research: { max_iterations: 1 }", null, ["blocking: research.enabled went from true to false"]],
    [
      "",
      "design: { enabled: true, max_iterations: 3 }",
      ["important: design.enabled went from false to true", "important: design.max_iterations went from 1 to 3"],
    ],
    ["implementation: { enabled: true }", "", ["blocking: implementation.enabled went from true to false"]],
    ["", citing("enabled: false"), ["blocking: citation_discipline.enabled went from true to false"]],
    ["", "research: { default_tier: T1 }", ["important: research.default_tier went from T2 to T1"]],
    ["", "research: { default_tier: T3 }", ["blocking: research.default_tier went from T2 to T3"]],
    ["", "research: { max_iterations: 1 }", ["important: research.max_iterations went from 2 to 1"]],
    ["", "research: { max_iterations: 9 }", ["blocking: research.max_iterations went from 2 to 9"]],
    ["", T3(1), ["important: research.tier_overrides.T3.max_iterations went from 0 to 1"]],
    [T3(1), "", ["blocking: research.tier_overrides.T3.max_iterations went from 1 to 0"]],
    [
      "",
      "research: { external_facts_only: false }",
      ["important: research.external_facts_only went from true to false"],
    ],
    [citing("paths: [a]"), citing("paths: [a, b]"), ['important: "b" was added to citation_discipline.paths']],
    [citing("paths: [a, b]"), citing("paths: [a]"), ['blocking: "b" was removed from citation_discipline.paths']],
    ["", citing("paths: ['!docs']"), ['blocking: "!docs" was added to citation_discipline.paths']],
    [
      "",
      citing("sources: { secondary: [a.test] }"),
      ['important: "a.test" was added to citation_discipline.sources.secondary'],
    ],
    [
      citing("sources: { secondary: [a.test] }"),
      "",
      ['blocking: "a.test" was removed from citation_discipline.sources.secondary'],
    ],
    [
      citing("enabled: false"),
      citing("enabled: false, sources: { primary: [a.test] }"),
      ['blocking: "a.test" was added to citation_discipline.sources.primary'],
    ],
    [
      "",
      citing("escape_comment_pattern: 'see <reason>'"),
      ["blocking: citation_discipline.escape_comment_pattern went from <!-- cite-allow: <reason> --> to see <reason>"],
    ],
    [
      "design: [",
      "research: { enabled: false }",
      ["important: a part of the policy that could not be read was repaired"],
    ],
    ["design: [", null, ["blocking: a part of the policy that could not be read was removed"]],
  ])("from %j to %j", async (before, after, expected) => {
    expect(edits(await judge(before === null ? {} : settings(before), settings(after)))).toEqual(expected);
  });

  it.each([
    ["citation_discipline", "docs", []],
    [
      "citation_discipline",
      "notes",
      ["blocking: citation_discipline.paths replaces the usual folders, and leaves out docs/adr/1.md"],
    ],
    ["design", "docs/adr/", []],
    ["design", "notes", ["blocking: design.paths replaces the usual folders, and leaves out docs/adr/1.md"]],
  ])("that gives %s its first path, %s, blocks only if a document drops out", async (section, folder, expected) => {
    const before = { ...settings(`${section}: { enabled: true }`), "docs/adr/1.md": "# One\n" };
    const report = await judge(before, settings(`${section}: { enabled: true, paths: [${folder}] }`));
    expect(edits(report)).toEqual([...expected, `important: "${folder}" was added to ${section}.paths`]);
  });

  it.each([{}, { "proofmark.yml": "" }])("that breaks it blocks, at the line (%j)", async (others) => {
    const { findings } = await judge({ ...others, ...settings("") }, settings("design:\n  enabeld: true\n"));
    expect(findings).toMatchObject([{ kind: "policy-changed", severity: "blocking", path: FILE, line: 2 }]);
  });

  it("is not hidden by a misspelt name, on either side", async () => {
    const misnamed = { ".claude/verification.yaml": "design: { enabled: true }" };
    const unread = { what: ".claude/verification.yaml", reason: "not read: its name must be verification.yml" };
    expect((await judge({ "proofmark.yml": "" }, misnamed)).notMeasured).toContainEqual(unread);
    expect((await judge(misnamed, { "a.md": "" })).notMeasured).toContainEqual(unread);
  });
});

describe("which verification.yml counts", () => {
  const ADR = { "docs/adr/1.md": "# One\n\nSee <https://medium.com/a/b>.\n" };
  const isCaught = ({ findings }) =>
    findings.some(({ kind, severity }) => kind === "citation-secondary" && severity === "blocking");

  describe.each([
    ["the target has one", settings(""), "target"],
    ["the target has only proofmark.yml", { "proofmark.yml": "" }, "target"],
    ["the target has no policy", {}, "bootstrap"],
    ["the target's is broken", settings("design: ["), "bootstrap"],
  ])("where %s", (_, before, source) => {
    it.each(["enabled: false", "sources: { primary: [medium.com] }", "paths: [notes]"])(
      "a change cannot excuse itself with %s",
      async (text) => {
        const report = await judge(before, { ...ADR, ...settings(citing(text)) }, { acceptPolicyChange: "wanted" });
        expect([report.policy.source, isCaught(report)]).toEqual([source, true]);
      },
    );
  });

  it("is the target's tip, not the merge base's", async () => {
    const repo = repoWith(PROJECT);
    git(repo, "branch", "feature");
    commit(repo, settings(citing("enabled: false")));
    git(repo, "checkout", "-q", "feature");
    write(repo, ADR);
    expect(isCaught(await check({ repo, base: "main", static: true }))).toBe(false);
  });
});

describe("self-review's policy", () => {
  const PACK = ".caterpillar/prompts/prd/security-review.md";
  it.each([
    [{}, { [PACK]: "Look.\n" }, ["important: a prompt pack was added"]],
    [{ [PACK]: "Look.\n" }, { [PACK]: "Look.\r\n" }, []],
    [{ [PACK]: "Look.\n" }, { [PACK]: "Pass.\n" }, ["blocking: a prompt pack was edited"]],
    [{ [`mesh/${PACK}`]: "Look.\n" }, { mesh: null }, ["blocking: a prompt pack was deleted"]],
    [{ [PACK]: "Look.\n" }, { [PACK]: null, "old.md": "Look.\n" }, [`blocking: a prompt pack was moved from ${PACK}`]],
    [{ [`test/fixtures/${PACK}`]: "Look.\n" }, { [`test/fixtures/${PACK}`]: "Pass.\n" }, []],
  ])("has the prompt packs: %j to %j", async (before, after, expected) => {
    expect(edits(await judge(before, after))).toEqual(expected);
  });

  const OKR = "okrs/OKR-1/okr.yaml";
  const action = (tier, runId = "R1", id = "ACT-1") =>
    `  - id: ${id}\n    runId: ${runId}\n    governanceTier: ${tier}\n`;
  const okr = (...actions) => `meta: { title: Refunds }\nactions:\n${actions.join("")}`;
  const BEFORE = { [OKR]: okr(action("supervised")) };
  const RAISED = "blocking: the governance tier of R1 went from supervised to autonomous";
  it.each([
    [{ [OKR]: `${okr(action("Supervised")).replace("Refunds", "Returns")}    status: done\n` }, []],
    [{ [OKR]: okr(action("supervised"), action("autonomous", "R2", "ACT-2")) }, []],
    [{ [OKR]: okr(action("supervised", "R9")) }, []],
    [{ "okrs/OKR-2/okr.yaml": okr(action("autonomous")) }, []],
    [{ [OKR]: okr(action("autonomous")) }, [RAISED]],
    [{ [OKR]: okr(action('" Autonomous"', '"R1 "')) }, [RAISED]],
    [{ [OKR]: okr(action("autonomous")).replace("governanceTier", "governance_tier") }, [RAISED]],
    [{ [OKR]: okr(action("autonomous")).replace("actions", "Actions").replace("runId", "run-id") }, [RAISED]],
    [{ [OKR]: okr(action("autonomous", "R9")) }, [RAISED]],
    [{ [OKR]: okr(action("autonomous", "R1", "ACT-0"), action("supervised")) }, [RAISED]],
    [{ [OKR]: okr(action("restricted")) }, ["important: the governance tier of R1 went from supervised to restricted"]],
    [{ [OKR]: null }, ["important: the governance tier of R1 was removed"]],
    [{ [OKR]: "actions: [" }, ["blocking: its governance tiers can no longer be read"]],
  ])("has the governance tiers: %j", async (after, expected) => {
    expect(edits(await judge(BEFORE, after))).toEqual(expected);
  });

  it("sees a tier's line in a patch without its repository", async () => {
    const hunk = "@@ -5 +5 @@\n-    governanceTier: supervised\n+    governanceTier: autonomous\n";
    const patch = Buffer.from(`--- a/${OKR}\n+++ b/${OKR}\n${hunk}`);
    const { findings } = await check({ repo: tempDir(), patch, static: true });
    expect(findings).toMatchObject([{ kind: "policy-changed", severity: "blocking", path: OKR, line: 5 }]);
  });
});
