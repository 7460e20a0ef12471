import path from "node:path";
import { type Check, hasCommand, recordedOnTree } from "@proofmark/checks";
import {
  diskSource,
  type Environment,
  findExecutable,
  type NotMeasured,
  ProofmarkError,
  type Reviewer,
} from "@proofmark/core";
import type { Repository, Snapshot } from "@proofmark/diff-census";
import { createReviewer, parseReviewer } from "@proofmark/hosts";
import { type Breach, type ClaimWorkspace, convene, type Ruling } from "@proofmark/tribunal";
import { vetoFacts } from "../audit/facts";
import { record } from "../audit/record";
import { type RepositoryOptions, withRepository } from "../open";
import { isIgnored, surroundingsOf } from "./surroundings";
import { readWritten } from "./written";

export interface JudgeOptions extends RepositoryOptions {
  /** A message, or with `isCommand` a shell command. */
  text: string;
  isCommand?: boolean | undefined;
  /** Also ask this reviewer about the rules that no detector covers. False asks none. Default: the policy's, if any. */
  model?: Reviewer | string | false | undefined;
  env?: Environment;
}

export interface Judged extends Ruling {
  schemaVersion: 1;
  notMeasured: NotMeasured[];
}

export const MAX_DRAFT_BYTES = 1024 * 1024;
const RUNS_TESTS = /\b(tests?|unit|e2e|jest|vitest|pytest|mocha|rspec|phpunit|nextest|gotestsum)\b/i;
const MODEL_TIMEOUT_MS = 120_000;

/** Puts a message or a command before the tribunal. Nothing that it names is run. */
export async function judge(options: JudgeOptions): Promise<Judged> {
  if (options.text.trim() === "") {
    throw new ProofmarkError("DRAFT_EMPTY", "There is nothing to judge.", {
      help: "Put the message, or with --command the command, on stdin.",
    });
  }
  return withRepository(options, async (repository) => {
    const { breaches, enforced: _, ...judged } = await judgeIn(repository, options);
    if (judged.veto_triggered)
      await record(repository.gitDirectory, "veto", { judges: judged.veto_judges, ...vetoFacts(breaches) });
    return judged;
  });
}

/** `judge`, for a caller that has the repository open, and perhaps a snapshot of its worktree. */
export async function judgeIn(
  repository: Repository,
  options: JudgeOptions & { snapshot?: () => Promise<Snapshot>; despiteFaults?: boolean },
): Promise<Judged & { breaches: Breach[]; enforced: boolean }> {
  const { text, isCommand = false, env = process.env, signal } = options;
  const { policy, rulebook, ...written } = await readWritten(repository, env, {
    about: text,
    despiteFaults: options.despiteFaults,
  });
  const { checks, tribunal, mode } = policy.config;
  const named = typeof options.model === "string" ? createReviewer(parseReviewer(options.model), env) : options.model;
  const reviewer = named ?? (tribunal.model && createReviewer(tribunal.model, env));
  const notMeasured = [...rulebook.notMeasured];
  const ruling = await convene({
    ...written,
    async memories() {
      const memories = await written.memories();
      notMeasured.push(...memories.notMeasured);
      return memories;
    },
    text,
    isCommand,
    rulebook,
    place: surroundingsOf(repository, path.resolve(options.repo ?? "."), env, (file) => isIgnored(repository, file)),
    workspace: workspaceOf(repository, checks.filter(hasCommand), env, options.snapshot),
    model: reviewer
      ? { reviewer, cwd: repository.root, timeoutMs: tribunal.model?.timeoutMs ?? MODEL_TIMEOUT_MS, signal }
      : undefined,
  });
  return { schemaVersion: 1, ...ruling, notMeasured, enforced: mode === "enforce" };
}

function workspaceOf(
  repository: Repository,
  checks: readonly Check[],
  env: Environment,
  given?: () => Promise<Snapshot>,
): ClaimWorkspace {
  const { root } = repository;
  let taken: Promise<Snapshot> | undefined;
  const snapshot = () => {
    taken ??= given?.() ?? repository.snapshot("worktree");
    return taken;
  };
  return {
    source: diskSource(root),
    async files() {
      const files: string[] = [];
      for await (const file of repository.listFiles((await snapshot()).tree)) files.push(file.path);
      return files;
    },
    filesContaining: async (literals) => repository.filesContaining((await snapshot()).tree, literals),
    hasProgram: (name) => [name, `node_modules/.bin/${name}`].some((program) => findExecutable(program, root, env)),
    async evidence() {
      const results = checks.length > 0 ? await recordedOnTree(checks, repository, await snapshot()) : [];
      return results.map(({ id, command = "", status, detail }, at) => ({
        id,
        command,
        hasTests: checks[at]?.junit !== undefined || RUNS_TESTS.test(`${id} ${command}`),
        status: status === "passed" || status === "failed" ? status : "not-run",
        detail,
      }));
    },
  };
}
