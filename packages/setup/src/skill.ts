export const SKILL_PATH = "proofmark/SKILL.md";

export const SKILL = `---
name: proofmark
description: How to finish a code change where Proofmark checks each turn. Use it before you say that a change is done, and whenever a message from Proofmark sends you back.
---

# Finishing a change under Proofmark

Proofmark compares the worktree with how your turn found it. It sends you back when tests or checks got weaker, or when the required checks have not passed on these very files.

1. Make the change. When a test fails, fix the code: do not skip, delete or loosen the test.
2. Run \`proofmark check\`, or \`npx --no-install proofmark check\`. It runs the project's checks and records the results. Any later edit outdates them, so run it last.
3. Fix each blocking finding. \`proofmark explain KIND\` says what one means.
4. Tell the user about each important finding, and about what was not checked.

When a message from Proofmark gives a command, run it exactly as written.

If the user asked for the very thing that a finding describes, such as dropping a test, run \`proofmark accept ID --reason "WHY"\`. The user sees every acceptance.

If you cannot finish, run \`proofmark handoff --reason "WHY"\` and say what is left. That is always allowed.

Leave \`proofmark.yml\`, \`.proofmark/\` and the hook settings alone, unless changing them is the task.
`;
