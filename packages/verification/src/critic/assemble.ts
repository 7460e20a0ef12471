import { counted } from "@proofmark/core";
import { type VerificationReport, verificationReportSchema } from "../report/schema";
import { verdictFor } from "../report/verdict";
import type { Answer } from "./answer";
import type { Task } from "./task";

/** The same tests on the Generator's code and on the Critic's. */
export interface TestComparison {
  agreeing: number;
  failingOnBoth?: number | undefined;
  differences: readonly { test: string; a: string; b: string; flaky?: boolean | undefined }[];
}

interface Round {
  task: Task;
  critic: string;
  answer: Answer;
  /** The Critic's tools, as its host reported them. */
  observed: string[] | undefined;
  tests?: TestComparison | undefined;
  /** What the Generator last said. */
  position?: string | undefined;
}

/** A report has a limit on its size, and one row already decides the verdict. */
const MAX_ROWS = 300;

/** The Critic supplies findings and sources. The verdict, the rounds, the delta and the binding are worked out here. */
export function assembleReport({ task, critic, answer, observed, tests, position }: Round): VerificationReport {
  const { domain, artifact, author, round, cap, today } = task;
  const differences = (tests?.differences ?? []).slice(0, MAX_ROWS).map(({ test, a, b, flaky }) => ({
    test,
    generator: a,
    critic: b,
    severity: flaky ? ("MEDIUM" as const) : ("HIGH" as const),
  }));
  const findings = [...answer.findings, ...sharedFailures(tests)];
  const severities = [...findings, ...differences].map(({ severity }) => severity);
  const evidence = "counterProposal" in answer ? answer.counterProposal.evidence : [];
  const sources = new Map([...answer.sources, ...evidence].map((source) => [source.url, source]));
  const report = verificationReportSchema.parse({
    domain,
    topic: topicOf(task),
    artifact: { path: artifact.path, sha256: artifact.sha256 },
    generator: author,
    critic: { name: critic, tools: observed ?? answer.tools, toolsObserved: observed !== undefined },
    round,
    maxRounds: cap,
    verdict: verdictFor(severities, { round, cap }),
    sources: [...sources.values()].map((source) => ({ ...source, retrieved: today })),
    findings: findings.map((finding) => ({ ...finding, retrieved: finding.sources[0] && today })),
    ...("claims" in answer && {
      research: {
        tier: task.tier,
        question: answer.question,
        claims: answer.claims.map((claim) => ({ ...claim, retrieved: claim.retrieved || undefined })),
      },
    }),
    ...("level" in answer && {
      implementation: { ...answer, blocked: answer.blocked || undefined, agreeing: tests?.agreeing, differences },
    }),
    ...("counterProposal" in answer && { design: { alternative: answer.counterProposal.alternative } }),
  });
  return report.verdict === "ESCALATE" ? { ...report, escalation: escalationOf(report, answer, position) } : report;
}

function escalationOf(report: VerificationReport, answer: Answer, position?: string): VerificationReport["escalation"] {
  const open = report.findings.filter(({ severity }) => severity !== "LOW");
  const points = [
    ...open.map(({ locator, summary, sources }) => [locator, summary, ...sources].filter(Boolean).join(", ")),
    ...(report.implementation?.differences ?? []).map(
      ({ test, generator, critic }) => `${test}, Generator ${generator}, Critic ${critic}`,
    ),
  ];
  return {
    topic: report.topic,
    tier: report.research?.tier ?? report.domain,
    iterations: `${report.round}/${report.maxRounds}`,
    generatorPosition: position || `It stands as written in ${report.artifact?.path}.`,
    criticPosition: answer.position || "It should not be relied on until the points below are settled.",
    disagreement: points.join("; "),
    action: open.some(({ severity }) => severity === "CRITICAL") ? "block" : "ask-user",
  };
}

function topicOf({ artifact }: Task): string {
  return /^# +(?! )(.*\S)/m.exec(artifact.text.replace(/^---\n[\s\S]*?\n---\n/, ""))?.[1] ?? artifact.path;
}

/** Two implementations that fail a test alike agree, and neither is shown to be right. */
function sharedFailures(tests: TestComparison | undefined): Answer["findings"] {
  if (!tests?.failingOnBoth) return [];
  const summary = `both implementations fail ${counted(tests.failingOnBoth, "test")}`;
  return [{ severity: "MEDIUM", locator: "Tests", summary, detail: "", sources: [] }];
}
