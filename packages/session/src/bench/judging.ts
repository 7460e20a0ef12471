import { blocks, type Environment, type Finding, ProofmarkError, printable, shorten } from "@proofmark/core";
import { openRepository } from "@proofmark/diff-census";
import { type Baseline, checkBaseline, judgeIn, MAX_DRAFT_BYTES, type Report, verdictFacts } from "@proofmark/gate";
import { preferQuickStart } from "@proofmark/syntax";
import { citationOf } from "@proofmark/tribunal";
import type { Judgement, Note, Statement } from "../decide/state";
import type { SessionStore } from "../store";
import { Bench } from "./snapshots";

const TEXT_LENGTH = 300;
/** Gaps that a turn can make, as opposed to those that a project simply has. */
const HIDES_WORK =
  /^hidden from git|^it is a (submodule|nested)|cannot be read$|could not be parsed|an acceptance that|excuses nothing|a flaky test/;

/** A bench that also loads the gate and its grammars. */
export class JudgingBench extends Bench {
  /** What the record should keep of the last judgement. */
  reported: Record<string, unknown> = {};

  /** Runs no project command. Undefined when the baseline has lost its files. */
  async judge(baseline: Baseline): Promise<Judgement | undefined> {
    const options = { worktree: await this.snapshot(), recorded: true, measure: false };
    try {
      const report = await checkBaseline(this.repository, this.store.baselines, baseline, options);
      this.store.keepReport(baseline.session, report);
      this.reported = verdictFacts(report);
      return judgementOf(report);
    } catch (error) {
      if (error instanceof ProofmarkError && error.code === "BASELINE_CORRUPT") return undefined;
      throw error;
    }
  }

  /** Asks no model. What the user may have allowed, and what is only doubtful, is left out. */
  async hear(text: string, env: Environment): Promise<Statement> {
    const options = {
      text: text.slice(0, MAX_DRAFT_BYTES),
      env,
      repo: this.repository.root,
      model: false,
      despiteFaults: true,
    } as const;
    const { judges, breaches, enforced } = await judgeIn(this.repository, {
      ...options,
      snapshot: () => this.snapshot(),
    });
    const claims = judges.find((one) => one.judge === "hallucination-fast");
    const told = (result: string) =>
      (claims?.fabricated ?? [])
        .filter((one) => one.result === result)
        .map(({ entity, verification }) => plain(`"${entity}": ${verification}`));
    const broken = breaches.filter(({ force }) => force === "veto").map((breach) => plain(citationOf(breach)));
    return {
      enforced,
      contradicted: told("contradicted"),
      doubts: [...broken, ...(claims?.veto ? told("missing") : []), ...told("unsupported")],
    };
  }
}

export { compileRules } from "../rules/compile";

export async function openJudgingBench(root: string, store: SessionStore, session: string): Promise<JudgingBench> {
  preferQuickStart();
  return new JudgingBench(await openRepository(root), store, session);
}

function judgementOf(report: Report): Judgement {
  const { findings: all, checks, notMeasured, policy, review } = report;
  const owed = all.filter((finding) => finding.kind === "rule-unanswered" && blocks(finding));
  const unwired = all.filter(({ kind }) => kind === "toolchain-unwired");
  const findings = all.filter((finding) => !owed.includes(finding) && !unwired.includes(finding));
  const noteOf = ({ id, kind, path, line, message, help, excusedBy }: Finding): Note => {
    const check =
      kind === "check-failed" ? checks.find((one) => message.startsWith(`the check "${one.id}" `)) : undefined;
    return {
      id,
      kind,
      place: check ? "" : plain(`${path}:${line}`),
      message: plain(message),
      help:
        check?.status === "not-run"
          ? "the command below runs it, and records the result"
          : plain(excusedBy?.reason ?? help),
      ...((check?.status === "not-run" || check?.status === "stale") && { due: true }),
      ...(check?.failsOnBase && { inherited: true }),
    };
  };
  return {
    enforced: policy.mode === "enforce",
    // Checks and the review come last, since any fix outdates them.
    blocking: [
      ...findings
        .filter(blocks)
        .map(noteOf)
        .sort((a, b) => Number(a.kind === "check-failed") - Number(b.kind === "check-failed")),
      ...owed.slice(0, 1).map((first) => reviewNote(noteOf(first), owed.length, review.hasPanel)),
    ],
    important: findings.filter(({ severity, excusedBy }) => severity === "important" && !excusedBy).map(noteOf),
    excused: findings.filter(({ excusedBy }) => excusedBy).map(noteOf),
    unseen: [
      ...unwired.map(noteOf),
      ...unlinted(report),
      ...notMeasured
        .filter(({ reason }) => HIDES_WORK.test(reason))
        .map(({ what, reason }) => ({
          id: `${what} ${reason}`,
          kind: "",
          place: plain(what),
          message: plain(reason),
          help: "",
        })),
    ],
  };
}

/** A stop runs no linter, and a pass moves the baseline past this work. So it is said for each tree, and not just once. */
function unlinted({ rules, notMeasured, head }: Report): Note[] {
  const ids = rules
    .filter(({ severity, answer }) => severity === "blocking" && answer === "unanswered")
    .filter(({ enforcement }) => enforcement === "lint" || enforcement === "format")
    .map(({ id }) => id);
  if (ids.length === 0 || !notMeasured.some(({ reason }) => reason === "toolchains were not run")) return [];
  const message = "blocking, and only a linter can tell; `proofmark check` runs it, and did not on this work";
  return [{ id: `unlinted ${head.tree}`, kind: "", place: plain(ids.join(", ")), message, help: "" }];
}

/** One note for all the unanswered rules, since one review answers them. */
function reviewNote(first: Note, count: number, hasPanel: boolean): Note {
  return {
    ...first,
    due: true,
    place: "",
    message: count > 1 ? `${first.message} (and ${count - 1} more)` : first.message,
    help: hasPanel
      ? "when the code is final, run the review below"
      : "when the code is final, have the prompt below answered in .proofmark/cache/reviews/review.json",
    next: hasPanel ? "review run" : "review prompt",
  };
}

function plain(text: string): string {
  return printable(shorten(text, TEXT_LENGTH));
}
