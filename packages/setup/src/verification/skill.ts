export const VERIFICATION_SKILL = `---
name: verification-layer
description: Have an independent Critic challenge work that somebody will base a decision on. Use it for research into an outside API, library or rule, for an implementation that took judgement, and for a proposed ADR.
---

# Having your work challenged

Start with \`proofmark verify status\`, or \`npx --no-install proofmark verify status\`. Skip a domain that is off.

| DOMAIN | ARTIFACT | Verify | Do not verify |
|---|---|---|---|
| \`research\` | Your notes | Outside facts that a choice of design, library or version will rest on | A passing look-up, style, this project's own history |
| \`implementation\` | The acceptance criteria | Behaviour with several plausible readings; a large refactor | Mechanical edits, one-liners, throw-away code |
| \`design\` | The ADR | A proposed decision that binds later work | An accepted ADR; naming or process |

1. Save the artifact in the repository, with a \`Generator:\` line that names you and a \`Tools used:\` line. Give each outside claim a primary source, pinned to a version, and \`(retrieved: YYYY-MM-DD)\`.
2. If the status names a Critic, run \`proofmark verify run DOMAIN ARTIFACT\`. If not, give a fresh agent the artifact's path and none of your reasoning: \`research-critic\`, \`adversarial-implementer\` or \`architecture-critic\` where you have them, else one that follows \`proofmark verify prompt DOMAIN ARTIFACT\`. Never be your own Critic.
3. On PASS, commit the report with the artifact. A later edit makes it stale. On REQUEST CHANGES, revise and go back to step 2. Proofmark counts the rounds.
4. On ESCALATE, stop and give the user both positions.

If work goes ahead on a claim that is not settled, write \`UNVERIFIED:\` before it. Keep that label wherever the claim is repeated: in summaries, code comments, commit messages and briefs for other agents. Only a passing review takes it off.

| Also | For |
|---|---|
| \`proofmark verify report FILE\` | Checking a review before you rely on it |
| \`proofmark verify delta A B\` | The tests that behave differently on two refs or folders |
| \`proofmark citations\` | Finding secondary sources in ADRs and specifications |

Leave \`.claude/verification.yml\` alone, unless changing it is the task.
`;
