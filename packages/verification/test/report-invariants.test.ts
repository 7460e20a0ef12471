import { sha256 } from "@proofmark/core";
import { describe, expect, it } from "vitest";
import { type Domain, verificationSchema } from "../src/config";
import { renderVerificationReport } from "../src/report/markdown/render";
import { parseVerificationReport } from "../src/report/parse";
import type { ReportProblem } from "../src/report/problem";
import type { VerificationReport } from "../src/report/schema";
import { validateVerificationReport } from "../src/report/validate";
import { verdictFor } from "../src/report/verdict";
import { BROKEN } from "./report-broken";
import {
  ALL,
  all,
  type Case,
  CODE,
  type Context,
  changesRequested,
  citing,
  claim,
  critic,
  differing,
  type Edit,
  escalated,
  generator,
  given,
  onPrivacy,
  RESEARCH,
  section,
  set,
} from "./report-edits";
import {
  ARTIFACTS,
  BLOG,
  configWith,
  filledTemplate,
  finding,
  GENERATORS,
  GUIDANCE,
  READ,
  STATUTE,
  soundReport,
  TODAY,
  UNKNOWN,
} from "./report-fixtures";

const FORMATS = {
  JSON: (report: VerificationReport) => JSON.stringify(report),
  "the template": filledTemplate,
  "our Markdown": renderVerificationReport,
};

const SOUND: Case[] = [
  ["a PASS", ALL, all()],
  ["a PASS with a LOW finding", ALL, citing([STATUTE, "src/pool.ts:12"])],
  ["a request for changes", ALL, changesRequested],
  ["an escalation", ALL, escalated],
  ["an escalation at the report's own lower maximum", ALL, all(escalated, set({ round: 1, maxRounds: 1 }))],
  [
    "a request for changes at a cap of 1",
    ALL,
    all(changesRequested, set({ maxRounds: 1 }), given({ config: configWith(1) })),
  ],
  [
    "an escalation at a cap of 1",
    ALL,
    all(escalated, set({ round: 1, maxRounds: 1 }), given({ config: configWith(1) })),
  ],
  ["a report that the chain knows nothing of", ALL, given({ recordedRounds: 0 })],
  ["a round that the chain counts lower", ALL, all(changesRequested, set({ round: 2 }), given({ recordedRounds: 1 }))],
  ["web search beside another family", ALL, critic({ tools: ["WebSearch", "mcp__context7__query-docs"] })],
  ["guidance with its statute", ALL, all(onPrivacy, citing([GUIDANCE, STATUTE]))],
  ["a source dated by the header", ALL, set({ date: READ, findings: [finding("LOW", { sources: [STATUTE] })] })],
  ["a date in another spelling, a day ahead", ALL, citing([STATUTE], "3 July 2026")],
  ["an RFC by its number", ALL, citing(["RFC 9110, section 9"])],
  [
    "a finding that quotes a blog",
    ALL,
    set({ findings: [finding("LOW", { detail: `It links ${BLOG}`, sources: [STATUTE], retrieved: READ })] }),
  ],
  [
    "a host that the project lists",
    ALL,
    all(citing([UNKNOWN]), (_, { config }) => config.citation_discipline.sources.primary.push("example.org")),
  ],
  ["a renamed artifact", ALL, (_, context) => Object.assign(context.artifact ?? {}, { path: "moved.md" })],
  [
    "a raised tier",
    RESEARCH,
    all(section({ tier: "T1", question: "How is OAuth set up?" }), given({ earlierTier: "T2" })),
  ],
  [
    "a T3 question with no Critic",
    RESEARCH,
    all(section({ tier: "T3" }), critic({ name: "", tools: [] }), set({ round: 0, maxRounds: 0, sources: [] })),
  ],
  ["a T3 question with a Critic all the same", RESEARCH, section({ tier: "T3" })],
  ["a blog beside a primary source", RESEARCH, claim({ source: `${BLOG}, ${GENERATORS}` })],
  ["a claim about the project", RESEARCH, claim({ source: "src/pool.ts:12", retrieved: undefined })],
  [
    "a blog that is flagged in its row",
    RESEARCH,
    all(claim({ source: BLOG, severity: "MEDIUM" }), set({ verdict: "REQUEST CHANGES" })),
  ],
  [
    "a blog that a finding flags",
    RESEARCH,
    all(claim({ source: BLOG }), changesRequested, set({ findings: [finding("MEDIUM", { locator: "Claims #1-3" })] })),
  ],
  [
    "level 2 under a pin",
    CODE,
    section({ level: "2", levelReason: "Level 1 was the same code", libraryConstraint: "undici" }),
  ],
  ["level 4 with its note", CODE, section({ level: "4-blocked", blocked: "curl" })],
  ["changes requested for any difference", CODE, all(differing("LOW"), set({ verdict: "REQUEST CHANGES" }))],
];

async function problemsAfter(edit: Edit, domain: Domain, write: (report: VerificationReport) => string = FORMATS.JSON) {
  const report = soundReport(domain);
  const context: Context = {
    config: configWith(2),
    artifact: { path: "docs/artifact.md", sha256: sha256(ARTIFACTS[domain]), text: ARTIFACTS[domain] },
    today: TODAY,
  };
  edit(report, context);
  return validateVerificationReport(await parseVerificationReport(write(report), "review"), context);
}

const named = (problems: ReportProblem[]) => problems.map(({ severity, invariant }) => `${severity} ${invariant}`);

describe.each(Object.entries(FORMATS))("in %s", (_, write) => {
  const broken = Object.entries(BROKEN).flatMap(([invariant, cases]) =>
    cases.flatMap(([severity, name, domains, edit]) =>
      domains.map((domain) => [invariant, name, domain, severity, edit] as const),
    ),
  );
  it.each(broken)("finds only %s: %s, in %s", async (invariant, _name, domain, severity, edit) => {
    expect(named(await problemsAfter(edit, domain, write))).toEqual([`${severity} ${invariant}`]);
  });

  const sound = SOUND.flatMap(([name, domains, edit]) => domains.map((domain) => [name, domain, edit] as const));
  it.each(sound)("accepts %s, in %s", async (_name, domain, edit) => {
    expect(await problemsAfter(edit, domain, write)).toEqual([]);
  });

  it("finds claims-missing only in a report that is also unbound", async () => {
    const noClaims = section({ claims: [] });
    expect(await problemsAfter(noClaims, "research", write)).toEqual([]);
    const problems = await problemsAfter(all(noClaims, set({ artifact: undefined })), "research", write);
    expect(named(problems)).toEqual(["HIGH claims-missing", "LOW artifact-unbound"]);
  });
});

it("asks a T3 question for a Critic once the project gives it a round", async () => {
  const config = verificationSchema.parse({ research: { tier_overrides: { T3: { max_iterations: 1 } } } });
  const edit = all(section({ tier: "T3" }), critic({ name: "" }), set({ maxRounds: 1 }), given({ config }));
  expect(named(await problemsAfter(edit, "research"))).toEqual(["HIGH critic-missing"]);
});

it("asks a design report for a source when its ADR is not given", async () => {
  const problems = await problemsAfter(given({ artifact: undefined }), "design");
  expect(named(problems)).toEqual([
    "HIGH critic-source-missing",
    "MEDIUM counter-proposal-unchecked",
    "LOW artifact-unchecked",
  ]);
});

it("words a problem with its evidence and the way out, and keeps a report's text harmless", async () => {
  const name = `\u001b ghp_${"a1".repeat(18)}`;
  const edit = all(generator({ name }), critic({ name }), given({ recordedRounds: 3 }));
  expect(await problemsAfter(edit, "research")).toEqual([
    {
      invariant: "same-agent",
      severity: "HIGH",
      message: '"\\u{1b} [masked]" is both the Generator and the Critic.',
      help: "Have an agent that did not produce the artifact review it.",
    },
    {
      invariant: "rounds-exceeded",
      severity: "HIGH",
      message: "3 rounds took place (the report says 1), and the cap is 2.",
      help: "Stop at the cap, and escalate what is still open.",
    },
  ]);
});

it.each([
  [[], 2, "PASS"],
  [["LOW", "LOW"], 2, "PASS"],
  [["LOW", "MEDIUM"], 1, "REQUEST CHANGES"],
  [["CRITICAL"], 1, "REQUEST CHANGES"],
  [["MEDIUM"], 2, "ESCALATE"],
  [["HIGH"], 3, "ESCALATE"],
] as const)("the verdict for %j in round %i of 2 is %s", (severities, round, verdict) => {
  expect(verdictFor(severities, { round, cap: 2 })).toBe(verdict);
});
