import path from "node:path";
import { ProofmarkError, shorten } from "@proofmark/core";
import { type Origin, RUN_KINDS } from "./event";

/** Where one run's events and public keys are. */
export interface Chain {
  /** It holds `events` and `keys`. */
  directory: string;
  runId: string;
  /** Undefined where a chain is known only by its file. */
  okrId: string | undefined;
  /** Each kind of event that it may hold, with who emits it. */
  kinds: Readonly<Record<string, Origin>>;
}

/** An ID becomes the name of a file or a folder, and so may not lead out of it. Throws `ID_INVALID`. */
export function checkId(id: string, name: string): string {
  if (/^[^/\\\p{Cc}]{1,150}$/u.test(id) && !/^\.+$|^[A-Za-z]:/.test(id)) return id;
  throw new ProofmarkError("ID_INVALID", `${name} ${JSON.stringify(shorten(id, 60))} cannot be the name of a file.`, {
    help: "Use up to 150 characters, with no slash.",
  });
}

/** Where research-runner keeps a run: an `IMPL-` run in the code's repository, any other in the governance one. */
export function chainOfRun(
  { okrId, runId }: { okrId: string; runId: string },
  roots: { mesh: string; repo: string },
): Chain {
  checkId(okrId, "okrId");
  checkId(runId, "runId");
  const directory = runId.startsWith("IMPL-")
    ? path.join(roots.repo, ".maintainability/audit")
    : path.join(roots.mesh, "okrs", okrId, "audit");
  return { directory, runId, okrId, kinds: RUN_KINDS };
}

/** The run that a file's place says it is. Throws `CHAIN_MISSING` for a file that is not `events/RUN.jsonl`. */
export function chainOfFile(file: string): Chain {
  const names = path.resolve(file).split(path.sep);
  const [okrs, okrId, audit, events, name = ""] = ["", "", "", "", ...names].slice(-5);
  if (events !== "events" || !name.endsWith(".jsonl")) {
    throw new ProofmarkError("CHAIN_MISSING", `${file} is not where a chain is kept.`, {
      help: "Name a file such as okrs/OKR/audit/events/RUN.jsonl, with `keys` beside `events`.",
    });
  }
  const directory = path.resolve(file, "../..");
  return {
    directory,
    runId: name.slice(0, -".jsonl".length),
    okrId: okrs === "okrs" && audit === "audit" ? okrId : undefined,
    kinds: RUN_KINDS,
  };
}

export function fileOf({ directory, runId }: Chain): string {
  return path.join(directory, "events", `${runId}.jsonl`);
}

export function originOf({ kinds }: Chain, kind: unknown): Origin | undefined {
  return typeof kind === "string" && Object.hasOwn(kinds, kind) ? kinds[kind] : undefined;
}
