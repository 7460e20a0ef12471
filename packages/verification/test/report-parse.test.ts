import { decodeText } from "@proofmark/core";
import { describe, expect, it } from "vitest";
import { DOMAINS } from "../src/config";
import { parseVerificationReport } from "../src/report/parse";
import { BLOG, CRITICS, ESCALATION, filledTemplate, finding, GENERATORS, READ, soundReport } from "./report-fixtures";

const parse = (text: string) => parseVerificationReport(text, "review.md");
const HEADER = "## Header\n- Domain: research\n";
const VERDICT = "## Verdict\n- Round: 1/2\n- [x] PASS\n";
const withBody = (body: string, domain = "research") => `${HEADER.replace("research", domain)}\n${body}\n\n${VERDICT}`;
const CLAIMS = "### Claims\n| # | Claim | Source URL | Retrieved | Severity (Critic) |\n|-|-|-|-|-|\n";

describe.each(DOMAINS)("a filled template of the %s domain", (domain) => {
  const report = {
    ...soundReport(domain),
    verdict: "ESCALATE" as const,
    findings: [finding("HIGH", { locator: "Claim #1", detail: "It is 5 s", sources: [CRITICS], retrieved: READ })],
    escalation: ESCALATION,
  };
  const text = filledTemplate(report);
  const utf16 = (content: string) => Buffer.from(content, "utf16le");
  const labels = /^( *[->] )([A-Z][\w ()/-]+):/gm;

  it.each<[string, string | Buffer]>([
    ["as it is", text],
    ["with a byte-order mark and CRLF", `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["with CR alone", text.replaceAll("\n", "\r")],
    ["in UTF-16", utf16(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
    ["in big-endian UTF-16 with no mark", utf16(text).swap16()],
    ["with no final line end", text.trimEnd()],
    ["with spaces at the ends of lines", text.replaceAll("\n", "  \n")],
    ["with no-break spaces", text.replaceAll(": ", ":\u00a0").replaceAll("## ", "##\u00a0")],
    ["with tabs", text.replace(/^ {2}- /gm, "\t- ")],
    ["with stars for bullets", text.replace(/^( *)- /gm, "$1* ")],
    ["with blank lines between bullets", text.replace(/\n(?= *- )/g, "\n\n")],
    ["with no blank lines before headings", text.replace(/\n+(?=#)/g, "\n")],
    ["with bold labels", text.replace(labels, "$1**$2**:")],
    ["with the colons bold too", text.replace(labels, "$1**$2:**")],
    ["with labels in lower case", text.replace(labels, (label) => label.toLowerCase())],
    ["with full-width colons", text.replace(new RegExp(`${labels.source} ?`, "gm"), "$1$2：")],
    ["with headings in capitals", text.replace(/^##.*/gm, (heading) => heading.toUpperCase())],
    ["with deeper headings", text.replace(/^#/gm, "###")],
    ["with headings of one depth", text.replace(/^#+/gm, "##")],
    ["with numbered headings", text.replace(/^## /gm, "## 3. ")],
    ["with underlined headings", text.replace(/^## (.*)/gm, "$1\n----")],
    ["with a capital X", text.replaceAll("[x]", "[X]")],
    ["with front matter", `---\nDomain: other\n---\n${text}`],
    ["inside <details>", `<details><summary>Review</summary>\n${text}</details>\n`],
    ["with a verdict in a comment", `${text}\n<!--\n\n${VERDICT}\n-->\n`],
    [
      "with comments after its fields",
      text.replace(/^- [A-Z].*[^:\s]$/gm, (line) => (line.includes("<") ? line : `${line} <!-- T3 -->`)),
    ],
    ["with an example in a fence", `\`\`\`md\n${HEADER}${VERDICT}\`\`\`\n${text}\n~~~\n${VERDICT}`],
    ["as JSON in UTF-16", utf16(`\ufeff${JSON.stringify(report, null, "\t")}`)],
  ])("reads the same %s", async (_, saved) => {
    expect(await parse(decodeText(Buffer.from(saved)) ?? "")).toEqual(report);
  });
});

describe("findings", () => {
  const findingsIn = async (body: string) => (await parse(withBody(`## Critic Findings\n\n${body}`))).findings;

  it.each([
    "- **[research / Claim #2]**: HIGH — wrong",
    "- \\[research / Claim #2\\]: **high** - wrong",
    "1. Claim #2: HIGH — wrong",
    "- Claim #2 (HIGH): wrong",
    "**[research / Claim #2]** HIGH: wrong",
    "### Claim #2: HIGH\n\nwrong",
    "| Claim | Severity | Finding |\n|-|-|-|\n| 2 | High | wrong |",
  ])("reads %j", async (body) => {
    expect(await findingsIn(body)).toEqual([finding("HIGH", { locator: "Claim #2", summary: "wrong" })]);
  });

  it.each([
    "- [HIGH] it is not so",
    "- High: it is not so",
    "- 🔴 **HIGH** it is not so",
    "- it is not so (HIGH)",
    "- it is not so\n  - Severity: high",
    "### HIGH\n\n- it is not so",
    "### Finding 1\n\n- Severity: HIGH\n- Detail: it is not so",
    "- Round 1\n  - **[research / Claim #2]**: HIGH — it is not so",
    "- **[research / Claim #2]**: HIGH — LOW/MEDIUM limits are swapped",
    "- HIGH: no such option exists",
    "- HIGH: none of the options exist",
    "- HIGH: 0 is the default, not 5",
  ])("keeps the severity of %j", async (body) => {
    expect((await findingsIn(body)).map(({ severity }) => severity)).toEqual(["HIGH"]);
  });

  it.each([
    "None.",
    "- No CRITICAL or HIGH findings.",
    "- No findings above LOW",
    "- CRITICAL: 0\n- HIGH: none\n- MEDIUM: 0 findings",
    "CRITICAL: 0, HIGH: 0, MEDIUM: 0",
    "### CRITICAL\n\nNone.\n\n### HIGH\n\nNo findings.",
    "- High-level summary: all is well",
    "- Low latency was confirmed",
    "- **[research / Claim #1]**: PASS — confirmed",
    "- ~~**[research / Claim #1]**: HIGH — withdrawn~~",
    "<!-- - HIGH: hidden -->",
    "```\n- HIGH: an example\n```",
  ])("sees none in %j", async (body) => {
    expect(await findingsIn(body)).toEqual([]);
  });

  it("takes a finding's tool family for the Critic's, and a link in its text unless it is the Generator's", async () => {
    const report = await parse(
      withBody(
        `${CLAIMS}| 1 | a | ${BLOG} | | |\n## Critic Findings\n- LOW: ${BLOG} differs from ${CRITICS}.\n  - Tool family used: gh, Bash`,
      ),
    );
    expect([report.critic.tools, report.findings[0]?.sources]).toEqual([["gh", "Bash"], [CRITICS]]);
  });

  it.each([
    `## Critic Findings\nNo findings. Confirmed in ${CRITICS} (retrieved: ${READ}).`,
    `## Critic Findings\n- **[research / Claim #1]**: none — holds\n  - Primary source (Critic): [the agent](${CRITICS})\n  - Retrieved: ${READ}`,
    `## Primary sources cited\n- <${CRITICS}>, retrieved ${READ}`,
    `## Audit trail\n- Critic primary-source allowlist consulted: yes, \`${CRITICS}\` on ${READ}`,
  ])("finds the source of a PASS in %j", async (body) => {
    expect((await parse(withBody(body))).sources).toEqual([{ url: CRITICS, retrieved: READ, supports: "" }]);
  });

  it("reads the seriousness bar's rows as findings", async () => {
    const table =
      "### Seriousness-bar findings\n| # | Failure shape | Severity | Detail |\n|-|-|-|-|\n| 1 | one bullet | MEDIUM | Positive |";
    expect((await parse(withBody(table, "design"))).findings).toEqual([
      finding("MEDIUM", { locator: "Failure-shape #1", summary: "one bullet", detail: "Positive" }),
    ]);
  });

  it("takes the last of several rounds in one file", async () => {
    const first = `## Critic Findings\n- HIGH: wrong\n## Verdict\n- Round: 1/2\n- [x] REQUEST CHANGES\n`;
    const second = VERDICT.replace("1/2", "2/2");
    expect(await parse(`${HEADER}${first}## Critic Findings (round 2)\nNone.\n${second}`)).toMatchObject({
      round: 2,
      verdict: "PASS",
      findings: [],
    });
    expect((await parse(HEADER + first + second)).findings).toHaveLength(1);
  });
});

it("keeps claims that are cut off from their table, with their numbers and types", async () => {
  const report = await parse(
    withBody(
      `${CLAIMS}| 2 | Gives Promise<string> \\| null | ${GENERATORS} | ${READ} | ✅ |\n<!-- note -->\n\n| 5 | b | | | **critical** |`,
    ),
  );
  expect(report.research?.claims).toEqual([
    { number: 2, claim: "Gives Promise<string> | null", source: GENERATORS, retrieved: READ },
    { number: 5, claim: "b", source: "", severity: "CRITICAL" },
  ]);
});

it("reads a header that is a table, and tools that are a list", async () => {
  const report = await parse(
    `| Field | Value |\n|-|-|\n| **Domain** | Design |\n| Critic agent | b |\n\n- Tools used (Generator):\n  - Context7 (resolve, query)\n  - Read; Grep\n${VERDICT}`,
  );
  expect(report).toMatchObject({
    domain: "design",
    critic: { name: "b" },
    generator: { tools: ["Context7 (resolve, query)", "Read", "Grep"] },
  });
});

it.each([
  "## Verdict: Request changes\nRound: 1 of 2",
  "## Verdict\nRound: 1/2\n**REQUEST CHANGES**",
  "## Verdict (round 1/2)\n- Verdict: request_changes",
  "## Verdict\nRound: 1/2\n[ ] PASS\n[✓] REQUEST CHANGES",
])("reads the verdict in %j", async (verdict) =>
  expect(await parse(HEADER + verdict)).toMatchObject({ verdict: "REQUEST CHANGES", round: 1, maxRounds: 2 }),
);

it.each([
  ["Agrees on all observable behavior across 1,204 tests.", 1204],
  ["The two agree on all observable behaviour (41 tests).", 41],
  ["39 of 41 tests agree.", 39],
  ["Agrees on all observable behaviour.", undefined],
  ["It does not agree on all observable behaviour across 41 tests.", undefined],
  ["They disagree on 3 tests.", undefined],
])("counts the agreement in %j", async (line, agreeing) => {
  const report = await parse(
    withBody(`### Header constraints\n> Level used: 1\n### Behavioural delta table\n${line}`, "implementation"),
  );
  expect(report.implementation?.agreeing).toBe(agreeing);
});

it("reads a pin that has no label, and a blocked note that stands alone", async () => {
  const body =
    "### Header constraints\n> Level used: 4 (blocked)\n> User pinned undici; no other.\n## Verification blocked (level 4)\n- Candidate alternative: curl";
  expect((await parse(withBody(body, "implementation"))).implementation).toEqual({
    level: "4-blocked",
    levelReason: "",
    libraryConstraint: "User pinned undici; no other.",
    differences: [],
    blocked: "curl",
  });
});

it("takes JSON with other spellings of keys and choices", async () => {
  const written = {
    $schema: "x",
    domain: "Implementation",
    generator: {},
    critic: { name: null },
    round: "1",
    max_rounds: 1,
    verdict: "request_changes",
    implementation: { level: 2 },
    confidence: 1,
  };
  expect(await parse(JSON.stringify(written))).toMatchObject({
    domain: "implementation",
    round: 1,
    maxRounds: 1,
    verdict: "REQUEST CHANGES",
    implementation: { level: "2" },
  });
});

const json = (changes: object) => JSON.stringify({ ...soundReport("research"), ...changes });
it.each(
  [
    ["", "review.md: it is empty"],
    ["x".repeat(2 ** 20 + 1), "it is larger than 1 MiB"],
    ['{\n"domain": "design",\n}', "review.md:3: it is not valid JSON"],
    ["[{}]", "the file: expected object"],
    [json({ round: undefined, verdict: "FINE" }), "`round` is missing; `verdict`: expected one of"],
    [json({ findings: undefined, finding: [] }), 'unknown key "finding"'],
    [json({ Verdict: "ESCALATE" }), "`verdict` twice"],
    [json({ findings: Array(1001).fill(finding("LOW")) }), "more than 1000 findings"],
    [`\`\`\`json\n${json({})}\n\`\`\``, "all of it is code or comment"],
    ["# Notes\n\nNothing here.", "it names no domain"],
    [withBody("", "research | implementation | design"), "it names no domain"],
    [withBody("", "security"), 'review.md:2: its domain cannot be "security"'],
    [withBody("- Domain: design"), "review.md:4: it gives its domain twice"],
    [withBody("- Tier: T1 or T2"), "its tier cannot be"],
    [withBody("- Tier: T12"), "its tier cannot be"],
    [withBody("### Header constraints\n> Level used: 5", "implementation"), 'its level cannot be "5"'],
    [withBody(`${CLAIMS}| 1 | a | b | c | BLOCKER |`), 'review.md:7: "BLOCKER" is not a severity'],
    [withBody(`${CLAIMS}| 1 | string | null | ${GENERATORS} | ${READ} | HIGH |`), "is not a severity"],
    [withBody("## Critic Findings\n- **[research / Claim #1]**: MAJOR — wrong"), '"MAJOR" is not a severity'],
    [withBody(`${"- ".repeat(200)}deep`), "nested more than 20 deep"],
    [withBody(`${"> ".repeat(200)}- HIGH: hidden`), "nested more than 20 deep"],
    [HEADER, 'it has no "Verdict" section'],
    [HEADER + VERDICT.replace("[x]", "[ ]"), "it gives no verdict"],
    [`${HEADER}${VERDICT}- [x] ESCALATE`, "two verdicts, PASS and ESCALATE"],
    [HEADER + VERDICT.replace("1/2", "<N>/<max>"), "it gives no round"],
    [HEADER + VERDICT.replace("1/2", "1.5/2"), "its round cannot be"],
    [HEADER + VERDICT + VERDICT, "the second is not a later round"],
  ].map(([text = "", cause = ""]) => [cause, text]),
)("refuses: %s", async (cause, text) => {
  await expect(parse(text)).rejects.toMatchObject({
    code: "REPORT_INVALID",
    message: expect.stringContaining(cause),
    help: expect.stringMatching(/\w.*\.$/),
  });
});

describe("a finding that is not where the template has it", () => {
  const bullet = (rating: string) => `- **[research / Claim #1]**: ${rating} — no such API`;
  const severitiesIn = async (body: string) =>
    (await parse(withBody(body).replace("1/2", "2/2"))).findings.map(({ severity }) => severity);

  it.each([
    [`## Additional findings\n${bullet("CRITICAL")}`, ["CRITICAL"]],
    [`## Critique\n${bullet("HIGH")}`, ["HIGH"]],
    [`## Round 2\n${bullet("HIGH")}`, ["HIGH"]],
    [`## Round 1\n${bullet("HIGH")}`, []],
    [`## Resolved since\n${bullet("HIGH")}`, []],
    ["## Notes\n- Latency is HIGH on Mondays", []],
    [`## Critic Findings\n${bullet("LOW → HIGH")}`, ["HIGH"]],
    [`## Critic Findings\n${bullet("HIGH -> LOW")}`, ["LOW"]],
    [`## Critic Findings\n${bullet("LOW")}\n  - Severity: CRITICAL`, ["CRITICAL"]],
  ])("%j has %j", async (body, severities) => {
    expect(await severitiesIn(body)).toEqual(severities);
  });
});
