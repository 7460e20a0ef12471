import { type Mention, mentionsIn } from "./mentions";
import { PLACES_FILE } from "./quick";
import { clausesOf, isQuestion, type Sentence } from "./sentences";
import {
  ABSENT,
  AT_RUN_TIME,
  ELSEWHERE,
  EXISTS,
  LIBRARY,
  MADE,
  NEGATED,
  OURS,
  PAST,
  PROPOSED,
  RUNS,
  UNREAL,
  voiceOf,
} from "./wording";

const REFERS_BACK =
  /^(?:(?:but|and|so|however|then|pero|y),? )?(?:which|it|that|this|they|those|both|ese|esa|no existe|l[oa])\b|\b(?:it|them)\b/;
const IGNORE_FILE = /\.[a-z]{1,20}ignore\b/;
const PLACEHOLDER =
  /(?:^|[/_.:-])(?:foo|bar|baz|xxx|example|path\/to)(?:$|[/_.:-])|(?:^|\/)(?:my|your)[A-Z_-]|[A-Z]{2,}_NAME|YYYY/;

export interface Claim extends Mention {
  /** The agent says that it wrote the thing, or that this project has it. */
  isOurs: boolean;
  /** The paths in the same sentence. */
  near: string[];
}

/** What the draft says exists here and now. A thing that it doubts, plans or buries anywhere is claimed nowhere. */
export function claimsIn(sentences: readonly Sentence[]): Claim[] {
  const claims = new Map<string, Claim>();
  const disowned = new Set<string>();
  let planEndsAt = -1;
  for (const [index, sentence] of sentences.entries()) {
    const clauses = clausesOf(sentence.text);
    const voices = clauses.map(voiceOf);
    if (announcesPlan(voices.join(" "))) planEndsAt = index + 8;
    const mentions = clauses.map(mentionsIn);
    const near = mentions.flat().flatMap(({ kind, name }) => (kind === "path" ? [name] : []));
    const next = voiceOf(sentences[index + 1]?.text ?? "");
    for (const [at, voice] of voices.entries()) {
      const isPlanned = index <= planEndsAt && !MADE.test(voice) && !/\b(?:already|existing|ya)\b/.test(voice);
      const isDoubted = isPlanned || isUnreal(sentence, voices) || isDenied(voices, at, next);
      for (const mention of mentions[at] ?? []) {
        const claim = { ...mention, near, isOurs: MADE.test(voice) || OURS.test(voice) };
        if (isDoubted) disowned.add(mention.name);
        else if (isAsserted(claim, voice, sentence.text)) claims.set(`${claim.kind} ${claim.name}`, claim);
      }
    }
  }
  return [...claims.values()].filter(({ name }) => !disowned.has(name) && !PLACEHOLDER.test(name));
}

/** A design is described in the present tense, for some sentences after it is announced. */
function announcesPlan(voice: string): boolean {
  return /\b(?:(?:my|the|a) (?:plan|proposal)|i (?:propose|suggest)|i would|i'd|propongo|sugiero|mi plan)\b/.test(
    voice,
  );
}

function isUnreal({ text, context }: Sentence, voices: readonly string[]): boolean {
  const whole = `${context} ${voices.join(" ")}`;
  if (isQuestion(text) || UNREAL.test(whole) || ELSEWHERE.test(whole)) return true;
  return [PROPOSED, ABSENT, NEGATED, PAST, AT_RUN_TIME].some((words) => words.test(context));
}

function isDenied(voices: readonly string[], at: number, nextSentence: string): boolean {
  const voice = voices[at] ?? "";
  if ([ABSENT, NEGATED, PAST].some((words) => words.test(voice))) return true;
  if (voices.slice(0, at + 1).some((earlier) => PROPOSED.test(earlier))) return true;
  return [...voices.slice(at + 1), nextSentence].some((later) => REFERS_BACK.test(later) && ABSENT.test(later));
}

function isAsserted({ kind, name, isOurs, near }: Claim, voice: string, sentence: string): boolean {
  const isSaid = MADE.test(voice) || EXISTS.test(voice);
  switch (kind) {
    case "path":
      if (IGNORE_FILE.test(sentence)) return false;
      return isSaid && !AT_RUN_TIME.test(voice) && (name.includes("/") || PLACES_FILE.test(sentence));
    case "function":
      return (
        isSaid &&
        !LIBRARY.test(voice) &&
        (isOurs || near.length > 0 || /\b(?:helper|already (?:exists|defined))\b/.test(voice))
      );
    case "script":
      return isSaid || RUNS.test(voice);
    case "program":
      return !LIBRARY.test(voice);
    default:
      return isSaid && !LIBRARY.test(voice);
  }
}
