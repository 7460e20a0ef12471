import { describe, expect, it } from "vitest";
import { DOMAINS, type Domain, verificationSchema } from "../src/config";
import {
  artifactDigest,
  parseVerificationReport,
  type ReportProblem,
  renderVerificationReport,
  type VerificationReport,
  validateVerificationReport,
  verdictFor,
} from "../src/report";
import {
  ADR,
  ARTIFACTS,
  BLOG,
  BRANCH,
  CRITICS,
  configWith,
  ESCALATION,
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

type Context = Parameters<typeof validateVerificationReport>[1];
type Edit = (report: VerificationReport, context: Context) => unknown;
type Case = [name: string, domains: readonly Domain[], edit: Edit];
type Broken = [severity: ReportProblem["severity"], ...Case];

const FORMATS = {
  JSON: (report: VerificationReport) => JSON.stringify(report),
  "the template": filledTemplate,
  "our Markdown": renderVerificationReport,
};
const [ALL, RESEARCH, CODE, DESIGN] = [DOMAINS, ["research"], ["implementation"], ["design"]] as const;

const set =
  (changes: Partial<VerificationReport>): Edit =>
  (report) =>
    Object.assign(report, changes);
const all =
  (...edits: Edit[]): Edit =>
  (report, context) =>
    edits.map((edit) => edit(report, context));
const given =
  (changes: Partial<Context>): Edit =>
  (_, context) =>
    Object.assign(context, changes);
const critic =
  (changes: object): Edit =>
  (report) =>
    Object.assign(report.critic, changes);
const generator =
  (changes: object): Edit =>
  (report) =>
    Object.assign(report.generator, changes);
const section =
  (changes: object): Edit =>
  (report) =>
    Object.assign(report[report.domain] ?? {}, changes);
const claim =
  (changes: object): Edit =>
  (report) =>
    Object.assign(report.research?.claims[0] ?? {}, changes);
const citing = (sources: string[], retrieved = READ) => set({ findings: [finding("LOW", { sources, retrieved })] });
const artifact =
  (change: (text: string) => string): Edit =>
  (report, context) => {
    const text = change(context.artifact?.text ?? "");
    report.artifact = { path: "docs/artifact.md", sha256: artifactDigest(text) };
    context.artifact = { ...report.artifact, text };
  };
const replacing = (old: string, text: string) => artifact((adr) => adr.replace(old, text));
const changesRequested = set({ verdict: "REQUEST CHANGES", findings: [finding("HIGH")] });
const escalated = all(changesRequested, set({ verdict: "ESCALATE", round: 2, escalation: ESCALATION }));
const differing = (severity: string) =>
  section({ differences: [{ test: "evicts", generator: "ok", critic: "threw", severity }] });
const onPrivacy = set({ topic: "Consent under the GDPR" });

const BROKEN: Record<Exclude<ReportProblem["invariant"], "claims-missing">, Broken[]> = {
  "critic-missing": [
    ["HIGH", "no name", ALL, critic({ name: "" })],
    ["HIGH", "n/a", ALL, critic({ name: "N/A" })],
    ["HIGH", "no round", ALL, set({ round: 0 })],
  ],
  "generator-unnamed": [["MEDIUM", "no name", ALL, generator({ name: "" })]],
  "same-agent": [
    [
      "HIGH",
      "in another spelling",
      ALL,
      all(generator({ name: "docs-researcher" }), critic({ name: "Docs  Researcher" })),
    ],
  ],
  "tools-unknown": [
    ["MEDIUM", "the Generator names none", ALL, generator({ tools: [] })],
    ["MEDIUM", "the Critic names none", ALL, critic({ tools: [] })],
    ["MEDIUM", "a name in no family", ALL, critic({ tools: ["Read", "intuition"] })],
  ],
  "tool-family-shared": [
    ["HIGH", "under two names", ALL, critic({ tools: ["gh", "web_fetch"] })],
    ["HIGH", "through a shell", ALL, critic({ tools: ["Bash: curl"] })],
    [
      "HIGH",
      "running code",
      ["research", "design"],
      all(generator({ tools: ["Bash"] }), critic({ tools: ["run_shell_command"] })),
    ],
  ],
  "web-search-only": [["HIGH", "beside reading files", ALL, critic({ tools: ["google_web_search", "read_file"] })]],
  "critic-source-missing": [
    ["HIGH", "on a PASS", RESEARCH, set({ sources: [] })],
    [
      "HIGH",
      "only the project's own",
      RESEARCH,
      set({ sources: [{ url: "http://localhost:3000/docs", supports: "" }] }),
    ],
  ],
  "critic-source-not-new": [
    [
      "HIGH",
      "a claim's, respelt",
      RESEARCH,
      set({ sources: [{ url: `${GENERATORS}#agent`, retrieved: READ, supports: "" }] }),
    ],
    ["HIGH", "the artifact's", RESEARCH, artifact((text) => `${text}\nSee [the source](${CRITICS}).\n`)],
  ],
  "critic-source-secondary": [
    ["HIGH", "in a finding", ALL, citing([CRITICS, BLOG])],
    ["HIGH", "without its scheme", ALL, citing(["stackoverflow.com/q/1"])],
    ["HIGH", "as the only one", ALL, set({ sources: [{ url: BLOG, retrieved: READ, supports: "" }] })],
  ],
  "critic-source-unpaired": [
    ["HIGH", "alone", ALL, all(onPrivacy, citing([GUIDANCE]))],
    ["HIGH", "off its topic", ALL, citing([GUIDANCE, STATUTE])],
  ],
  "critic-source-unclassified": [
    ["MEDIUM", "an unknown host", ALL, set({ sources: [{ url: UNKNOWN, retrieved: READ, supports: "" }] })],
    ["MEDIUM", "no address", ALL, citing(["the vendor told me"])],
  ],
  "critic-source-unpinned": [["MEDIUM", "a branch", ALL, citing([BRANCH])]],
  "critic-source-undated": [
    ["LOW", "no date", ALL, set({ findings: [finding("LOW", { sources: [STATUTE] })] })],
    ["LOW", "next week", ALL, citing([STATUTE], "2026-07-09")],
  ],
  "critic-source-outdated": [
    ["MEDIUM", "guidance read last year", ALL, all(onPrivacy, citing([GUIDANCE, STATUTE], "2025-07-01"))],
  ],
  "tier-lowered": [
    ["HIGH", "after an earlier round", RESEARCH, given({ earlierTier: "T1" })],
    ["HIGH", "by its question", RESEARCH, section({ question: "How long does a login last?" })],
    ["HIGH", "by a claim", RESEARCH, all(section({ tier: "T3" }), claim({ claim: "Passwords are salted" }))],
    ["HIGH", "by default", RESEARCH, section({ tier: undefined, question: "Is it a breaking change?" })],
  ],
  "claim-source-missing": [["HIGH", "under a PASS", RESEARCH, claim({ source: "" })]],
  "claim-source-secondary": [
    ["HIGH", "under a PASS", RESEARCH, claim({ source: BLOG })],
    ["HIGH", "rated too low", RESEARCH, claim({ source: BLOG, severity: "LOW" })],
    ["HIGH", "guidance alone", RESEARCH, all(onPrivacy, claim({ source: GUIDANCE }))],
    [
      "MEDIUM",
      "another claim is flagged",
      RESEARCH,
      all(claim({ source: BLOG }), changesRequested, set({ findings: [finding("HIGH", { locator: "Claim #12" })] })),
    ],
  ],
  "claim-source-unclassified": [["MEDIUM", "an unknown host", RESEARCH, claim({ source: UNKNOWN })]],
  "claim-source-unpinned": [["HIGH", "a branch", RESEARCH, claim({ source: BRANCH })]],
  "claim-source-undated": [["LOW", "no date", RESEARCH, claim({ retrieved: undefined })]],
  "verdict-mismatch": [
    ["HIGH", "PASS over a finding", ALL, set({ findings: [finding("MEDIUM")] })],
    ["HIGH", "PASS over a claim", RESEARCH, claim({ severity: "CRITICAL" })],
    ["HIGH", "PASS over a difference", CODE, differing("HIGH")],
    ["HIGH", "changes over LOW alone", ALL, set({ verdict: "REQUEST CHANGES", findings: [finding("LOW")] })],
    ["HIGH", "ESCALATE with a round left", ALL, all(escalated, set({ round: 1 }))],
    ["HIGH", "ESCALATE over nothing", ALL, all(escalated, set({ findings: [] }))],
  ],
  "rounds-exceeded": [
    ["HIGH", "by its own count", ALL, set({ round: 3 })],
    ["HIGH", "by the chain's", ALL, given({ recordedRounds: 3 })],
    ["HIGH", "past its own maximum", ALL, set({ round: 2, maxRounds: 1 })],
  ],
  "round-cap-raised": [["HIGH", "in the report", ALL, set({ maxRounds: 5 })]],
  "escalation-required": [
    ["HIGH", "at the cap", ALL, all(changesRequested, set({ round: 2 }))],
    ["HIGH", "at the cap by the chain's count", ALL, all(changesRequested, given({ recordedRounds: 2 }))],
  ],
  "escalation-incomplete": [
    ["HIGH", "no block", ALL, all(escalated, set({ escalation: undefined }))],
    ...Object.keys(ESCALATION).map(
      (key): Broken => [
        "HIGH",
        `no ${key}`,
        ALL,
        all(escalated, set({ escalation: { ...ESCALATION, [key]: key === "action" ? undefined : "" } })),
      ],
    ),
  ],
  "level-unexplained": [["HIGH", "level 2", CODE, section({ level: "2" })]],
  "library-pin-ignored": [
    [
      "HIGH",
      "level 3",
      CODE,
      section({ level: "3", levelReason: "Both idioms share a parser", libraryConstraint: "undici" }),
    ],
    ["HIGH", "level 4", CODE, section({ level: "4-blocked", blocked: "curl", libraryConstraint: "undici" })],
  ],
  "blocked-note-missing": [["HIGH", "level 4", CODE, section({ level: "4-blocked" })]],
  "agreement-unstated": [
    ["HIGH", "no count", CODE, section({ agreeing: undefined })],
    ["HIGH", "no tests", CODE, section({ agreeing: 0 })],
    ["HIGH", "no section", CODE, set({ implementation: undefined })],
    [
      "MEDIUM",
      "blocked, with no fallback",
      CODE,
      section({ level: "4-blocked", blocked: "curl", agreeing: undefined }),
    ],
    ["LOW", "beside differences", CODE, all(differing("LOW"), section({ agreeing: undefined }))],
  ],
  "counter-proposal-unchecked": [
    [
      "MEDIUM",
      "no text",
      DESIGN,
      all(citing([CRITICS]), (report, context) => Object.assign(context, { artifact: report.artifact })),
    ],
  ],
  "counter-proposal-missing": [["HIGH", "none", DESIGN, artifact(() => ADR)]],
  "counter-proposal-context": [
    ["HIGH", "empty", DESIGN, replacing("The same load, and the same limit on sockets.", "")],
  ],
  "counter-proposal-decision": [
    ["HIGH", "three sentences", DESIGN, replacing("HTTP/2 connection.", "connection. Reopen it. Log that.")],
  ],
  "counter-proposal-consequences": [
    ["HIGH", "under a PASS", DESIGN, replacing("- One handshake\n", "")],
    ["MEDIUM", "where changes are requested", DESIGN, all(changesRequested, replacing("- One handshake\n", ""))],
  ],
  "counter-proposal-evidence": [["HIGH", "the ADR's own", DESIGN, replacing(CRITICS, GENERATORS)]],
  "counter-proposal-sources": [
    ["HIGH", "also cited in the report", DESIGN, all(citing([BLOG]), replacing(CRITICS, BLOG))],
  ],
  "counter-proposal-restates": [
    [
      "HIGH",
      "its decision",
      DESIGN,
      replacing("Send every request over one HTTP/2 connection.", "Keep idle connections in a shared pool."),
    ],
  ],
  "artifact-unbound": [["LOW", "no digest", ALL, set({ artifact: undefined })]],
  "artifact-unchecked": [["LOW", "no artifact", ["research", "implementation"], given({ artifact: undefined })]],
  "artifact-stale": [
    [
      "HIGH",
      "edited",
      ALL,
      (_, context) => Object.assign(context.artifact ?? {}, { sha256: artifactDigest("edited") }),
    ],
  ],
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
    artifact: { path: "docs/artifact.md", sha256: artifactDigest(ARTIFACTS[domain]), text: ARTIFACTS[domain] },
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
