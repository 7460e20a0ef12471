import { counted } from "@proofmark/core";
import { ESCALATION_ACTIONS, REPORT_VERDICTS, type VerificationReport } from "../schema";
import { escaped, escapedItem, escapedParagraph, escapedSource } from "./escape";

const ACTIONS: Record<(typeof ESCALATION_ACTIONS)[number], string> = {
  "ask-user": "Ask the user to decide",
  "proceed-unverified": "Proceed, with the claim labelled UNVERIFIED:",
  block: "Block the work that depends on it",
};

/** Markdown in the template's layout. Texts become single lines, and what looks like a secret is masked. */
export function renderVerificationReport(report: VerificationReport): string {
  const { domain, topic, round, maxRounds, verdict, sources } = report;
  const blocks = [
    topic.trim() === "" ? "# Verification Review" : `# Verification Review: ${escaped(topic)}`,
    "## Header",
    header(report),
    ...{ research, implementation, design }[domain](report),
    "## Critic Findings",
    lines(report.findings.map((one) => finding(one, domain))) || "None.",
    ...(sources.length > 0 ? ["## Critic sources", lines(sources.map(source))] : []),
    "## Verdict",
    lines([`- Round: ${round}/${maxRounds}`, ...REPORT_VERDICTS.map((one) => checkbox(one, one === verdict))]),
    ...escalation(report),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function header({ domain, generator, critic, date, topic, artifact }: VerificationReport): string {
  const tools = (names: readonly string[]) => names.map(escapedItem).filter(Boolean).join(", ") || "none";
  return lines([
    `- Domain: ${domain}`,
    field("Generator agent", generator.name),
    field("Critic agent", critic.name),
    `- Tools used (Generator): ${tools(generator.tools)}`,
    `- Tool family used (Critic): ${tools(critic.tools)}`,
    critic.toolsObserved !== undefined &&
      `- Tools reported by: ${critic.toolsObserved ? "the Critic's host" : "the Critic"}`,
    optional("Retrieved / Performed on", date),
    field("Topic", topic),
    optional("Artifact", artifact?.path),
    optional("Artifact SHA-256", artifact?.sha256),
  ]);
}

function research({ research }: VerificationReport): string[] {
  if (!research) return [];
  const rows = research.claims.map(({ number, claim, source, retrieved = "", severity }, index) => [
    String(number ?? index + 1),
    escaped(claim),
    escapedSource(source),
    escaped(retrieved),
    severity ?? "none",
  ]);
  return [
    "## Research domain",
    "### Generator",
    lines([optional("Tier", research.tier), field("Question", research.question)]),
    "### Claims",
    table(["#", "Claim", "Source URL", "Retrieved", "Severity (Critic)"], rows) || "None.",
  ];
}

function implementation({ implementation }: VerificationReport): string[] {
  if (!implementation) return [];
  const { level, levelReason, libraryConstraint, agreeing, differences, blocked } = implementation;
  const rows = differences.map(({ test, generator, critic, severity }, index) => [
    String(index + 1),
    ...[test, generator, critic].map(escaped),
    severity,
  ]);
  const agreement =
    rows.length > 0 || agreeing === 0
      ? `Agreeing tests: ${agreeing}`
      : `Agrees on all observable behaviour across ${counted(agreeing ?? 0, "test")}.`;
  return [
    "## Implementation domain",
    "### Header constraints",
    lines([
      libraryConstraint === "none"
        ? "- User-library constraint: none"
        : field("User-library constraint", libraryConstraint),
      `- Level used: ${level}`,
      optional("Level reason", levelReason),
    ]),
    "### Behavioural delta table",
    table(["#", "Test name", "Generator output", "Critic output", "Severity"], rows),
    agreeing === undefined ? "" : agreement,
    ...(blocked ? ["### Verification-blocked note", field("Reason", blocked)] : []),
  ];
}

function design({ design, artifact }: VerificationReport): string[] {
  const adr = design?.adr ?? artifact?.path;
  const alternative = escapedParagraph(design?.alternative ?? "");
  return [
    "## Design domain",
    ...(adr ? ["### ADR under review", field("ADR file", adr)] : []),
    ...(alternative ? ["### Selected rejected alternative", alternative] : []),
  ];
}

function finding(one: VerificationReport["findings"][number], domain: string): string {
  const [locator, summary] = [escaped(one.locator), escaped(one.summary)];
  const sources = one.sources.map(escapedSource).filter(Boolean);
  return nested(
    `- **[${locator ? `${domain} / ${locator}` : domain}]**: ${one.severity}${summary && ` — ${summary}`}`,
    [
      ...(sources.length > 0 ? sources : ["none"]).map((url) => `- Primary source (Critic): ${url}`),
      optional("Retrieved", one.retrieved),
      optional("Detail", one.detail),
    ],
  );
}

function source({ url, retrieved, supports }: VerificationReport["sources"][number]): string {
  return nested(`- Primary source (Critic): ${escapedSource(url) || "none"}`, [
    optional("Retrieved", retrieved),
    optional("Supports", supports),
  ]);
}

function escalation({ escalation, domain }: VerificationReport): string[] {
  if (!escalation) return [];
  const fields = [
    field("Topic", escalation.topic),
    field(domain === "research" ? "Final Tier" : "Domain", escalation.tier),
    field("Iterations consumed", escalation.iterations),
    field("Generator final position", escalation.generatorPosition),
    field("Critic final position", escalation.criticPosition),
    field("Disagreement", escalation.disagreement),
    nested(
      "- Recommended action:",
      ESCALATION_ACTIONS.map((one) => checkbox(ACTIONS[one], one === escalation.action)),
    ),
  ];
  return ["## Escalation block", lines(fields)];
}

const lines = (all: readonly (string | false)[]): string => all.filter(Boolean).join("\n");
const field = (label: string, value: string): string => `- ${label}: ${escaped(value) || "none"}`;
const optional = (label: string, value = ""): string => (escaped(value) === "" ? "" : field(label, value));
const checkbox = (label: string, isTicked: boolean): string => `- [${isTicked ? "x" : " "}] ${label}`;
const nested = (head: string, items: readonly string[]): string =>
  lines([head, ...items.map((item) => item && `  ${item}`)]);

function table(head: readonly string[], rows: readonly string[][]): string {
  if (rows.length === 0) return "";
  return lines([head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`));
}
