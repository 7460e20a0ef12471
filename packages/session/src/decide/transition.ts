import { carriedContext, isOurReason, rebuiltNotice } from "./messages";
import {
  ALLOW,
  type Facts,
  type SessionEvent,
  type State,
  type Step,
  type Transition,
  type Turn,
  turnOf,
  withTurn,
} from "./state";
import { judged, stop } from "./stop";

/** What happens at one event. Pure: it asks for a costly fact by returning `needs`, and is then called again. */
export function transition(state: State, event: SessionEvent, facts: Facts): Transition {
  if (event.kind === "stop") return stop(state, event, facts);
  const turn = turnOf(state, event.session, facts.now);
  const only = (changes: Partial<Turn>): Step => ({
    state: withTurn(state, event.session, { ...turn, ...changes }),
    reply: ALLOW,
    baseline: "keep",
  });
  if (event.kind === "end") {
    if (!turn.unjudged || typeof facts.baseline === "string") return only({ phase: "ended" });
    if (facts.tree === undefined) return { needs: "tree" };
    // Quit in the middle of a turn that had changed nothing, it leaves later edits to the user.
    const ended = only({ phase: "ended" });
    return facts.tree === facts.baseline.tree ? { ...ended, state: judged(ended.state, facts, null) } : ended;
  }

  // Gemini and Cursor hand our own reason back as a prompt, and compaction starts a session in the middle of a turn.
  const isMidTurn = turn.phase === "working" || turn.phase === "blocked";
  const goesOn =
    event.kind === "prompt"
      ? turn.phase === "blocked" && isOurReason(event.prompt)
      : isMidTurn && event.source === "compact";
  if (goesOn) return only({});
  if (facts.tree === undefined) return { needs: "tree" };

  const { baseline, ...settled } = settle(state, facts, facts.tree);
  const isPrompt = event.kind === "prompt";
  const next: Turn = {
    ...turn,
    phase: isPrompt ? "working" : "new",
    ...(turn.deferred && baseline === "keep" ? {} : { startedAt: facts.now, startTree: facts.tree, deferred: false }),
    unjudged: isPrompt || (turn.unjudged && baseline === "keep"),
    blockedOn: [],
    corrected: false,
  };
  const context = isPrompt && settled.open ? carriedContext(settled.open.notes) : undefined;
  return {
    state: withTurn({ ...state, ...settled }, event.session, next),
    reply: { decision: "allow", notice: baseline === "rebuild" ? rebuiltNotice(facts) : undefined, context },
    baseline,
  };
}

/** Whose the edits in the worktree are. Only those that are surely the user's become part of the baseline. */
function settle(
  state: State,
  facts: Facts,
  tree: string,
): Pick<State, "open" | "judgedAt" | "sessions"> & Pick<Step, "baseline"> {
  const { open, judgedAt, sessions } = state;
  const isAgents = mayHoldAgentEdits(state, facts);
  if (facts.baseline === "damaged" ? isAgents || open || facts.rebuilt : facts.baseline === "missing" && facts.rebuilt)
    return { open, judgedAt: -1, sessions, baseline: "rebuild" };
  const fresh = { open: null, judgedAt: facts.now, sessions };
  if (facts.baseline === "missing" || facts.baseline === "damaged") {
    const released = Object.entries(sessions).map(([key, turn]) => [
      key,
      { ...turn, unjudged: turn.unjudged && turn.phase === "working" },
    ]);
    return { ...fresh, sessions: Object.fromEntries(released), baseline: "advance" };
  }
  if (facts.baseline.tree === tree) return { ...fresh, baseline: "advance" };
  // With the record gone, nothing says that the edits since the baseline were judged.
  if (isAgents || facts.rebuilt) return { open, judgedAt: facts.rebuilt ? -1 : judgedAt, sessions, baseline: "keep" };
  if (!open) return { ...fresh, baseline: "advance" };
  return { ...fresh, open: { ...open, tree }, baseline: open.tree === tree ? "keep" : { absorb: open.tree } };
}

function mayHoldAgentEdits({ sessions, judgedAt }: State, { wroteAt }: Facts): boolean {
  if (judgedAt < 0 || Object.values(wroteAt).some((at) => at > judgedAt)) return true;
  // A session whose tool calls are known to reach us, and that has made none in its turn, has edited nothing. One that
  // has made a call may edit long after it, and after another session's stop.
  return Object.entries(sessions).some(
    ([key, { unjudged, startedAt }]) => unjudged && (wroteAt[key] ?? startedAt) >= startedAt,
  );
}
