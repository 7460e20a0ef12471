import path from "node:path";
import { type FileSource, type NotMeasured, readText } from "@proofmark/core";
import { CONFIG_FILE } from "@proofmark/verification";
import { QUALITY_FILE } from "./quality-json";
import { POLICY_FILE } from "./schema";

const LIKE_POLICY = /^\.?proofmark\.ya?ml(\.txt|\.ya?ml)?\s*$/i;
const IN_FOLDERS = [
  { file: CONFIG_FILE, alike: /^\.?verification\.(ya?ml|json)(\.txt|\.ya?ml)?\s*$/i },
  { file: QUALITY_FILE, alike: /^\.?quality\.(jsonc?|ya?ml)(\.txt|\.json)?\s*$/i },
];

/** Files that look like a part of the policy, and are not read. */
export async function unreadConfigs(source: FileSource): Promise<NotMeasured[]> {
  const namesIn = async (folder: string) => (await source.list(folder))?.map(({ name }) => name) ?? [];
  const root = (await source.list("")) ?? [];
  const unread = root
    .filter(({ name }) => name !== POLICY_FILE && LIKE_POLICY.test(name))
    .map(({ name }) => ({ what: name, reason: `not read: the policy's name is ${POLICY_FILE}` }));
  for (const { file, alike } of IN_FOLDERS) {
    const { dir, base } = path.posix.parse(file);
    for (const { name: folder, kind } of root.filter(({ name }) => name.toLowerCase() === dir)) {
      if (kind === "symlink") {
        const linked = await namesIn(path.posix.normalize((await readText(source, folder)) ?? ""));
        if (linked.includes(base)) unread.push({ what: file, reason: `not read: ${folder} is a link` });
        continue;
      }
      const reason = `not read: its name must be ${folder === dir ? base : file}`;
      const found = (await namesIn(folder)).filter((name) => alike.test(name)).map((name) => `${folder}/${name}`);
      unread.push(...found.filter((what) => what !== file).map((what) => ({ what, reason })));
    }
  }
  return unread;
}
