import { listed, problem, quoted, type ReportProblem } from "../problem";
import { familiesOf, isUnknownTool, TOOL_FAMILIES } from "../tool-families";
import { isUnfilled, spelling } from "../values";
import type { Review } from "./review";

/** A remark that tells two turns of one agent apart, and not two agents. */
const TURN = /\((?:\w{1,10} (?:pass|round|look)|(?:pass|round) ?\d{1,3}|again|self[- ]?\w{0,10})\)/i;

export function agentProblems({ report: { generator, critic }, round }: Review): ReportProblem[] {
  if (isUnfilled(critic.name) || round === 0) {
    const message = round === 0 ? "No round of review took place." : "The report names no Critic.";
    return [
      problem(
        "critic-missing",
        "HIGH",
        message,
        "Have a second agent review the artifact, and give its name and the round.",
      ),
    ];
  }
  if (isUnfilled(generator.name)) {
    const message = "The report names no Generator, so the Critic cannot be shown to be another agent.";
    return [problem("generator-unnamed", "MEDIUM", message, "Name whoever produced the artifact.")];
  }
  if (spelling(generator.name.replace(TURN, "")) !== spelling(critic.name.replace(TURN, ""))) return [];
  const message = `${quoted(critic.name)} is both the Generator and the Critic.`;
  return [problem("same-agent", "HIGH", message, "Have an agent that did not produce the artifact review it.")];
}

export function toolProblems({ report: { domain, generator, critic } }: Review): ReportProblem[] {
  const problems: ReportProblem[] = [];
  for (const [side, party] of [
    ["Generator", generator],
    ["Critic", critic],
  ] as const) {
    const tools = party.tools.filter((tool) => !isUnfilled(tool));
    const unknown = tools.find(isUnknownTool);
    if (familiesOf(tools).length > 0 || (tools.length > 0 && !unknown)) continue;
    const cause = unknown
      ? `The ${side}'s tool ${quoted(unknown)} is in no known family`
      : `The ${side} names no tools`;
    const help = `List the ${side}'s tools, or their families: ${TOOL_FAMILIES.join(", ")}.`;
    problems.push(
      problem("tools-unknown", "MEDIUM", `${cause}, so the two cannot be shown to use different families.`, help),
    );
  }

  const [generators, critics] = [familiesOf(generator.tools), familiesOf(critic.tools)];
  // Two implementations are compared by running the same tests on both.
  const shared = critics.filter(
    (family) => generators.includes(family) && !(domain === "implementation" && family === "Local execution"),
  );
  const free = TOOL_FAMILIES.filter((family) => !generators.includes(family) && family !== "Web search");
  const help =
    free.length > 0
      ? `Review it again with one of: ${free.join(", ")}.`
      : "The Generator left no family unused; have it work with fewer.";
  if (shared.length > 0) {
    problems.push(
      problem("tool-family-shared", "HIGH", `The Generator and the Critic both used ${listed(shared)}.`, help),
    );
  }
  if (critics.length === 1 && critics[0] === "Web search") {
    problems.push(problem("web-search-only", "HIGH", "Web search is the Critic's only tool family.", help));
  }
  return problems;
}
