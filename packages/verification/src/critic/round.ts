import { sha256 } from "@proofmark/core";
import type { ReportProblem } from "../report/problem";
import type { CriticSeverity, VerificationReport } from "../report/schema";
import { familiesOf } from "../report/tool-families";
import { validateVerificationReport } from "../report/validate";
import { type Answer, answerForm, readAnswer } from "./answer";
import { askUntilValid, type Said, type Seat, type Spent } from "./ask";
import { assembleReport, type TestComparison } from "./assemble";
import { counterProposalText } from "./counter-proposal";
import { criticPrompt } from "./prompt";
import type { Artifact, Task } from "./task";

/** Where the second implementer works. */
export interface Bench {
  folder: string;
  /** Runs the tests on both implementations; or says what is wrong with the way that the second was made. */
  compare(): Promise<TestComparison | string[]>;
}

interface RoundInput {
  task: Task;
  critic: Seat;
  /** The repository, which the Critic reads in the domains that have no bench. */
  root: string;
  bench?: Bench | undefined;
  earlier: VerificationReport["findings"];
  position: string | undefined;
  spent: Spent;
  signal?: AbortSignal | undefined;
}

export interface Played {
  report: VerificationReport;
  /** For design, it ends in the new counter-proposal. */
  artifact: Artifact;
  /** What is weak in the review, without making it invalid. */
  remarks: ReportProblem[];
}

const NOTHING_OPENED = "Its host saw it open no source. Open each source before citing it.";

export const invalidates = ({ severity }: ReportProblem): boolean => severity === "CRITICAL" || severity === "HIGH";

/** One turn of the Critic. It writes nothing in the repository. */
export function playRound({
  task,
  critic,
  root,
  bench,
  earlier,
  position,
  spent,
  signal,
}: RoundInput): Promise<Played> {
  const name = critic.reviewer.id;
  async function judge({ text, tools: observed }: Said): Promise<Played | string[]> {
    const answer = readAnswer(task.domain, text);
    if (Array.isArray(answer)) return answer;
    if (!bench && observed && familiesOf(observed).length === 0) return [NOTHING_OPENED];
    const tests = await bench?.compare();
    if (Array.isArray(tests)) return tests;
    let { artifact } = task;
    if ("counterProposal" in answer) {
      const whole = artifact.text + counterProposalText(answer, name, task);
      artifact = { path: artifact.path, text: whole, sha256: sha256(whole) };
    }
    const reportOn = async (findings: Answer["findings"]) => {
      const round = { task: { ...task, artifact }, critic: name, observed, tests, position };
      const report = assembleReport({ ...round, answer: { ...answer, findings } });
      const context = { config: task.config, artifact, today: task.today };
      return { report, problems: await validateVerificationReport(report, context) };
    };
    const overlooked = (await reportOn(answer.findings)).problems.flatMap(asFinding);
    const { report, problems } = await reportOn([...answer.findings, ...overlooked]);
    const grave = problems.filter(isSentBack).map(({ message, help }) => `${message} ${help}`);
    return grave.length > 0 ? grave : { report, artifact, remarks: problems };
  }

  const request = {
    prompt: criticPrompt(task, earlier),
    schema: answerForm(task.domain),
    cwd: bench?.folder ?? root,
    mayEdit: bench !== undefined,
    // With the web, a second implementer could find the first in the project's own pull request.
    mayFetch: bench ? false : !familiesOf(task.author.tools).includes("Web search") || ("pages" as const),
    signal,
  };
  return askUntilValid("Critic", critic, request, spent, judge);
}

const CLAIM_FAULTS: Partial<Record<ReportProblem["invariant"], CriticSeverity>> = {
  "claim-source-missing": "MEDIUM",
  "claim-source-secondary": "MEDIUM",
  "claim-source-unpinned": "HIGH",
};

/** What a claim's address shows needs no Critic, so one that overlooks it is not asked again. */
function asFinding({ invariant, message, help }: ReportProblem): Answer["findings"] {
  const [severity, parts] = [CLAIM_FAULTS[invariant], /^(Claim #\d+) (.*?)(, and the Critic .*)?$/.exec(message)];
  return severity && parts
    ? [{ severity, locator: parts[1] ?? "", summary: `it ${parts[2]}`, detail: help, sources: [] }]
    : [];
}

/** A counter-proposal stays in the user's ADR, so it must pass every gate. */
function isSentBack(problem: ReportProblem): boolean {
  return invalidates(problem) || problem.invariant.startsWith("counter-proposal-");
}
