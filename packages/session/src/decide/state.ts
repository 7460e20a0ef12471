import type { Reply } from "@proofmark/hosts";

/** A finding, or a gap, as far as a session cares. */
export interface Note {
  id: string;
  kind: string;
  place: string;
  message: string;
  help: string;
  /** The Proofmark command that settles it, where `check` does not. */
  next?: string;
  /** A check or a review that has no result for this tree yet, as opposed to a bad one. */
  due?: boolean;
  /** A failing check that is known to fail on the baseline too. */
  inherited?: boolean;
}

/** What the gate says about the worktree, against the baseline. */
export interface Judgement {
  /** False under `mode: report`. */
  enforced: boolean;
  blocking: Note[];
  important: Note[];
  /** Their `help` is the reason that was given. */
  excused: Note[];
  /** What changed and could not be seen. */
  unseen: Note[];
}

/** What the judges say about the agent's last message, a line each. */
export interface Statement {
  enforced: boolean;
  /** Status claims that the evidence contradicts. */
  contradicted: string[];
  doubts: string[];
}

/** One session. Times are in milliseconds since 1970. */
export interface Turn {
  /** `new` has had no prompt yet; `idle` is between turns. */
  phase: "new" | "working" | "blocked" | "idle" | "ended";
  seenAt: number;
  startedAt: number;
  /** The worktree when the turn began. */
  startTree: string | null;
  /** A turn began, and no stop has judged the worktree since. */
  unjudged: boolean;
  /** It stopped while background tasks ran, so the turn goes on through the next prompt. */
  deferred?: boolean;
  /** It was sent back over a false claim since the user's last prompt. */
  corrected?: boolean;
  /** Since the user's last prompt, the tree of each block. */
  blockedOn: string[];
  /** To know the last stop again when it is fired twice. */
  lastStop?: { payload: string; source: string; answeredAt: number };
}

/** One worktree. Its sessions share one baseline, since they share the files. */
export interface State {
  sessions: Record<string, Turn>;
  /** When the worktree was last known to hold no agent's unjudged edit. */
  judgedAt: number;
  /** The last stop, unless it passed. */
  open: { tree: string; notes: Note[] } | null;
  /** Notes that are said once, and have been. */
  said: string[];
}

export type SessionEvent = { session: string } & (
  | { kind: "start"; source: string }
  | { kind: "prompt"; prompt: string }
  /** `payload` and `source` tell a repeat, and `firedAt` is when the hook's process started. */
  | {
      kind: "stop";
      paused: boolean;
      background?: boolean | undefined;
      /** The agent's last message, where it may hold something for the judges. */
      message?: string | undefined;
      payload: string;
      source: string;
      firedAt: number;
    }
  | { kind: "end" }
);

export interface Facts {
  now: number;
  /** The baseline's tree. `missing` was never taken, or was cleared. */
  baseline: { tree: string } | "missing" | "damaged";
  /** When each session last used a tool that can write. */
  wroteAt: Readonly<Record<string, number>>;
  /** How the agent must spell a Proofmark command, given its words. */
  command(words: string): string;
  handoff?: string | undefined;
  /** Where the turn put work that is no longer in the worktree. */
  setAside?: readonly string[];
  /** Paths that have changed since the last snapshot, and that this one could not take in. */
  unseen?: readonly string[];
  /** State was lost, and made again. */
  rebuilt?: boolean;
  /** The session is on record and its baseline is gone, which is how `clear` leaves them. */
  cleared?: boolean;
  /** These three cost time, so they are gathered only when a transition asks. */
  tree?: string;
  judgement?: Judgement;
  statement?: Statement;
}

export interface Step {
  state: State;
  reply: Reply;
  /** `advance` to the worktree; `absorb` the user's edits since that tree; `rebuild` from the merge base. */
  baseline: "keep" | "advance" | "rebuild" | { absorb: string };
}

export type Transition = Step | { needs: "tree" | "judgement" | "baseline" | "statement" };

export const EMPTY_STATE: State = { sessions: {}, judgedAt: 0, open: null, said: [] };

export const ALLOW: Reply = { decision: "allow" };

export function turnOf({ sessions }: State, session: string, now: number): Turn {
  const fresh: Turn = { phase: "new", seenAt: now, startedAt: 0, startTree: null, unjudged: false, blockedOn: [] };
  return { ...((Object.hasOwn(sessions, session) ? sessions[session] : undefined) ?? fresh), seenAt: now };
}

export function withTurn(state: State, session: string, turn: Turn): State {
  return { ...state, sessions: { ...state.sessions, [session]: turn } };
}
