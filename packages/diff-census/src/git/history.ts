import type { PastCommit } from "../comparison";
import type { Backend } from "./backend";
import { isCutOff } from "./base";
import { type Commit, findCommit, requireCommit } from "./revisions";

/** The commit and its first parents, newest first. */
export async function* history(backend: Backend, ref: string): AsyncGenerator<PastCommit> {
  for (let commit: Commit | undefined = await requireCommit(backend, ref); commit; ) {
    const parent: string | undefined = commit.parents[0];
    const text = (await backend.read(commit.id))?.bytes.toString("utf8") ?? "";
    const seconds = Number(/^committer .* (\d{1,11}) [+-]\d+$/m.exec(text)?.[1] ?? 0);
    const cutOff: boolean = await isCutOff(backend, commit);
    yield {
      id: commit.id,
      base: cutOff ? undefined : (parent ?? backend.emptyTree),
      time: new Date(seconds * 1000),
      subject: /\n\n(.*)/.exec(text)?.[1] ?? "",
    };
    commit = parent === undefined || cutOff ? undefined : await findCommit(backend, parent);
  }
}
