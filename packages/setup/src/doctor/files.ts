import { ProofmarkError, refuseLinkOut } from "@proofmark/core";
import type { Project } from "@proofmark/gate";
import { HOST_IDS, MARKER, SETTINGS } from "@proofmark/hosts";
import { ignoredFiles } from "../ignored";
import { textIn } from "../project-file";
import { namesIn, readRecord, recordFile } from "../record";
import { ok, type Verdict, warning } from "./diagnosis";

/** A check runs only when one of its `paths` changed, so a mistyped one switches it off. */
export async function examinePaths({ checks, matchesFiles }: Project): Promise<Verdict[]> {
  const questions = checks.flatMap(({ id, paths }) => {
    const single = paths
      ?.filter((glob) => !glob.startsWith("!"))
      .map((glob) => ({ id, globs: [glob], isWhole: false }));
    return paths ? [{ id, globs: paths, isWhole: true }, ...(single ?? [])] : [];
  });
  const answers = await matchesFiles(questions.map(({ globs }) => globs));
  const idle = questions.filter((_, at) => !answers[at]);
  const neverRun = new Set(idle.filter(({ isWhole }) => isWhole).map(({ id }) => id));
  return idle
    .filter(({ id, isWhole }) => isWhole || !neverRun.has(id))
    .map(({ id, globs, isWhole }) =>
      warning(
        `no file matches ${globs.map((glob) => `"${glob}"`).join(", ")} in the paths of the check "${id}"${isWhole ? ", so no edit of today's files runs it" : ""}`,
        "Correct or remove it. A glob starts at the repository's root, so `*.ts` matches only there.",
      ),
    );
}

export async function examineIgnored(project: Project): Promise<Verdict[]> {
  const textOf = (name: string) => textIn(project.root, name);
  const settings = HOST_IDS.map((host) => SETTINGS[host].projectFile).filter((name) => textOf(name).includes(MARKER));
  try {
    refuseLinkOut(project.root, recordFile(project.root));
    const installed = namesIn(readRecord(project.root)).filter((name) => textOf(name) !== "");
    const ignored = await ignoredFiles(project, [...settings, ...installed]);
    return ignored.length > 0
      ? ignored.map(({ message, fix }) => warning(message, fix))
      : [ok("nothing that must be committed")];
  } catch (error) {
    if (error instanceof ProofmarkError) return [warning(error.message, error.help)];
    throw error;
  }
}
