import path from "node:path";
import { type FileSource, type NotMeasured, readText } from "@proofmark/core";
import { CONFIG_FILE } from "@proofmark/verification";
import { POLICY_FILE } from "./schema";

const { dir: FOLDER, base: NAME } = path.posix.parse(CONFIG_FILE);
const LIKE_POLICY = /^\.?proofmark\.ya?ml$/i;
const LIKE_VERIFICATION = /^\.?verification\.(ya?ml(\.txt)?|json)$/i;

/** Files that look like a part of the policy, and are not read. */
export async function unreadConfigs(source: FileSource): Promise<NotMeasured[]> {
  const namesIn = async (folder: string) => (await source.list(folder))?.map(({ name }) => name) ?? [];
  const root = (await source.list("")) ?? [];
  const isLink = root.some(({ name, kind }) => name === FOLDER && kind === "symlink");
  const linked = isLink ? await namesIn(path.posix.normalize((await readText(source, FOLDER)) ?? "")) : [];
  return [
    ...root
      .filter(({ name }) => name !== POLICY_FILE && LIKE_POLICY.test(name))
      .map(({ name }) => ({ what: name, reason: `not read: the policy's name is ${POLICY_FILE}` })),
    ...(await namesIn(FOLDER))
      .filter((name) => name !== NAME && LIKE_VERIFICATION.test(name))
      .map((name) => ({ what: `${FOLDER}/${name}`, reason: `not read: its name must be ${NAME}` })),
    ...(linked.includes(NAME) ? [{ what: CONFIG_FILE, reason: `not read: ${FOLDER} is a link` }] : []),
  ];
}
