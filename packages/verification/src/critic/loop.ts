import { ProofmarkError } from "@proofmark/core";
import type { Domain, VerificationConfig } from "../config";
import type { ReportProblem } from "../report/problem";
import type { VerificationReport } from "../report/schema";
import type { Seat, Spent } from "./ask";
import { openDocument } from "./document";
import { type Entry, type History, historyOf } from "./history";
import { type Declared, taskFor } from "./prepare";
import { askForRevision } from "./revise";
import { type Bench, type Played, playRound } from "./round";
import type { Task } from "./task";

/** What the loop needs of the world. */
export interface LoopPorts {
  critic: Seat;
  generator?: Seat | undefined;
  /** Of the artifact as it is now, given its document's text. */
  digest(text: string): Promise<string>;
  /** The payloads of the chain's events, oldest first. */
  entries(): Promise<readonly unknown[]>;
  /** Rejects when it cannot, since a round that is not counted could be had again. */
  record(entry: Entry): Promise<void>;
  readReport(): Promise<VerificationReport | undefined>;
  writeReport(report: VerificationReport): Promise<void>;
  /** Called before the Generator's edit replaces these bytes. */
  backUp(path: string, bytes: Uint8Array): Promise<void>;
  /** For the implementation domain. */
  withBench?: (<T>(use: (bench: Bench) => Promise<T>) => Promise<T>) | undefined;
  mayEdit(path: string): boolean;
  onProgress?: ((status: string) => void) | undefined;
}

export interface LoopInput extends Declared {
  domain: Domain;
  root: string;
  path: string;
  config: VerificationConfig;
  today: string;
  signal?: AbortSignal | undefined;
}

export interface LoopResult extends Spent {
  /** `not-needed` is a T3 question, which has no Critic. */
  verdict: VerificationReport["verdict"] | "not-needed";
  /** The rounds that were played now. None means that the verdict is an earlier run's. */
  played: number;
  round: number;
  cap: number;
  report?: VerificationReport | undefined;
  /** The files that the Generator edited. */
  revised: string[];
  remarks: ReportProblem[];
  notes: string[];
}

/** Critic, then Generator, until a pass or the cap. Every turn is decided from the chain, so a new run goes on where the last ended. */
export async function runLoop(input: LoopInput, ports: LoopPorts): Promise<LoopResult> {
  const { root, signal } = input;
  const spent: Spent = { requests: 0 };
  const [revised, notes] = [new Set<string>(), new Set<string>()];
  const played: Played[] = [];
  let isAnswered = false;
  for (;;) {
    const { task, history, document } = await situationOf(input, ports);
    const { last, position } = history;
    if (task.raised) notes.add(task.raised);
    const kept = last && (played.at(-1)?.report ?? (await ports.readReport()));
    const report = kept?.artifact?.sha256 === last?.sha256 && kept?.verdict === last?.verdict ? kept : undefined;
    const isJudged = last?.sha256 === task.artifact.sha256;
    const end = (verdict: LoopResult["verdict"]): LoopResult => {
      const standing = { verdict, played: played.length, round: last?.round ?? 0, cap: task.cap, report };
      const remarks = played.at(-1)?.remarks ?? [];
      return { ...standing, revised: [...revised], remarks, notes: [...notes], ...spent };
    };
    if (isJudged && report?.verdict === "PASS") return end("PASS");
    if (task.cap === 0) return end("not-needed");
    if (last?.verdict === "ESCALATE" || history.rounds >= task.cap) return end("ESCALATE");
    const step = { domain: task.domain, path: input.path, generatorTools: task.author.tools };

    // Asking again about the same text would only be a second throw of the dice.
    if (isJudged && report && !isAnswered) {
      const { generator, mayEdit } = ports;
      if (!generator) return end("REQUEST CHANGES");
      ports.onProgress?.(`round ${last.round} of ${task.cap}: ${generator.reviewer.id} revises`);
      const revision = await askForRevision({ task, report, generator, root, mayEdit, spent, signal });
      for (const { path, document, text } of revision.files) {
        await ports.backUp(path, document.bytes);
        await document.save(text);
        revised.add(path);
      }
      const generatorTools = [...step.generatorTools, ...revision.tools];
      await ports.record({
        ...step,
        action: "revision",
        sha256: last.sha256,
        generatorTools,
        position: revision.position,
      });
      isAnswered = true;
      continue;
    }

    ports.onProgress?.(`round ${task.round} of ${task.cap}: ${ports.critic.reviewer.id} reviews`);
    const earlier = last?.verdict === "PASS" ? [] : (report?.findings ?? []);
    const play = (bench?: Bench) =>
      playRound({ task, critic: ports.critic, root, bench, earlier, position, spent, signal });
    const outcome = await (ports.withBench ? ports.withBench(play) : play());
    if (outcome.artifact.text !== document.text) await document.save(outcome.artifact.text);
    const { verdict, research } = outcome.report;
    const { sha256 } = outcome.artifact;
    await ports.record({ ...step, action: "round", sha256, round: task.round, verdict, tier: research?.tier });
    await ports.writeReport(outcome.report);
    played.push(outcome);
    isAnswered = false;
    if ((await ports.digest(openDocument(root, input.path).text)) !== sha256) throw moved(input.path);
  }
}

/** What the next round would be about. */
export async function situationOf(
  { domain, root, path, config, today, ...declared }: LoopInput,
  ports: Pick<LoopPorts, "digest" | "entries">,
): Promise<{ task: ReturnType<typeof taskFor>; history: History; document: ReturnType<typeof openDocument> }> {
  const document = openDocument(root, path);
  const artifact: Task["artifact"] = { path, text: document.text, sha256: await ports.digest(document.text) };
  const history = historyOf(await ports.entries(), { domain, ...artifact });
  return { task: taskFor({ domain, artifact, config, history, today }, declared), history, document };
}

function moved(path: string): ProofmarkError {
  return new ProofmarkError(
    "ARTIFACT_MOVED",
    `${path}, or its code, was edited during the round, so the report is stale.`,
    {
      help: "Run the command again, and leave the files alone until it ends.",
    },
  );
}
