import { type Environment, withLock } from "@proofmark/core";
import { type Checkout, type Probe, probeWorktree, type Survey } from "@proofmark/diff-census";
import { type Baseline, repairState } from "@proofmark/gate";
import type { HostId, Reply } from "@proofmark/hosts";
import { lastWrites } from "./activity";
import type { JudgingBench } from "./bench/judging";
import type { Bench } from "./bench/snapshots";
import type { Facts, SessionEvent, State, Step } from "./decide/state";
import { transition } from "./decide/transition";
import { dropHandoff, pendingHandoff } from "./handoff";
import { setAside } from "./set-aside";
import { SessionStore } from "./store";

export interface Call {
  host: HostId;
  env: Environment;
  /** When the answer is due, in milliseconds since 1970. */
  deadline: number;
  command(words: string): string;
  /** The agent has only just entered this worktree, so having no state here is no damage. */
  isNewGround: boolean;
}

/** One event in one worktree: gathers the facts that the transition asks for, and carries its answer out. */
export function takeTurn(checkout: Checkout, event: SessionEvent, call: Call): Promise<Reply> {
  const store = new SessionStore(checkout.gitDirectory);
  repairState(store.directory);
  const work = async (): Promise<Reply> => {
    const visit = new Visit(checkout, store, event, call);
    try {
      return await visit.answer();
    } finally {
      await visit.close();
    }
  };
  return withLock(store.baselines.lock, work, { waitMs: call.deadline - Date.now() });
}

class Visit {
  private readonly state: State;
  private readonly facts: Facts;
  private baseline: Baseline | null | undefined;
  private probe: Probe | undefined;
  private survey: Survey | undefined;
  private bench: Promise<Bench> | undefined;
  private hasRetried = false;
  private hasSnapshot = false;

  constructor(
    private readonly checkout: Checkout,
    private readonly store: SessionStore,
    private readonly event: SessionEvent,
    private readonly call: Call,
  ) {
    const { state, probe, sound } = store.load();
    [this.state, this.probe, this.baseline] = [state, probe, store.baselineOf(event.session, state)];
    const since = state.sessions[event.session]?.startedAt ?? 0;
    const wroteAt = lastWrites(store.directory);
    this.facts = {
      now: Date.now(),
      baseline: this.baseline ?? (this.baseline === null ? "damaged" : "missing"),
      wroteAt,
      command: call.command,
      handoff: event.kind === "stop" ? pendingHandoff(checkout.root, event.session, since) : undefined,
      setAside: event.kind === "stop" ? setAside(checkout, since) : [],
      rebuilt: !sound && (this.baseline !== undefined || Object.keys(wroteAt).length > 0),
      cleared: this.baseline === undefined && Object.hasOwn(state.sessions, event.session),
    };
    // Kept in the record, since this event may not be the one that acts on it.
    if (this.facts.rebuilt) this.state = { ...state, judgedAt: -1 };
  }

  async answer(): Promise<Reply> {
    for (;;) {
      const next = transition(this.state, this.event, this.facts);
      if (!("needs" in next)) {
        if (this.hasSnapshot || !this.moves(next.baseline)) return this.carryOut(next);
        // What becomes the baseline must be what was decided on, and another session may have edited since the probe.
        this.see(await this.snapshotTree());
      } else if (next.needs === "tree") this.see(await this.currentTree());
      else if (next.needs === "baseline") await this.rebuild();
      else if (next.needs === "statement") await this.hear();
      else await this.judge();
    }
  }

  async close(): Promise<void> {
    await (await this.bench?.catch(() => undefined))?.close();
  }

  /** A tool call is noted before its edit is made, so notes that are read after a tree account for all that is in it. */
  private see(tree: string): void {
    Object.assign(this.facts, { tree, wroteAt: lastWrites(this.store.directory) });
  }

  private moves(move: Step["baseline"]): boolean {
    const { baseline, facts } = this;
    return (
      move !== "keep" && (move !== "advance" || baseline?.tree !== facts.tree || Boolean(baseline?.others?.length))
    );
  }

  private async currentTree(): Promise<string> {
    const { probe, checkout, call } = this;
    const probed = probe && probeWorktree(checkout, probe, call.env, Math.max(1, call.deadline - Date.now()));
    this.survey = probed?.survey;
    return probe && probed?.isUnchanged ? probe.tree : this.snapshotTree();
  }

  private async snapshotTree(): Promise<string> {
    const { tree, probe } = await (await this.open()).snapshot(this.survey);
    if (this.probe && !this.hasSnapshot) {
      const known = new Map(this.probe.unseen);
      this.facts.unseen =
        probe?.unseen.filter(([file, stamp]) => known.get(file) !== stamp).map(([file]) => file) ?? [];
    }
    [this.probe, this.hasSnapshot] = [probe, true];
    return tree;
  }

  private async rebuild(): Promise<void> {
    this.baseline = await (await this.open()).rebuild();
    Object.assign(this.facts, { baseline: this.baseline, rebuilt: !this.call.isNewGround });
  }

  private async judge(): Promise<void> {
    const bench = (await this.open()) as JudgingBench;
    this.see(await this.snapshotTree());
    this.facts.judgement = await bench.judge(this.baseline as Baseline);
    if (this.facts.judgement) return;
    if (this.hasRetried) throw new Error("the baseline cannot be read");
    this.hasRetried = true;
    await this.rebuild();
  }

  private async hear(): Promise<void> {
    const message = (this.event.kind === "stop" && this.event.message) || "";
    this.facts.statement = await ((await this.open()) as JudgingBench).hear(message, this.call.env);
  }

  private async carryOut({ state: decided, reply, baseline: move }: Step): Promise<Reply> {
    const { store, event, facts } = this;
    const moved = await this.moved(move);
    const state = store.withoutOldSessions(decided, facts.now, facts.wroteAt);
    const stopped = state.sessions[event.session]?.lastStop;
    // A twin that started while this one worked is a repeat, however long that took.
    if (stopped?.answeredAt === facts.now) stopped.answeredAt = Date.now();
    if (moved && state.open && facts.judgement) await (await this.open()).hold(moved, state.open.tree);

    const isNew = !Object.hasOwn(this.state.sessions, event.session);
    if (moved && (this.bench || isNew)) store.share(moved, this.bench ? Object.keys(state.sessions) : [event.session]);
    store.save(state, this.probe);
    if (event.kind !== "stop" || this.bench) store.noteFired(this.call.host);
    if (facts.handoff !== undefined && facts.tree !== undefined) dropHandoff(this.checkout.root, event.session);
    if (this.bench || isNew) store.sweep(state, this.probe, Object.keys(facts.wroteAt));
    await this.note(reply, moved);
    return reply;
  }

  /** An event that judged nothing and moved nothing leaves no trace. */
  private async note({ decision, notice }: Reply, moved: Baseline | null | undefined): Promise<void> {
    const { judgement, handoff, tree } = this.facts;
    if (judgement || decision === "block" || (handoff !== undefined && tree !== undefined)) {
      const bench = (await this.open()) as JudgingBench;
      const ending = notice?.includes("NOT DONE") ? "not done" : "allowed";
      await bench.note("verdict", { outcome: decision === "block" ? "sent back" : ending, ...bench.reported, handoff });
    }
    if (moved && moved !== this.baseline)
      await (await this.open()).note("baseline", { action: this.baseline ? "moved" : "taken", tree: moved.tree });
  }

  private async moved(move: Step["baseline"]): Promise<Baseline | null | undefined> {
    const { baseline } = this;
    if (!this.moves(move)) return baseline;
    const bench = await this.open();
    if (typeof move === "object" && baseline) return bench.absorb(baseline, move.absorb);
    return move === "advance" ? bench.advance() : bench.rebuild();
  }

  /** Only a stop can need the gate, so no other event pays for loading it. */
  private open(): Promise<Bench> {
    const place = [this.checkout.root, this.store, this.event.session] as const;
    this.bench ??=
      this.event.kind === "stop"
        ? import("./bench/judging").then(({ openJudgingBench }) => openJudgingBench(...place))
        : import("./bench/snapshots").then(({ openBench }) => openBench(...place));
    return this.bench;
  }
}
