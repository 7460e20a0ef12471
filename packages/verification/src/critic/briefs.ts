import type { Domain } from "../config";

const RESEARCH = `Somebody researched a question and wrote the document below. Others will build on it without checking. Find out whether it is true, from sources that you open yourself; that you remember the same thing is no evidence.

List each factual claim under \`claims\`, with the source and the date that the document gives for it. Then hold each to this checklist, and give a finding for every failure, with \`Claim #N\` as its locator:

1. CRITICAL: its address is dead, or the function, flag or field does not exist.
2. CRITICAL: a name, an order or a type of arguments is not what the reference says.
3. HIGH: a default value is not what the reference says.
4. HIGH: it was true of an older version, and is not of the one in use.
5. HIGH: it holds only under a condition that the document leaves out.
6. HIGH: it is about something that changes, and its address names no version, tag or commit.
7. HIGH: two versioned primary pages disagree about it. A versioned page outranks one without.
8. MEDIUM: it has no primary source.
9. MEDIUM: two of the document's own sources contradict each other.
10. LOW: its source has no date of retrieval.

Open at least one primary source that the document does not cite, even if you find no fault.`;

const IMPLEMENTATION = `Somebody has implemented the acceptance criteria below. You will not be shown how. Implement them a second time, in your folder, which holds the project as it was before. A program will then run the same tests on both, and list each test on which they differ.

Differ at the lowest level that could show something:

1. Other control flow or data structures. This is the default.
2. Another idiom of the same library.
3. Another library, only if the criteria demand none, and the project or the standard library already has it.
4. A library or runtime that is new to the project. You may not: say under \`blocked\` what you would have tried, give \`4-blocked\` as the level, and build at a lower one.

Checklist:

- Do not look for the other implementation, in other folders, branches or history.
- Keep every name, path and signature that the criteria give, or the tests cannot reach your code.
- Install nothing, and leave manifests and lockfiles alone.
- Follow the criteria as written. Where they allow two readings with different behaviour, take the plainer one and give a finding: HIGH on a path that matters, else MEDIUM.
- A claim about a library or a standard needs a primary source.`;

const DESIGN = `The architecture decision record below is proposed, and not yet accepted. Its author has already weighed the alternatives and rejected them. Pick the one that was most likely dismissed too fast, or never named, and make the best honest case for it as \`counterProposal\`. It will be added to the record and stay there.

Checklist for the counter-proposal:

1. It keeps the record's context, and every constraint that the decision rests on.
2. Its decision takes one or two sentences.
3. It has at least two positive consequences, one negative and one neutral.
4. Its evidence is not the record's: another section, version, benchmark or standard.
5. It is not the record's own choice in other words, nor an earlier counter-proposal.
6. It cites primary sources only.

Give findings about the record itself. That an alternative exists is not one.

- CRITICAL: it contradicts an accepted decision that other work rests on, or a source of its does not exist.
- HIGH: it leaves out a constraint that would change the choice.
- MEDIUM: an alternative is dismissed too briefly to be judged.
- LOW: anything that need not hold it up.`;

/** The Critic's task and checklist. */
export const BRIEFS: Readonly<Record<Domain, string>> = {
  research: RESEARCH,
  implementation: IMPLEMENTATION,
  design: DESIGN,
};
