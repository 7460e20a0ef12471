import { type HostId, SETTINGS } from "@proofmark/hosts";
import { criticAgents } from "./agents";
import { VERIFICATION_SKILL } from "./skill";

export const VERIFICATION_FILE = ".claude/verification.yml";

export const VERIFICATION_SETTINGS = `# What an independent Critic challenges. \`proofmark verify status\` shows what is in force.
# The values below are the defaults. Without this file, research is off too.

# Outside facts that a decision will rest on.
research:
  enabled: true
  # Rounds before the disagreement goes to a person.
  max_iterations: 2
  # T1: security, auth, breaking changes. T2: how an API behaves. T3: style, which gets no Critic.
  default_tier: T2

# A second implementation, under the same tests. It costs about as much as the first.
implementation:
  enabled: false
  max_iterations: 1

# A counter-proposal to each proposed ADR. When this is on, \`proofmark check\` blocks one that has no passing review.
design:
  enabled: false
  max_iterations: 1
  # In place of the usual folders:
  # paths: [docs/adr]

# \`proofmark check\` blocks a new link to a blog or a Q&A site in ADRs and specifications. It uses no model.
citation_discipline:
  enabled: true
  # In place of the usual folders:
  # paths: [docs/adr, docs/research]
  # Beside the built-in lists:
  # sources:
  #   primary: [docs.example.com]
  #   secondary: [forum.example.com]
`;

/** The skill and the agents that these hosts read, by their paths from the root. */
export function verificationFiles(hosts: readonly HostId[]): { name: string; content: string; purpose: string }[] {
  const roots = new Set(hosts.map((host) => SETTINGS[host].skillsRoot));
  const agents = hosts.includes("claude") ? Object.entries(criticAgents()) : [];
  return [
    ...[...roots].map((root) => ({
      name: `${root}/verification-layer/SKILL.md`,
      content: VERIFICATION_SKILL,
      purpose: "teaches the agent when to ask for a Critic",
    })),
    ...agents.map(([name, content]) => ({ name, content, purpose: "a Critic for Claude Code" })),
  ];
}
