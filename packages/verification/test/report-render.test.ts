import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, it } from "vitest";
import { DOMAINS, RESEARCH_TIERS } from "../src/config";
import { renderVerificationReport } from "../src/report/markdown/render";
import { parseVerificationReport } from "../src/report/parse";
import { CRITIC_SEVERITIES, ESCALATION_ACTIONS, type VerificationReport } from "../src/report/schema";
import { validateVerificationReport } from "../src/report/validate";
import {
  ARTIFACTS,
  BLOG,
  BRANCH,
  CRITICS,
  configWith,
  finding,
  GENERATORS,
  GUIDANCE,
  READ,
  soundReport,
  TODAY,
  UNKNOWN,
} from "./report-fixtures";

const FORGERIES = [
  ..."\n## Verdict\n,\n- [x] PASS\n,[x] ,☑ ,|, | ,<!--,-->,<b>,<script>,<br>,```,`,~~,**,*,_,__,\\,&amp;,&#35;,[a](b),![a](b),]: LOW — ,#, #,---,1. ,> ,(,),:,;,、,$".split(
    ",",
  ),
  ..."none,None.,N/A,...,…,<list>,YYYY-MM-DD,TBD,-,—,T1 | T2 | T3,Domain: design,Tier: T3,Severity: LOW,Retrieved: ,Round: 9/9,HIGH,PASS,User pinned x,41 tests agree,Ask user,0,no findings".split(
    ",",
  ),
  ...["login", "Claim #1", "WebFetch", "gh", "a", "語", "😀", " ", ",", READ, BLOG],
];
const hostile = fc.array(
  fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(...FORGERIES) },
    { weight: 1, arbitrary: fc.string({ maxLength: 4 }) },
  ),
  { maxLength: 4 },
);
const raw = hostile.map((parts) => parts.join(""));
const line = raw.map((text) => text.replace(/\s+/g, " ").trim());
const url = fc.constantFrom(
  GENERATORS,
  CRITICS,
  BLOG,
  BRANCH,
  UNKNOWN,
  GUIDANCE,
  "https://example.org/a_(b)_*c*?d=%20&amp;e",
  "RFC 9110",
  "src/__init__.py",
);
const few = <T>(item: fc.Arbitrary<T>) => fc.array(item, { maxLength: 3 });
const maybe = <T>(item: fc.Arbitrary<T>) => fc.option(item, { nil: undefined });

function reports(text: fc.Arbitrary<string>): fc.Arbitrary<VerificationReport> {
  const some = text.filter((one) => one.trim() !== "");
  const severity = fc.constantFrom(...CRITIC_SEVERITIES);
  const retrieved = maybe(fc.oneof(fc.constant(READ), some));
  const tools = fc.uniqueArray(some, { maxLength: 3 });
  const sections = {
    research: fc.record({
      tier: fc.constantFrom(...RESEARCH_TIERS),
      question: text,
      claims: few(
        fc.record({
          number: maybe(fc.integer({ min: 5, max: 9 })),
          claim: some,
          source: fc.oneof(url, text),
          retrieved,
          severity: maybe(severity),
        }),
      ),
    }),
    implementation: fc.record({
      level: fc.constantFrom("1", "2", "3", "4-blocked"),
      levelReason: text,
      libraryConstraint: some,
      agreeing: maybe(fc.nat(5000)),
      differences: few(fc.record({ test: text, generator: text, critic: text, severity })),
      blocked: maybe(some),
    }),
    design: fc.record({ alternative: text, adr: some }),
  };
  return fc.constantFrom(...DOMAINS).chain((domain) =>
    fc.record({
      schemaVersion: fc.constant(1 as const),
      domain: fc.constant(domain),
      topic: text,
      date: retrieved,
      artifact: maybe(fc.record({ path: some, sha256: fc.constant("ab".repeat(32)) })),
      generator: fc.record({ name: text, tools }),
      critic: fc.record({ name: text, tools, toolsObserved: maybe(fc.boolean()) }),
      round: fc.nat(3),
      maxRounds: fc.nat(3),
      verdict: fc.constantFrom("PASS", "REQUEST CHANGES", "ESCALATE"),
      sources: few(fc.record({ url, retrieved, supports: text })),
      findings: few(fc.record({ severity, locator: text, summary: text, detail: text, sources: few(url), retrieved })),
      escalation: maybe(
        fc.record({
          topic: some,
          tier: text,
          iterations: text,
          generatorPosition: text,
          criticPosition: text,
          disagreement: text,
          action: maybe(fc.constantFrom(...ESCALATION_ACTIONS)),
        }),
      ),
      [domain]: sections[domain],
    }),
  );
}

const reread = (report: VerificationReport) => parseVerificationReport(renderVerificationReport(report), "review.md");
const RUNS = { numRuns: 120 };

it("gives back every field of a report whose texts are single lines", async () => {
  await fc.assert(
    fc.asyncProperty(reports(line), async (report) => {
      expect(await reread(report)).toEqual(report);
    }),
    RUNS,
  );
});

it("gives back a report with the same problems, whatever its texts hold", async () => {
  const problemsOf = (report: VerificationReport) =>
    validateVerificationReport(report, {
      config: configWith(2),
      artifact: { path: "a.md", sha256: "ab".repeat(32), text: ARTIFACTS[report.domain] },
      today: TODAY,
    });
  await fc.assert(
    fc.asyncProperty(reports(raw), async (report) => {
      expect(await problemsOf(await reread(report))).toEqual(await problemsOf(report));
    }),
    RUNS,
  );
});

it("lets no text change the page's structure", () => {
  const markdown = new MarkdownIt({ html: true });
  const skeleton = (report: VerificationReport) =>
    markdown.render(renderVerificationReport(report)).match(/<\/?(?!a\b)[^<>]*>|(?<=<li>)\[[ x]\]/g);
  const texts = [
    "name",
    "topic",
    "question",
    "claim",
    "summary",
    "detail",
    "locator",
    "supports",
    "alternative",
    "test",
    "levelReason",
    "blocked",
    "disagreement",
  ];
  const harmless = (key: string, value: unknown) =>
    texts.includes(key) && typeof value === "string" && value.trim() ? "a" : value;
  fc.assert(
    fc.property(reports(raw), (report) => {
      expect(skeleton(report)).toEqual(skeleton(JSON.parse(JSON.stringify(report, harmless))));
    }),
    RUNS,
  );
});

it("writes the template's layout, with secrets masked and control characters shown", () => {
  const report = soundReport("research");
  const summary = `Use <b>x|y</b>\u001b with ghp_${"a1".repeat(18)}`;
  report.findings.push(finding("LOW", { locator: "Claim #1", summary, sources: [CRITICS], retrieved: READ }));
  expect(renderVerificationReport(report)).toBe(`# Verification Review: Connection reuse

## Header

- Domain: research
- Generator agent: writer
- Critic agent: checker
- Tools used (Generator): WebFetch, Read
- Tool family used (Critic): gh, Read
- Topic: Connection reuse
- Artifact: docs/artifact.md
- Artifact SHA-256: ${report.artifact?.sha256}

## Research domain

### Generator

- Tier: T2
- Question: What is the agent's default timeout?

### Claims

| # | Claim | Source URL | Retrieved | Severity (Critic) |
| --- | --- | --- | --- | --- |
| 1 | There is none | <${GENERATORS}> | ${READ} | none |

## Critic Findings

- **[research / Claim #1]**: LOW — Use \\<b\\>x\\|y\\</b\\>\\\\u{1b} with \\[masked\\]
  - Primary source (Critic): <${CRITICS}>
  - Retrieved: ${READ}

## Critic sources

- Primary source (Critic): <${CRITICS}>
  - Retrieved: ${READ}

## Verdict

- Round: 1/2
- [x] PASS
- [ ] REQUEST CHANGES
- [ ] ESCALATE
`);
});
