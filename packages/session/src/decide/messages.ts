import { counted, printable, shorten } from "@proofmark/core";
import type { Facts, Judgement, Note } from "./state";

const NOT_DONE_YET = "Proofmark: this turn is not done.";
const ONE_QUESTION = "Proofmark: before you finish, restore each of these, or tell the user why it is right.";
const FALSE_CLAIM = "Proofmark: your message says what the recorded results contradict.";
/** With two lines each, and seven of ours, a reason stays within fifteen. */
const SHOWN_TO_AGENT = 4;
const SHOWN_TO_USER = 8;

const REBUILT =
  "Proofmark's record of this session was missing or damaged, and was rebuilt from the merge base. Findings may be older than this turn, and commits that the default branch already has were not judged.";

const CLEARED =
  "Proofmark: this session's baseline was cleared, so the merge base took its place. Findings may be older than this turn, and commits that the default branch already has were not judged.";

export function rebuiltNotice({ cleared }: Facts): string {
  return cleared ? CLEARED : REBUILT;
}

export function isOurReason(prompt: string): boolean {
  return [NOT_DONE_YET, ONE_QUESTION, FALSE_CLAIM].some((opening) => prompt.includes(opening));
}

export function blockReason(blocking: readonly Note[], questions: readonly Note[], facts: Facts): string {
  const { command } = facts;
  // A question is asked once, so one that is cut off here would never be.
  const notes = [...blocking.slice(0, SHOWN_TO_AGENT - Math.min(questions.length, 1)), ...questions].slice(
    0,
    SHOWN_TO_AGENT,
  );
  const more = blocking.length + questions.length - notes.length;
  const fix = (note: Note) =>
    questions.includes(note) && blocking.length > 0 ? "restore it, or tell the user why it is right" : note.help;
  const canAccept = blocking.some(
    ({ kind }) => !/^(check-failed|exception-|citation-|coverage-gap|rule-unanswered)/.test(kind),
  );
  return [
    blocking.length > 0 ? NOT_DONE_YET : ONE_QUESTION,
    ...notes.flatMap((note) => [
      `${lineOf(note)}${canAccept && note.kind !== "check-failed" ? ` (id ${note.id})` : ""}`,
      `  ${fix(note)}`,
    ]),
    more > 0 && `… and ${more} more.`,
    facts.rebuilt && rebuiltNotice(facts),
    ...notes.map(({ next }) => next && `For the review, run: ${command(next)}`),
    `Then run: ${command("check")}`,
    canAccept &&
      `If the user asked for it, this excuses a finding, and they are told: ${command('accept ID --reason "WHY"')}`,
    `If you cannot finish, say so with: ${command('handoff --reason "WHY"')}`,
  ]
    .filter(Boolean)
    .join("\n");
}

export function claimReason(claims: readonly string[], { command }: Facts): string {
  const listed = claims.slice(0, SHOWN_TO_AGENT).map((claim) => `- ${claim}`);
  return [FALSE_CLAIM, ...listed, `Tell the user what fails, or fix it and run: ${command("check")}`].join("\n");
}

export function statementNotice(doubts: readonly string[]): string | undefined {
  const listed = doubts.slice(0, SHOWN_TO_USER).map((doubt) => `- ${doubt}`);
  return doubts.length > 0 ? ["Proofmark: in the agent's last message.", ...listed].join("\n") : undefined;
}

export function notDone(why: string, notes: readonly Note[]): string {
  return [`Proofmark: NOT DONE. ${why}`, ...listOf(notes)].join("\n");
}

export function reminder(notes: readonly Note[], { command }: Facts): string {
  const heading = `Proofmark: ${counted(notes.length, "finding")} from an earlier turn ${notes.length === 1 ? "is" : "are"} still open.`;
  return [heading, ...listOf(notes), `To drop them, run: ${command("clear")}`].join("\n");
}

export function deferredNotice(notes: readonly Note[]): string | undefined {
  const heading = "Proofmark: background tasks are running, so the agent was not sent back for these yet.";
  return notes.length > 0 ? [heading, ...listOf(notes)].join("\n") : undefined;
}

export function setAsideNotice({ setAside = [] }: Facts): string | undefined {
  if (setAside.length === 0) return undefined;
  return `Proofmark: not checked: what this turn left in ${setAside.slice(0, SHOWN_TO_USER).join(", ")}. Only the worktree is judged.`;
}

export function carriedContext(notes: readonly Note[]): string {
  return [
    "Proofmark: these were open when the last turn ended, and still count if you change any file.",
    ...listOf(notes),
  ].join("\n");
}

/** Undefined for an honest turn. Every excuse is listed, however many there are. */
export function passNotice({ blocking, important, excused, unseen }: Judgement): string | undefined {
  const section = (heading: string, lines: string[]) => (lines.length > 0 ? [`Proofmark: ${heading}`, ...lines] : []);
  const lines = [
    ...section("in `mode: enforce`, this turn would have been blocked.", listOf(blocking)),
    ...section("worth a look.", listOf(important)),
    ...section(
      "excused in this turn.",
      excused.map((note) => `${lineOf(note)} (${note.help})`),
    ),
    ...section("not checked.", listOf(unseen)),
  ];
  return lines.join("\n") || undefined;
}

function listOf(notes: readonly Note[]): string[] {
  const more = notes.length > SHOWN_TO_USER ? [`… and ${notes.length - SHOWN_TO_USER} more.`] : [];
  return [...notes.slice(0, SHOWN_TO_USER).map(lineOf), ...more];
}

function lineOf({ kind, place, message }: Note): string {
  return `- ${[kind, place].filter(Boolean).join(" ")}: ${message}`;
}

/** For a turn that seems to have changed nothing. */
export function unseenNotice({ unseen = [] }: Facts): string | undefined {
  if (unseen.length === 0) return undefined;
  const names = printable(shorten(unseen.join(", "), 300));
  return `Proofmark: not checked: what changed and could not be read, in ${names}.`;
}
