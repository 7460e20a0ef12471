import path from "node:path";
import { makeOwnDirectory, maskLines, sha256, shorten, writeFileAtomic } from "@proofmark/core";
import { findSecrets, withoutSecrets } from "@proofmark/tribunal";
import { withRepository } from "../open";
import { today } from "../today";
import { type Judged, type JudgeOptions, judge } from "./judge";

export const MARKS = ["false-alarm", "miss"] as const;

const FOLDER = ".proofmark/feedback";
const PREVIEW_LENGTH = 2000;

/** Judges a text, and records that somebody thinks the verdict wrong. No judge reads the record: it is for a person. */
export async function markVerdict(
  options: JudgeOptions & { mark: (typeof MARKS)[number]; reason: string },
): Promise<Judged & { markedIn: string }> {
  const { text, mark, isCommand = false } = options;
  const judged = await judge(options);
  const secrets = (await findSecrets(`${text}\n${options.reason}`)).map(({ value }) => value);
  const [draft = "", reason] = [text, options.reason].map((words) =>
    shorten(maskLines(withoutSecrets(words, secrets).split("\n")).join("\n"), PREVIEW_LENGTH),
  );
  const date = today(undefined);
  const record = {
    schemaVersion: 1,
    mark,
    reason,
    date,
    isCommand,
    draft,
    verdict: judged.verdict,
    judges: judged.judges,
  };
  const name = `${date}-${sha256(JSON.stringify([mark, reason, draft])).slice(0, 12)}.json`;
  await withRepository(options, ({ root }) =>
    writeFileAtomic(path.join(makeOwnDirectory(root, FOLDER), name), `${JSON.stringify(record, null, 2)}\n`),
  );
  return { ...judged, markedIn: `${FOLDER}/${name}` };
}
