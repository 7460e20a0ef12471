import { EMPTY_STATE, transition } from "@proofmark/session";
import fc from "fast-check";
import { expect, it } from "vitest";

/**
 * A model of a worktree. A tree is the list of its edits, and an edit may be a finding, which belongs to whoever made
 * it. The baseline is a tree too, so what the gate sees is the findings that one has and the other lacks.
 */
class World {
  state = EMPTY_STATE;
  tree = [];
  baseline = undefined;
  now = 1;
  wroteAt = {};
  agents = new Set();
  told = new Set();
  blocks = {};
  lastReason = {};

  edit(kind, session) {
    const name = `${kind}#${this.now++}#`;
    this.tree = kind === "fix" ? this.tree.filter((edit) => !edit.startsWith("blocking")) : [...this.tree, name];
    if (!session) return;
    this.wroteAt = { ...this.wroteAt, [session]: this.now++ };
    if (kind === "blocking" || kind === "important") this.agents.add(name);
  }

  judgement() {
    const notes = (kind) =>
      this.tree
        .filter((edit) => edit.startsWith(kind) && !this.baseline.includes(edit))
        .map((id) => ({ id, kind: "test-skipped", place: "", message: id, help: "" }));
    return { enforced: true, blocking: notes("blocking"), important: notes("important"), excused: [], unseen: [] };
  }

  fire(event, handoff?) {
    this.now += 1;
    const facts = { now: this.now, wroteAt: this.wroteAt, command: (words) => words, handoff };
    const baseline = () => (this.baseline ? { tree: this.baseline.join() } : "missing");
    let step = transition(this.state, event, { ...facts, baseline: baseline() });
    for (let asked = 0; step.needs; asked++) {
      expect(asked).toBeLessThan(3);
      if (step.needs === "tree") facts.tree = this.tree.join();
      if (step.needs === "baseline") this.baseline = [];
      if (step.needs === "judgement") facts.judgement = this.judgement();
      step = transition(this.state, event, { ...facts, baseline: baseline() });
    }
    this.state = step.state;
    if (step.baseline === "advance") this.baseline = this.tree;
    const since = step.baseline.absorb?.split(",");
    if (since) this.baseline = [...this.baseline, ...this.tree.filter((edit) => !since.includes(edit))];
    const { notice = "", reason } = step.reply;
    for (const edit of this.tree) if (notice.includes(edit) || /and \d+ more/.test(notice)) this.told.add(edit);
    this.lastReason[event.session] = reason;
    return step.reply;
  }

  stop(session, { paused = false, handoff = undefined } = {}) {
    const reply = this.fire(
      {
        session,
        kind: "stop",
        paused,
        background: paused && this.now % 2 === 0,
        payload: "same",
        source: "one",
        firedAt: this.now + 1,
      },
      handoff,
    );
    if (reply.decision === "block") this.blocks[session] = (this.blocks[session] ?? 0) + 1;
    return reply;
  }

  act([action, session, kind]) {
    const echo = this.lastReason[session];
    if (action === "user") this.edit(kind);
    else if (action === "agent") this.edit(kind, session);
    else if (action === "stop") this.stop(session);
    else if (action === "pause") this.stop(session, { paused: true });
    else if (action === "handoff") this.stop(session, { handoff: "why" });
    else if (action === "echo") echo && this.fire({ session, kind: "prompt", prompt: echo });
    else if (action === "end") this.fire({ session, kind: "end" });
    else {
      this.fire(
        action === "prompt" ? { session, kind: "prompt", prompt: "more" } : { session, kind: "start", source: action },
      );
      if (action !== "compact" || this.state.sessions[session].blockedOn.length === 0) this.blocks[session] = 0;
    }
  }
}

const ACTIONS =
  "user agent agent agent stop stop stop pause handoff echo prompt prompt startup resume compact end".split(" ");
const actions = fc.array(
  fc.tuple(
    fc.constantFrom(...ACTIONS),
    fc.constantFrom("a", "a", "b"),
    fc.constantFrom("blocking", "important", "plain", "fix"),
  ),
  { maxLength: 40, size: "max" },
);

function play(script, check = (_world) => {}) {
  const world = new World();
  world.act(["startup", "a"]);
  for (const action of script) {
    world.act(action);
    check(world);
  }
  return world;
}

it("ends every turn: never more than five blocks between two prompts, whatever the agent does", () => {
  fc.assert(
    fc.property(actions, (script) => {
      const world = play(script);
      for (let stops = 0; stops < 8; stops++) {
        world.act(["agent", "a", "blocking"]);
        world.act(["stop", "a"]);
        world.act(["echo", "a"]);
      }
      expect(world.blocks.a).toBe(5);
      expect(world.blocks.b ?? 0).toBeLessThanOrEqual(5);
    }),
    { numRuns: 500 },
  );
});

it("lets none of an agent's findings into the baseline unless the user was told, and no blocking one at all", () => {
  const check = ({ agents, baseline, tree, told }) => {
    const absorbed = [...agents].filter((edit) => baseline.includes(edit) && tree.includes(edit));
    expect(absorbed.filter((edit) => edit.startsWith("blocking") || !told.has(edit))).toEqual([]);
  };
  fc.assert(
    fc.property(actions, (script) => void play(script, check)),
    { numRuns: 1000 },
  );
});

it("tells the user of every finding of an agent's that is left when its turn ends", () => {
  fc.assert(
    fc.property(actions, (script) => {
      const world = play([...script, ["agent", "a", "plain"]]);
      while (world.stop("a").decision === "block");
      expect(world.tree.filter((edit) => world.agents.has(edit) && !world.told.has(edit))).toEqual([]);
    }),
    { numRuns: 500 },
  );
});

it("never blocks for what the user did between two turns", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom("blocking", "important", "plain"), { minLength: 1 }), (kinds) => {
      const turns = kinds.flatMap((kind) => [
        ["user", "a", kind],
        ["prompt", "a"],
        ["agent", "a", "plain"],
        ["stop", "a"],
      ]);
      play(turns, ({ lastReason, told }) => expect([lastReason.a, told.size]).toEqual([undefined, 0]));
    }),
  );
});
