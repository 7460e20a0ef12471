import { type Check, checkSchema, type Implementation } from "@proofmark/checks";
import { didYouMean, diskSource, type FileSource, ProofmarkError, shorten } from "@proofmark/core";
import type { Repository } from "@proofmark/diff-census";
import { worktreeOf } from "../open";
import { readPolicy } from "../policy/read";
import { POLICY_FILE } from "../policy/schema";

export interface CheckChoice {
  /** The id of a check that has a JUnit report. Needed only when the policy has several. */
  check?: string | undefined;
  /** In place of the policy's check: a program with its arguments, and the report that it writes. */
  command?: readonly string[] | undefined;
  junit?: string | undefined;
  /** For one run. Default: the check's own. */
  timeoutMs?: number | undefined;
}

export interface ChosenCheck {
  check: Check;
  /** Where it is declared. */
  source: "target" | "worktree" | "folder" | "given";
}

type Place = [ChosenCheck["source"], FileSource | undefined];

const BY_HAND = "give the command by hand: --junit FILE -- COMMAND...";

/**
 * The target's check comes first, so that a side cannot agree by editing the command. Where the target has none, it
 * is the worktree's, and then that of the folder which gives the tests.
 */
export async function chooseCheck(
  choice: CheckChoice & { repo?: string },
  repository: Repository | undefined,
  tests?: Implementation,
): Promise<ChosenCheck> {
  const { check: id, command, junit, timeoutMs, repo = "." } = choice;
  const timed = (check: Check) => (timeoutMs === undefined ? check : defined({ ...check, timeoutMs }));
  if (command !== undefined || junit !== undefined) return { check: timed(given(choice)), source: "given" };

  const root = repository ? worktreeOf(repository) : repo;
  const places: Place[] = [
    ["target", repository && (await targetOf(repository))],
    [repository ? "worktree" : "folder", root === undefined ? undefined : diskSource(root)],
    ["folder", tests && "folder" in tests ? diskSource(tests.folder) : undefined],
  ];
  const seen: Check[] = [];
  let broken: ProofmarkError | undefined;
  for (const [source, files] of places) {
    if (!files) continue;
    const { config, problems } = await readPolicy(files, { root, trees: [files] });
    const usable = config.checks.filter((check) => check.junit !== undefined && check.id === (id ?? check.id));
    if (usable.length > 1) throw several(usable);
    if (usable[0]) return { check: timed(usable[0]), source };
    seen.push(...config.checks);
    broken ??= problems[0];
  }
  throw broken ?? none(id, seen);
}

async function targetOf(repository: Repository): Promise<FileSource | undefined> {
  try {
    return (await repository.compare({ head: "HEAD" })).target;
  } catch (error) {
    // No commit yet, or a shallow clone: neither keeps two sides from being compared.
    if (error instanceof ProofmarkError) return undefined;
    throw error;
  }
}

function given({ check, command, junit }: CheckChoice): Check {
  if (check === undefined && command !== undefined && junit !== undefined) {
    return defined({ id: "tests", command, junit: junit.replace(/^(\.\/)+/, "") });
  }
  const message =
    check === undefined
      ? "A command and its report go together."
      : "--check names a check of the policy, so it takes no command or report.";
  throw new ProofmarkError("USAGE", message, { help: `Name a check with --check ID, or ${BY_HAND}` });
}

function defined(definition: object): Check {
  const { data, error } = checkSchema.safeParse(definition);
  if (data) return data;
  const [issue] = error.issues;
  const what = { junit: "report's path", timeoutMs: "timeout" }[String(issue?.path[0])] ?? "command";
  throw new ProofmarkError("USAGE", `The ${what} cannot be used.`, { help: `${issue?.message}.` });
}

function several(checks: readonly Check[]): ProofmarkError {
  const ids = checks.map(({ id }) => id).join(", ");
  return new ProofmarkError("DELTA_CHECK_AMBIGUOUS", `Several checks write a JUnit report: ${ids}.`, {
    help: "Choose one with --check ID.",
  });
}

function none(id: string | undefined, checks: readonly Check[]): ProofmarkError {
  const error = (message: string, help: string) => new ProofmarkError("DELTA_NO_CHECK", message, { help });
  const help = `Give the tests' check in ${POLICY_FILE} a \`junit\` report, or ${BY_HAND}`;
  if (id === undefined) return error("No check names a JUnit report, so tests cannot be compared one by one.", help);
  if (checks.some((check) => check.id === id)) return error(`The check "${id}" names no JUnit report.`, help);
  const ids = [...new Set(checks.filter(({ junit }) => junit).map((check) => check.id))];
  const choices = `${didYouMean(id, ids)}The checks with a report are: ${ids.join(", ")}.`;
  return error(`There is no check "${shorten(id, 100)}".`, ids.length > 0 ? choices : help);
}
