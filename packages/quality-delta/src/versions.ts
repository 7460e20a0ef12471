import { CODE_LANGUAGES, type FileRole, type LanguageId, type NotMeasured } from "@proofmark/core";
import { type Change, type ChangedFile, pathOf, type Side } from "@proofmark/diff-census";
import { type FileFacts, hasGrammar, readFacts } from "@proofmark/syntax";

/** One side of a changed file, parsed. */
export interface Version {
  file: ChangedFile;
  side: Side;
  path: string;
  language: LanguageId;
  role: FileRole;
  text: string;
  id: string;
  facts: FileFacts;
}

export interface Versions {
  base: Version[];
  head: Version[];
  notMeasured: NotMeasured[];
}

/** Sample code, generated code and other people's code are not the author's checks. */
const JUDGED_ROLES: readonly FileRole[] = ["source", "test", "config"];
const RANGES_SHOWN = 5;

export async function readVersions(change: Change): Promise<Versions> {
  const versions: Versions = { base: [], head: [], notMeasured: [] };
  for (const file of change.files) {
    // A copy takes nothing away from its original, so it counts as a new file.
    const base = file.status === "copied" ? undefined : await readVersion(change, file, "base");
    const head = await readVersion(change, file, "head");
    if (typeof base === "string" || typeof head === "string") {
      // With one side unknown, the other would look wholly added or wholly removed.
      versions.notMeasured.push({ what: pathOf(file), reason: typeof head === "string" ? head : String(base) });
      continue;
    }
    if (base) versions.base.push(base);
    if (head) versions.head.push(head);
    const damaged = [head, base].find((version) => version?.facts.errors.length);
    if (damaged) versions.notMeasured.push({ what: damaged.path, reason: describeErrors(damaged) });
  }
  return versions;
}

/** A string is the reason why the side cannot be judged. */
async function readVersion(change: Change, file: ChangedFile, side: Side): Promise<Version | string | undefined> {
  const isJudged = JUDGED_ROLES.includes(file.role) && isCode(file.language);
  // A rename can change the language and the role.
  if (!isJudged && !(file.status === "renamed" && side === "base")) return undefined;
  if (file.status !== "renamed" && !hasGrammar(file.language)) return `no signals for ${file.language}`;

  const content = await change.read(file, side);
  if (content.status === "unavailable") return isJudged ? content.reason : undefined;
  if (content.status === "opaque") return file.binary && isJudged ? "it is not text" : undefined;
  if (content.status === "absent" || !JUDGED_ROLES.includes(content.role)) return undefined;
  const { path, language, role, text, id } = content;
  const facts = await readFacts(content);
  if (!facts) return isCode(language) ? `no signals for ${language}` : undefined;
  return { file, side, path, language, role, text, id, facts };
}

function isCode(language: LanguageId): boolean {
  return CODE_LANGUAGES.some((code) => code === language);
}

function describeErrors({ facts: { errors }, side }: Version): string {
  const ranges = errors
    .slice(0, RANGES_SHOWN)
    .map(({ line, endLine }) => (line === endLine ? line : `${line}-${endLine}`));
  const more = errors.length > RANGES_SHOWN ? ` and ${errors.length - RANGES_SHOWN} more places` : "";
  const noun = ranges.length === 1 && typeof ranges[0] === "number" ? "line" : "lines";
  const where = `${noun} ${ranges.join(", ")}${more}${side === "base" ? " of the base" : ""}`;
  return `${where} could not be parsed (${errors[0]?.reason}); anything else in it was judged`;
}
