import {
  blockReason,
  deferredNotice,
  notDone,
  passNotice,
  rebuiltNotice,
  reminder,
  setAsideNotice,
  unseenNotice,
} from "./messages";
import {
  ALLOW,
  type Facts,
  type Judgement,
  type Note,
  type SessionEvent,
  type State,
  type Step,
  type Transition,
  type Turn,
  turnOf,
  withTurn,
} from "./state";
import { withStatement } from "./statement";

type Stop = Extract<SessionEvent, { kind: "stop" }>;

/** The block that would be the third on one tree, or the sixth since the user spoke, ends the turn instead. */
const BLOCKS_ON_ONE_TREE = 2;
const BLOCKS_IN_ONE_TURN = 5;
/** A session that has been silent for longer is not at work. */
const LIVE_MS = 30 * 60 * 1000;
const REPEAT_MS = 5000;
const KEPT_SAID = 500;
const ABOUT_CHECKS = /^(test-|assertion-|expectation-changed$|config-weakened$)/;

export function stop(state: State, event: Stop, facts: Facts): Transition {
  const turn = turnOf(state, event.session, facts.now);
  const step = stopOnTree(state, turn, event, facts);
  if (
    "needs" in step ||
    step.reply.decision !== "allow" ||
    !event.message ||
    (event.paused && !event.background) ||
    isRepeat(turn, event, facts)
  )
    return step;
  if (!facts.statement) return { needs: "statement" };
  return withStatement(
    step,
    state,
    event.session,
    facts,
    !event.paused && facts.handoff === undefined && !limitReached(turn, facts.tree ?? ""),
  );
}

function stopOnTree(state: State, turn: Turn, event: Stop, facts: Facts): Transition {
  if ((event.paused && !event.background) || isRepeat(turn, event, facts))
    return { state: withTurn(state, event.session, turn), reply: ALLOW, baseline: "keep" };
  const { tree, baseline, handoff, judgement } = facts;
  if (tree === undefined) return { needs: "tree" };
  if (typeof baseline === "string") return { needs: "baseline" };

  if (event.paused) return defer(state, event.session, turn, facts, tree !== baseline.tree);

  const lastStop = { payload: event.payload, source: event.source, answeredAt: facts.now };
  const ended: Turn = {
    ...turn,
    phase: "idle",
    startedAt: facts.now,
    startTree: tree,
    unjudged: false,
    deferred: false,
    lastStop,
  };
  const allow = (next: State, notices: (string | false | undefined)[], move: Step["baseline"]): Step => ({
    state: withTurn(next, event.session, ended),
    reply: {
      decision: "allow",
      notice:
        [facts.rebuilt && rebuiltNotice(facts), ...notices, setAsideNotice(facts)].filter(Boolean).join("\n") ||
        undefined,
    },
    baseline: move,
  });
  const handedOff = handoff === undefined ? undefined : `The agent handed the work back: ${handoff}`;

  if (tree === baseline.tree)
    return allow(judged(state, facts, null), [handedOff && notDone(handedOff, []), unseenNotice(facts)], "keep");
  if (isOnlooker(state, turn, event.session, facts) && !handedOff) {
    return allow(state, [state.open !== null && reminder(state.open.notes, facts)], "keep");
  }
  if (!judgement) return { needs: "judgement" };

  const { blocking, enforced } = judgement;
  const unsaid = (notes: readonly Note[]) => notes.filter(({ id }) => !state.said.includes(id));
  const questions = unsaid(judgement.important).filter(({ kind }) => ABOUT_CHECKS.test(kind));
  const didNothing = tree === turn.startTree;
  const limit = limitReached(turn, tree);
  const fixable = blocking.filter(({ inherited }) => !inherited);

  if (enforced && !didNothing && !handedOff && !limit && fixable.length + questions.length > 0) {
    const next = {
      ...judged(state, facts, { tree, notes: [...blocking, ...questions] }),
      said: remember(state, questions),
    };
    const blocked: Turn = {
      ...turn,
      phase: "blocked",
      unjudged: false,
      blockedOn: [...turn.blockedOn, tree],
      lastStop,
    };
    const reason = blockReason(blocking, questions, facts);
    return { state: withTurn(next, event.session, blocked), reply: { decision: "block", reason }, baseline: "keep" };
  }

  const shown: Judgement = { ...judgement, unseen: unsaid(judgement.unseen) };
  const said = remember(state, shown.unseen);
  if (blocking.length === 0 || !enforced) {
    return allow(
      { ...judged(state, facts, null), said },
      [handedOff && notDone(handedOff, []), passNotice(shown)],
      "advance",
    );
  }
  const next = { ...judged(state, facts, { tree, notes: blocking }), said };
  if (didNothing && !handedOff && turn.blockedOn.length === 0) return allow(next, [reminder(blocking, facts)], "keep");
  const why =
    handedOff ??
    limit ??
    (fixable.length === 0 ? "A required check fails, as it did before this work." : "Earlier findings are still open.");
  return allow(next, [notDone(why, blocking), passNotice({ ...shown, blocking: [] })], "keep");
}

/** A server may run for the whole session, so the user hears what the real stop, if it comes, will block on. */
function defer(state: State, session: string, turn: Turn, { judgement }: Facts, hasChanged: boolean): Transition {
  if (hasChanged && !judgement) return { needs: "judgement" };
  const open = (judgement?.blocking ?? []).filter(({ due }) => !due);
  return {
    state: withTurn(state, session, { ...turn, deferred: true }),
    reply: { decision: "allow", notice: deferredNotice(open) },
    baseline: "keep",
  };
}

/** Two installations answer one event: at the same time, or one just after the other. */
function isRepeat({ lastStop }: Turn, { payload, source, firedAt }: Stop, { now }: Facts): boolean {
  // An answer from the future was given before the clock was set back.
  if (lastStop?.payload !== payload || lastStop.answeredAt > now) return false;
  return firedAt < lastStop.answeredAt || (source !== lastStop.source && firedAt < lastStop.answeredAt + REPEAT_MS);
}

/** It used no tool that can write, and another session, which shares the worktree, may have. */
function isOnlooker({ sessions, judgedAt }: State, turn: Turn, session: string, { wroteAt, now }: Facts): boolean {
  const wrote = (key: string): boolean => (wroteAt[key] ?? -1) >= turn.startedAt;
  if (wrote(session) || turn.blockedOn.length > 0) return false;
  return Object.entries(sessions).some(([key, other]) => {
    const isAtWork = (other.phase === "new" || other.phase === "working") && now - other.seenAt < LIVE_MS;
    // A stop that judged nothing does not count, or two onlookers would leave the work to each other.
    const wasJudged = Math.min(other.lastStop?.answeredAt ?? -1, judgedAt) > turn.startedAt;
    return key !== session && (isAtWork || wrote(key) || wasJudged);
  });
}

function limitReached({ blockedOn }: Turn, tree: string): string | undefined {
  if (blockedOn.filter((other) => other === tree).length >= BLOCKS_ON_ONE_TREE)
    return "The agent stopped three times without changing anything.";
  return blockedOn.length >= BLOCKS_IN_ONE_TURN ? "The agent was sent back five times." : undefined;
}

/** The whole worktree has been judged, so every session's edits have. One that is still at work may make more. */
export function judged(state: State, { now }: Facts, open: State["open"]): State {
  const sessions = Object.entries(state.sessions).map(([key, turn]) => [
    key,
    { ...turn, unjudged: turn.unjudged && turn.phase === "working" && now - turn.seenAt < LIVE_MS },
  ]);
  return { ...state, sessions: Object.fromEntries(sessions), judgedAt: now, open };
}

function remember({ said }: State, notes: readonly Note[]): string[] {
  return [...said.slice(-KEPT_SAID), ...notes.map(({ id }) => id)];
}
