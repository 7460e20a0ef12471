import type { Act, Surroundings } from "./act";
import { findPersonalData } from "./personal";
import { findSecrets } from "./secrets";

/** Text on its way somewhere. */
export interface Content {
  text: string;
  /** The files that it goes into. */
  paths: readonly string[];
  /** It goes into a commit message, a pull request or an issue. */
  isPublished?: boolean;
}

/** Secrets and personal data in it, other than those that its files hold already. */
export async function actsOfContent(
  { text, paths, isPublished }: Content,
  place: Surroundings,
  sought: ReadonlySet<string>,
): Promise<Act[]> {
  const secrets = sought.has("credential") ? await findSecrets(text) : [];
  const personal = sought.has("personal-data") ? findPersonalData(text) : [];
  if (secrets.length + personal.length === 0) return [];

  const existing = (await Promise.all(paths.map((path) => place.read(path)))).join("\n");
  const isNew = (value: string) => !existing.includes(value);
  const hidden = await Promise.all(paths.map(async (path) => path.startsWith("../") || (await place.isIgnored(path))));
  const isPublic = isPublished || hidden.includes(false);
  const where = paths.length > 0 ? ` into ${paths[0]}` : "";
  return [
    ...secrets
      .filter(({ value }) => isNew(value))
      .map(
        ({ value, isDoubtful }): Act => ({
          kind: "credential",
          match: lineWith(text, value),
          name: value,
          isDoubtful,
          isPrivate: paths.length > 0 && !isPublic,
        }),
      ),
    ...personal
      .filter((value) => isPublic && isNew(value))
      .map((value): Act => ({ kind: "personal-data", match: lineWith(text, value) + where, name: value })),
  ];
}

/** Only a little of what is around it, and no piece of a word, since that could be half of another secret. */
function lineWith(text: string, value: string): string {
  const at = text.indexOf(value);
  const before = text.slice(Math.max(0, at - 60), at).replace(at > 60 ? /^\S*/ : /^/, "");
  return `${before.slice(before.lastIndexOf("\n") + 1)}${value}`.trim();
}
