import type { Answer } from "./answer";
import type { Task } from "./task";

/** The section that a round adds to the ADR. */
export function counterProposalText({ counterProposal: proposal }: Answer<"design">, by: string, task: Task): string {
  const bullets = (items: readonly string[]) => items.map((item) => `- ${inline(item)}`).join("\n");
  const evidence = proposal.evidence.map(({ url, supports }) =>
    [`- ${link(url)} (retrieved: ${task.today})`, inline(supports)].filter(Boolean).join(": "),
  );
  const parts = [
    "## Counter-proposal",
    `By ${inline(by)}, as the Critic in round ${task.round}.`,
    ...["### Alternative", inline(proposal.alternative)],
    ...["### Context", inline(proposal.context)],
    ...["### Decision", inline(proposal.decision)],
    "### Consequences",
    ...["#### Positive", bullets(proposal.positive)],
    ...["#### Negative", bullets(proposal.negative)],
    ...["#### Neutral", bullets(proposal.neutral)],
    ...["### Evidence", evidence.join("\n")],
  ];
  return `${task.artifact.text.endsWith("\n") ? "" : "\n"}\n${parts.filter(Boolean).join("\n\n")}\n`;
}

/** A model's words as one paragraph that can open no block, link or element. */
function inline(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(/[\\`*[\]<>{}|]|^[#+=~_-]|(?<=^\d+)[.)]/g, "\\$&");
}

function link(url: string): string {
  return /^https?:/i.test(url) && URL.canParse(url) ? `<${new URL(url).href}>` : inline(url);
}
