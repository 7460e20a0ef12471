import { sha256 } from "@proofmark/core";
import type { ReportProblem } from "../src/report/problem";
import {
  ALL,
  all,
  artifact,
  type Broken,
  CODE,
  changesRequested,
  citing,
  claim,
  critic,
  DESIGN,
  differing,
  escalated,
  generator,
  given,
  onPrivacy,
  RESEARCH,
  replacing,
  section,
  set,
} from "./report-edits";
import {
  ADR,
  BLOG,
  BRANCH,
  CRITICS,
  ESCALATION,
  finding,
  GENERATORS,
  GUIDANCE,
  READ,
  STATUTE,
  UNKNOWN,
} from "./report-fixtures";

/** For each invariant, edits of a sound report that break it and no other. */
export const BROKEN: Record<Exclude<ReportProblem["invariant"], "claims-missing">, Broken[]> = {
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
    ["HIGH", "in a second pass", ALL, all(generator({ name: "alpha" }), critic({ name: "alpha (second pass)" }))],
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
    ["HIGH", "edited", ALL, (_, context) => Object.assign(context.artifact ?? {}, { sha256: sha256("edited") })],
  ],
};
