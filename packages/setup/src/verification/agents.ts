interface Critic {
  domain: string;
  /** What the command's help calls the artifact. */
  artifact: string;
  description: string;
  tools: readonly string[];
  limits: string;
}

/** Each needs Bash to get its brief, and Write to hand in its answer. */
const COMMON_TOOLS = ["Read", "Grep", "Glob", "Write", "Bash", "WebFetch"];

const CRITICS: Readonly<Record<string, Critic>> = {
  "research-critic": {
    domain: "research",
    artifact: "NOTES",
    description:
      "Checks another agent's research against primary sources, before a decision rests on it. Give it only the path of the notes.",
    tools: [...COMMON_TOOLS, "WebSearch"],
    limits: "Change nothing in the repository yourself. The author mends the notes.",
  },
  "adversarial-implementer": {
    domain: "implementation",
    artifact: "CRITERIA",
    description:
      "Writes a second implementation, so that the same tests can show where the two differ. Give it only the path of the acceptance criteria, and never the diff.",
    tools: [...COMMON_TOOLS, "Edit"],
    limits:
      "The first implementation is in the worktree, so read neither its files nor any diff or log. If you have seen it, say so and stop. Work only in the folder that the brief has you make, and install nothing.",
  },
  "architecture-critic": {
    domain: "design",
    artifact: "ADR",
    description:
      "Makes the best case for an alternative that a proposed ADR rejects. Give it only the path of the ADR.",
    tools: [...COMMON_TOOLS, "WebSearch"],
    limits: "Change nothing in the repository yourself. Proofmark adds your counter-proposal to the ADR.",
  },
};

/** Claude Code's definitions of the three Critics, by their paths. The briefs stay in the program, which checks the answers. */
export function criticAgents(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(CRITICS).map(([name, critic]) => [`.claude/agents/${name}.md`, definition(name, critic)]),
  );
}

function definition(name: string, { domain, artifact, description, tools, limits }: Critic): string {
  return `---
name: ${name}
description: ${description}
tools: ${tools.join(", ")}
---

You are the Critic of work that somebody else did. ${limits}

1. Run \`proofmark verify prompt ${domain} ${artifact}\`, where ${artifact} is the path that you were given. If there is no such command, put \`npx\` before it.
2. It prints your brief, your checklist and the tools that you may not use. Follow it.
3. Hand in your answer as its last section says, under the name \`${name}\`. If the answer is rejected, mend what is listed.
4. Reply with the verdict that Proofmark printed, the findings and the report's path. Keep every \`UNVERIFIED:\` label.

If you cannot get the brief or open a source, say that. Do not fill the gap from memory.
`;
}
