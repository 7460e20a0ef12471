import { sha256 } from "@proofmark/core";
import { type Domain, verificationSchema } from "../src/config";
import { type VerificationReport, verificationReportSchema } from "../src/report/schema";

export const TODAY = "2026-07-02";
export const READ = "2026-07-01";
export const GENERATORS = "https://nodejs.org/docs/v20.19.0/api/http.html";
export const CRITICS = "https://github.com/nodejs/node/blob/v20.19.0/lib/_http_agent.js";
export const BLOG = "https://medium.com/@someone/timeouts";
export const UNKNOWN = "https://timeouts.example.org/manual";
export const BRANCH = "https://github.com/nodejs/node/blob/main/lib/_http_agent.js";
export const GUIDANCE =
  "https://www.edpb.europa.eu/our-work-tools/our-documents/guidelines/guidelines-052020-consent_en";
export const STATUTE = "https://eur-lex.europa.eu/eli/reg/2016/679/oj";

export const ADR = `# 7. Keep connections in a pool

## Status

Proposed

## Context

Each request opens a socket: ${GENERATORS}

## Decision

We will keep idle connections in a shared pool. Its size is fixed.
`;

export const COUNTER_PROPOSAL = `
## Counter-proposal

### Alternative

One multiplexed connection

### Context

The same load, and the same limit on sockets.

### Decision

Send every request over one HTTP/2 connection.

### Consequences

#### Positive

- One handshake
- No pool to size

#### Negative

- A lost packet stalls every request

#### Neutral

- Metrics change their names

### Evidence

- ${CRITICS} (retrieved: ${READ})
`;

export const ARTIFACTS: Record<Domain, string> = {
  research: "# Timeouts\n\nThe agent has none by default.\n",
  implementation: "diff --git a/pool.ts b/pool.ts\n",
  design: ADR + COUNTER_PROPOSAL,
};

export function configWith(rounds: number) {
  const domain = { enabled: true, max_iterations: rounds };
  return verificationSchema.parse({ research: domain, implementation: domain, design: domain });
}

/** Breaks no invariant. */
export function soundReport(domain: Domain): VerificationReport {
  const running = domain === "implementation" ? ["Bash"] : [];
  const sections = {
    research: {
      tier: "T2",
      question: "What is the agent's default timeout?",
      claims: [{ claim: "There is none", source: GENERATORS, retrieved: READ }],
    },
    implementation: { level: "1", agreeing: 41 },
    design: { alternative: "One multiplexed connection", adr: "docs/artifact.md" },
  };
  return verificationReportSchema.parse({
    domain,
    topic: "Connection reuse",
    artifact: { path: "docs/artifact.md", sha256: sha256(ARTIFACTS[domain]) },
    generator: { name: "writer", tools: ["WebFetch", "Read", ...running] },
    critic: { name: "checker", tools: ["gh", "Read", ...running] },
    round: 1,
    maxRounds: 2,
    verdict: "PASS",
    sources: domain === "research" ? [{ url: CRITICS, retrieved: READ }] : [],
    [domain]: sections[domain],
  });
}

export function finding(
  severity: "CRITICAL" | "HIGH" | "MEDIUM" | "LOW",
  more: Partial<VerificationReport["findings"][number]> = {},
) {
  return { severity, locator: "", summary: "The limit is per host", detail: "", sources: [], ...more };
}

export const ESCALATION = {
  topic: "Connection reuse",
  tier: "T2",
  iterations: "2/2",
  generatorPosition: "There is no timeout.",
  criticPosition: "It is five seconds.",
  disagreement: "The reference and the source differ.",
  action: "ask-user",
} as const;

/**
 * A report as an agent leaves the template: filled in by hand, with the other domains' sections, the instructions and
 * the spare rows still there. It shares no code with the renderer.
 */
export function filledTemplate(report: VerificationReport): string {
  const { research, implementation: code, design, escalation } = report;
  const box = (isTicked: boolean) => (isTicked ? "[x]" : "[ ]");
  const rows = (all: string[][] | undefined, example: string) =>
    all?.length ? all.map((cells, index) => `| ${[index + 1, ...cells].join(" | ")} |`).join("\n") : example;
  const claims = research?.claims.map((one) => [one.claim, one.source, one.retrieved ?? "", one.severity ?? "—"]);
  const findings = report.findings.map(
    (one) => `- **[${report.domain} / ${one.locator}]**: ${one.severity} —
  ${one.summary}
  - Primary source (Critic): ${one.sources.join(" and ") || "<address>"}
  - Tool family used: <another one>
  - Retrieved: ${one.retrieved ?? "YYYY-MM-DD"}
  - Detail: ${one.detail || "<what differs,\n    and where>"}`,
  );
  const sources = report.sources.map(
    ({ url, retrieved }) => `- Primary source (Critic): ${url}${retrieved ? ` (retrieved: ${retrieved})` : ""}`,
  );
  return `# Verification Review: ${report.topic}

> Fill in one domain. The Critic adds the findings and the verdict.

## Header (always)

- Domain: ${report.domain}
- Generator agent: ${report.generator.name || "<one | another>"}
- Critic agent: ${report.critic.name || "<one | another>"}
- Tools used (Generator): ${report.generator.tools.join(", ") || "<list>"}
- Tool family used (Critic): ${report.critic.tools.join(", ") || "<not the Generator's>"}
- Retrieved / Performed on: ${report.date ?? "YYYY-MM-DD"}
- Topic: ${report.topic}
${report.artifact ? `- Artifact: \`${report.artifact.path}\`\n- SHA-256: ${report.artifact.sha256}` : ""}

---

## Research domain (if that is the domain)

### Generator

- Tier: ${research?.tier ?? "T1 | T2 | T3"}
- Question: ${research?.question || "<the question>"}
- Version pin: <a version, or "none">

### Claims

| # | Claim | Source URL | Retrieved | Severity (Critic) |
|---|-------|-----------|-----------|-------------------|
${rows(claims, "| 1 | <a conclusion> | <its address> | YYYY-MM-DD | <left to the Critic> |")}
| 9 | ... | ... | ... | ... |

### Generator self-check

- [x] Sources are primary.
- [ ] Sources are pinned.

---

## Implementation domain (if that is the domain)

### Header constraints

> User-library constraint: ${code?.libraryConstraint ?? '<none | "User pinned <a library>; no other">'}
> Level used: ${code ? [code.level, code.levelReason].filter(Boolean).join(" — ") : "1 | 2 | 3 | 4-blocked"}

### Spec / acceptance criteria summary

<the criteria, in
a few lines>

### Behavioural delta table

| # | Test name | Generator output | Critic output | Severity |
|---|-----------|------------------|---------------|----------|
${rows(
  code?.differences.map((one) => [one.test, one.generator, one.critic, one.severity]),
  "| 1 | <test id> | <one / other> | <one / other> | <CRITICAL/HIGH/MEDIUM/LOW> |",
)}

> With no rows, write **"Agrees on all observable behaviour across N
> tests."** For T3 see section 2.

${code?.agreeing === undefined ? "" : code.differences.length > 0 ? `The other ${code.agreeing} tests agree.` : `**Agrees on all observable behaviour across ${code.agreeing} tests.**`}

### Verification-blocked note (for 4-blocked)

- Reason: it would change the environment.
- Candidate alternative: ${code?.blocked ?? "<name>"}
- Fallback used: level <1|2|3>

---

## Design domain (if that is the domain)

### ADR under review

- ADR file: ${design?.adr ?? "<path/to/the.md>"}
- Status: Proposed

### Selected rejected alternative

${design?.alternative ?? "<which one —\nand why>"}

### Seriousness-bar findings (if any)

| # | Failure shape | Severity | Detail |
|---|---|---|---|
| 1 | <for example, "too few bullets"> | MEDIUM | <where> |
| 2 | ... | ... | ... |

With none, write **"Seriousness bar PASS"**.

## Critic Findings (all domains)

> Rate each one
> CRITICAL / HIGH / MEDIUM / LOW.

${findings.join("\n") || "- **[<domain> / Claim #N | Test #N | Failure-shape #N]**: <SEVERITY> —\n  <one-line reason>\n  - Primary source (Critic): <address>"}
${sources.join("\n")}

## Verdict

- Round: ${report.round}/${report.maxRounds}
- ${box(report.verdict === "PASS")} PASS (nothing above LOW)
- ${box(report.verdict === "REQUEST CHANGES")} REQUEST CHANGES (MEDIUM/HIGH/CRITICAL are
      open)
- ${box(report.verdict === "ESCALATE")} ESCALATE (out of rounds)

## Escalation block (for ESCALATE)

- Topic: ${escalation?.topic || "<one line>"}
- Domain: ${escalation?.tier || "research | implementation | design"}
- Iterations consumed: ${escalation?.iterations || "<N>/<max_iterations>"}
- Generator final position: ${escalation?.generatorPosition || "<one sentence>"}
- Critic final position: ${escalation?.criticPosition || "<one sentence>"}
- Disagreement: ${escalation?.disagreement || "<what it is,\n  with sources>"}
- Recommended action:
  - ${box(escalation?.action === "ask-user")} Ask user
  - ${box(escalation?.action === "proceed-unverified")} Mark it UNVERIFIED: and
        go on
  - ${box(escalation?.action === "block")} Block downstream

## Audit trail

- Generator log: <a log>
- Critic primary-source allowlist consulted: yes
`;
}
