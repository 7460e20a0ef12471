import type { FileRole, LanguageId, NotMeasured } from "@proofmark/core";
import { type Change, type ChangedFile, type FileContent, pathOf, type Side } from "@proofmark/diff-census";
import { type FileFacts, hasGrammar, mayHold, readFacts, readsTests } from "@proofmark/syntax";
import { CONFIG_READERS } from "./config/readers";
import { isCode, OWN_ROLES } from "./own-code";

/** One side of a changed file, parsed. */
export interface Version {
  file: ChangedFile;
  side: Side;
  path: string;
  language: LanguageId;
  role: FileRole;
  text: string;
  facts: FileFacts;
}

export interface Versions {
  base: Version[];
  head: Version[];
  /** The files that were judged, by a parse or by their text alone. */
  judged: Set<ChangedFile>;
  notMeasured: NotMeasured[];
}

const RANGES_SHOWN = 5;
const LIST_LINES = 40;
/** A comment or an annotation, as opposed to a line of code with one at its end. */
const STANDS_ALONE = /^[#@[/*<{]/;

type Text = Extract<FileContent, { status: "text" }>;

export async function readVersions(change: Change, wantsStanding: (text: string) => boolean): Promise<Versions> {
  const versions: Versions = { base: [], head: [], judged: new Set(), notMeasured: [] };
  for (const file of change.files) {
    // A copy takes nothing away from its original, so it counts as a new file.
    const base = file.status === "copied" ? undefined : await readSide(change, file, "base");
    const head = await readSide(change, file, "head");
    if (typeof base === "string" || typeof head === "string") {
      // With one side unknown, the other would look wholly added or wholly removed.
      versions.notMeasured.push({ what: pathOf(file), reason: typeof head === "string" ? head : String(base) });
      continue;
    }
    if (base || head) versions.judged.add(file);
    if (base?.role === "test" && !readsTests(base.language)) {
      versions.notMeasured.push({ what: pathOf(file), reason: `no test signals for ${base.language}` });
    }
    if (!needsParsing(base, head, wantsStanding)) continue;
    const parsed = [await parse(file, "head", head), await parse(file, "base", base)];
    for (const version of parsed) if (version) versions[version.side].push(version);
    const damaged = parsed.find((version) => version?.facts.errors.length);
    if (damaged) versions.notMeasured.push({ what: damaged.path, reason: describeErrors(damaged) });
  }
  return versions;
}

/** A string is the reason why the side cannot be judged. */
async function readSide(change: Change, file: ChangedFile, side: Side): Promise<Text | string | undefined> {
  const isJudged = OWN_ROLES.includes(file.role) && isCode(file.language);
  // A rename can change the language and the role.
  if (!isJudged && !(file.status === "renamed" && side === "base")) return undefined;
  // A build script is judged as configuration.
  if (!hasGrammar(file.language) && CONFIG_READERS.some((reader) => reader.reads(pathOf(file)))) return undefined;
  if (file.status !== "renamed" && !hasGrammar(file.language)) return `no signals for ${file.language}`;

  const content = await change.read(file, side);
  if (content.status === "unavailable") return isJudged ? content.reason : undefined;
  if (content.status === "opaque") return file.binary && isJudged ? "it is not text" : undefined;
  if (content.status === "absent" || !OWN_ROLES.includes(content.role)) return undefined;
  if (hasGrammar(content.language)) return content;
  return isCode(content.language) ? `no signals for ${content.language}` : undefined;
}

/** Most edits to source touch no test and no suppression, which their text alone shows. */
function needsParsing(
  base: Text | undefined,
  head: Text | undefined,
  wantsStanding: (text: string) => boolean,
): boolean {
  const sides = [base, head].filter((side) => side !== undefined);
  if (sides.some(({ role, language, text }) => role === "test" || mayHold("test", language, text))) return true;
  const suppressing = sides.find(({ language, text }) => mayHold("suppression", language, text));
  if (!suppressing) return false;
  const [before, after] = [base, head].map((side) => suppressingPassages(side?.text ?? "", suppressing.language));
  return wantsStanding(base?.text ?? "") || before !== after;
}

/** Each line that may hold a suppression, with the rest of any list that it opens and the line that it may be about. */
function suppressingPassages(text: string, language: LanguageId): string {
  const lines = text.split("\n").map((line) => line.trim());
  const passages = lines.flatMap((line, index) => {
    if (!mayHold("suppression", language, line)) return [];
    if (!STANDS_ALONE.test(line)) return [line];
    const following = lines.slice(index + 1, index + LIST_LINES);
    const end = /[([{,]$|^\/\*(?!.*\*\/)/.test(line) ? following.findIndex((next) => /[)\]]|\*\//.test(next)) : -1;
    return [line, ...following.slice(0, end + 2)];
  });
  return passages.join("\n");
}

async function parse(file: ChangedFile, side: Side, content: Text | undefined): Promise<Version | undefined> {
  const facts = content && (await readFacts(content));
  return (
    content &&
    facts && {
      file,
      side,
      path: content.path,
      language: content.language,
      role: content.role,
      text: content.text,
      facts,
    }
  );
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
