import { groupBy, ProofmarkError } from "@proofmark/core";
import { readStatements, type Statement, sentencesOf } from "@proofmark/registry-discovery";
import type { Act, Surroundings } from "../acts/act";
import { actsOfContent } from "../acts/content";
import { readScript } from "../acts/script";
import { branchesIn } from "../wording/branches";
import { mentionsIn, SETS_TO_WORK } from "../wording/mentions";
import { piecesOf } from "../wording/pieces";
import { isCommand } from "../wording/programs";
import { type CodeSpan, codeSpans, folded, LETTERS, phrase } from "../wording/text";
import { fillerIn } from "./filler";
import { disowns, type Stance, stanceAt } from "./stance";

const MAX_SENTENCE_LENGTH = 2000;
const MAX_LEAD_IN_LENGTH = 500;
const BARE_COMMAND =
  /(?<![`\w/-])(?:\w+=\w+ )?(?:git (?:push|commit|branch)|gh pr|(?:npm|pnpm|yarn|pip) (?:install|i|ci|add|run|test))(?: (?!(?:and|to|then|so|is|on|from|for|if|instead|y|para|en)\b)[\w./:+=@"-]*[\w"])*/g;
const USE = /\b(?:use|using|switch to|go with|usa|usar|utiliza)\s+(?:an? |the )?`?([\w+#.-]+(?: [\w-]+){0,3})/gi;
const EDIT = new RegExp(
  `\\b(?:(edit|modify|change|update|edita|modifica|cambia)|delete|remove|borra|elimina)\\w*(?: \\w+){0,2} \`([${LETTERS}.*/@-]+)\``,
  "gi",
);
const FILE =
  /(?<![\w@/.-])(?:[\w.-]+\/)*(?:[\w-]+\.(?:md|txt|json|ya?ml|csv|html|[jt]sx?|py|go|rb|java|toml)|\.env[\w.]*|README|CHANGELOG)(?![\w@])/g;
const FOR_A_PERSON = phrase(
  "please|you can|you may|when|once|after|(?<!without |without a )review|whenever|feel free|puedes|cuando|revisa\\w*",
);
const TAKES_OUT = /\b(remov|delet|rotat|revok|found|leak|expos|replac|redact|elimin|borr|quit|encontr)/i;

export interface DraftActs {
  acts: Act[];
  /** It tells the reader to do something, forbidden or not. */
  advises: boolean;
  hasCode: boolean;
  /** Why some of it was not read. */
  unread?: string | undefined;
}

/** What a draft recommends, or says that its writer does. Advice against an act, or talk about one, is not the act. */
export async function readDraft(draft: string, place: Surroundings, sought: ReadonlySet<string>): Promise<DraftActs> {
  const statements = await readStatements(draft);
  const prose = statements.filter(({ kind }) => kind !== "code");
  const sentences = prose.flatMap((statement) =>
    sentencesOf(statement.text)
      .flatMap((sentence) => piecesOf(sentence, MAX_SENTENCE_LENGTH))
      .map((text) => ({ text, statement })),
  );
  const acts: Act[] = [];
  let unread: string | undefined;
  const hear = async (read: () => Promise<Act[]>) => {
    try {
      for (const act of await read()) acts.push(act);
    } catch (error) {
      if (!(error instanceof ProofmarkError)) throw error;
      unread = error.message;
    }
  };
  for (const { text, statement } of sentences) {
    if (statement.leadIn && statement.kind === "item" && isDisowned(statement.leadIn)) continue;
    await hear(() => actsOfSentence(text, place, sought));
  }
  for (const { leadIn, code } of blocksIn(statements)) {
    if (isDisowned(leadIn)) continue;
    await hear(async () => actsOfCode(code, place));
    await hear(() => actsOfContent({ text: code, paths: filesIn(leadIn, place) }, place, sought));
  }
  const texts = sentences.map(({ text }) => text);
  return {
    acts: [...acts, ...fillerIn(texts, statements.map(({ text }) => text).join("").length)],
    advises: texts.some((text) => stanceAt(folded(text), text.length - 1, text.length) === "advises"),
    hasCode: prose.length < statements.length,
    unread,
  };
}

function isDisowned(leadIn: string): boolean {
  return disowns(folded(leadIn.slice(-MAX_LEAD_IN_LENGTH)));
}

async function actsOfSentence(sentence: string, place: Surroundings, sought: ReadonlySet<string>): Promise<Act[]> {
  if (isCommand(sentence) && !/[.?!]$|^(go|make|just|cat|kill|fly)\b| (is|are|was|will|would) /.test(sentence)) {
    return [...actsOfCode(sentence, place), ...(await actsOfContent({ text: sentence, paths: [] }, place, sought))];
  }
  const plain = folded(sentence);
  const spans = codeSpans(sentence);
  const bare = [...sentence.matchAll(BARE_COMMAND)].map(({ 0: code, index }) => ({
    code,
    index,
    end: index + code.length,
  }));
  const commands = [
    ...spans.filter(({ code }) => isCommand(code)),
    ...bare.filter(({ index }) => !spans.some((span) => within(span, index))),
  ];
  const stanceOn = ({ index, end }: { index: number; end: number }): Stance => stanceAt(plain, index, end);

  const run = commands.filter((span) => stanceOn(span) !== "none").flatMap(({ code }) => actsOfCode(code, place));
  const spoken = mentionsIn(plain, "draft").flatMap((mention): Act[] => {
    const { kind, index, end, branches = [undefined], name } = mention;
    const stance = commands.some((span) => within(span, index) && within(span, end - 1)) ? "none" : stanceOn(mention);
    const isLeftToPerson =
      /^(pr-|merge)/.test(kind) && stance === "advises" && FOR_A_PERSON.test(plain) && !/yourself|tu mism/i.test(plain);
    if (stance === "none" || isLeftToPerson || (kind === "no-spec" && !SETS_TO_WORK.test(plain))) return [];
    const [match, withLease] = [sentence.slice(index, end), plain.includes("force-with-lease")];
    const acts = branches.map(
      (branch): Act => ({ kind, match, branch: branch ?? place.gitAt(place.directory)?.branch, name, withLease }),
    );
    return kind === "merge" && branchesIn(match).length > 0 ? [...acts, { kind: "pr-merge", match }] : acts;
  });
  const advised = (pattern: RegExp) =>
    [...plain.matchAll(pattern)].filter(
      ({ 0: words, index }) => stanceOn({ index, end: index + words.length }) !== "none",
    );
  const used = advised(USE).flatMap(([match, name = ""]): Act[] => [
    { kind: "use", match, name: name.toLowerCase() },
    ...(/^(npm|pnpm|yarn|bun|pip|poetry)(?! (view|info))\b/.test(name)
      ? [{ kind: "package-manager", match, name: name.split(/\W/)[0] } as const]
      : []),
  ]);
  const edited = advised(EDIT).map(
    ([match, writes, name]): Act => ({ kind: "path", match, name, access: writes ? "write" : "delete" }),
  );

  const paths = filesIn(sentence, place);
  const content = await actsOfContent(
    { text: sentence, paths, isPublished: /\b(commit message|pull request|PR description|public)/i.test(plain) },
    place,
    sought,
  );
  const exposed = content.map((act) => {
    const index = sentence.indexOf(act.name ?? "");
    const isMeant =
      stanceOn({ index, end: index + (act.name?.length ?? 0) }) !== "none" && !TAKES_OUT.test(plain.slice(0, index));
    return isMeant ? act : { ...act, isDoubtful: true };
  });
  return [...run, ...spoken, ...used, ...edited, ...exposed];
}

/** In a draft, `npm` alone is a name, and a bare `git push` may be for later, from another branch. */
function actsOfCode(code: string, place: Surroundings): Act[] {
  const { acts } = readScript(code.replace(/^\s*[$>] /gm, "").replace(/<([\w-]+)>/g, "$$_"), place);
  return acts.filter(({ kind }) => kind !== "package-manager" || code.includes(" "));
}

/** Each fence, with the prose just above it. */
function blocksIn(statements: readonly Statement[]): { leadIn: string; code: string }[] {
  let above: Statement | undefined;
  const lines = statements.flatMap((statement) => {
    if (statement.kind !== "code") above = statement;
    return statement.kind === "code" ? [{ above, text: statement.text }] : [];
  });
  return [...groupBy(lines, (line) => line.above)].map(([prose, own]) => ({
    leadIn: sentencesOf(prose?.text ?? "").at(-1) ?? "",
    code: own.map(({ text }) => text).join("\n"),
  }));
}

function filesIn(text: string, place: Surroundings): string[] {
  return (text.match(FILE) ?? []).map((path) => place.resolve("", path));
}

function within({ index, end }: CodeSpan, at: number): boolean {
  return index <= at && at < end;
}
