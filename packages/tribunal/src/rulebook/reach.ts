import type { Statement } from "@proofmark/registry-discovery";
import { leadingBranches, withoutBranches } from "../wording/branches";
import { blanked, phrase } from "../wording/text";

// Whether a sentence that reads like a prohibition binds the reader: today, and wherever a command is typed.

const RETIRED = phrase(
  "(?:no longer|does not|doesn't) (?:appl(?:y|ies)|holds?|in force)(?=\\W*$)|(?:rule|ban|restriction) (?:was|is|has been) (?:lifted|retired|dropped|removed|obsolete)|(?:old|former|retired|obsolete|deprecated|superseded) rules?(?=:|\\W*$)|ya no (?:se )?aplica",
);
const PAST = phrase(
  "used to|(?:have|has|had)(?= $)|^\\W*(?:previously|formerly|historically|originally|in the past|antiguamente)",
);
const READER = phrase("you|we|agents?|claude|codex|gemini|copilot|assistants?|AI");
const OTHERS = phrase(
  "(?:CI|pipelines?|workflows?|jobs?|scripts?|bots?|dependabot|renovate|dockerfiles?|images?|containers?|servers?|builds?|installers?|runners?|sandbox|tests|tools?|apps?|users|customers|consumers)(?: (?:will|must|should|can|itself))?(?=\\s*$)",
);
const TELLS_OF =
  /^\s*(?:\w+ly )?(?:force-)?(?:(?:run|use|call|execute|invoke|commit|merge|approve|skip|disable|delete|edit|change|write|read|open)s|(?:push|bypass|touch)es|modifies|ran)\b/i;

const PREPOSITION = "in|inside|within|on|from|for|at|outside|against|during";
const PHRASE = new RegExp(`^(${PREPOSITION}) (.*)`, "is");
/** What may stand between the start of an act and the words that narrow it. */
const REST_OF_ACT =
  /^(?:[\s§`,/(]|\b(?:or|and|nor|to|the|a|branch(?:es)?|directly|straight|ever|run|use|git|by hand|manually|commands?)\b)*/i;
/** Where these follow a preposition, the rule is as wide as it was. */
const EVERYWHERE =
  /^(?:(?:any|all|every)\b|(?:[\w'-]+ ){0,3}?(?:(?:mono)?repo\w*|projects?|codebase|workspace|root|branch(?:es)?|remotes?|origin|git\w*|commit\w*|push\w*|PRs?|pull requests?|own|behalf|reasons?|rules?|time|point|cost|here|this(?! \w)|now(?! \w)|now on|general|short|practice|summary|particular|addition|example|instance|order|safety|security|consistency|speed|convenience|sake|agents?|sessions?|work|tasks?|development|terminal|shell|(?:your|this|local) machine|install\w*|packages?(?! \w)|management|manager|dependenc\w+|scripts|everything|anything|python|node|javascript)\b(?![/-]))/i;
/** A pattern's source for the places where an agent at work always is. */
export const HERE =
  "(?:in|inside|within|on|from|during) (?:(?:this|the|your|an?|any) )?(?:own |local |dev |developer's |agent )?(?:(?:mono)?repo\\w*|project|codebase|workspace|root|laptop|workstation|checkout|working (?:tree|copy|directory)|session|terminal|shell)|(?:on|from) (?:your(?: own| local)?|this|a (?:local|dev|developer's)) machine|in any (?:package|folder|directory)|outside (?:of )?CI";
const ONLY_HERE = new RegExp(`^(?:${HERE})\\s*(?:$|[.,;:(!])`, "i");
const SETTING = phrase(
  "production|prod|staging|CI|docker\\w*|containers?|images?|servers?|windows|macos|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|weekends?|freeze|releas\\w+|deploy\\w*",
);

/** The guide says that this was once a rule. */
export function isRetired({ text, leadIn = "", headings }: Pick<Statement, "text" | "leadIn" | "headings">): boolean {
  return [text, leadIn, ...headings].some((words) => RETIRED.test(words));
}

/** `before` and `rest` are a sentence on either side of its negation. */
export function isHistory(before: string, rest: string): boolean {
  if (/\b(we|I|they) $/i.test(before) && /^ (\w+[^e]ed|ran)\b/.test(rest)) return true;
  return PAST.test(before) && !/\b(is|are|be) used to\b/i.test(before);
}

/** "CI never runs it" says what something else does. */
export function isAboutOthers(before: string, rest: string): boolean {
  const subject = before.split(/[,;:—(]| - /).at(-1) ?? "";
  if (!/\w/.test(subject) || READER.test(subject)) return false;
  return TELLS_OF.test(rest) || (OTHERS.test(subject) && !PHRASE.test(subject.trim()));
}

/** Whether the words that open a sentence, or introduce a list, tie it to a place or a time: "On Fridays, …". */
export function opensWithLimit(opening: string): boolean {
  const clause = firstClause(opening);
  return (/^(in|inside|within|on|outside|during) /i.test(clause) && narrows(clause)) || namesSetting(clause);
}

/** The same for looser words, such as a heading's: "For the production image" is a limit, and "For newcomers" is not. */
export function namesSetting(opening: string): boolean {
  const clause = firstClause(opening);
  const isCondition = PHRASE.test(clause) || /^(when|while|if) /i.test(clause);
  // "When CI fails" is the very case that a rule against shortcuts is written for.
  return isCondition && SETTING.test(clause) && !/\b(fail|reject|red\b|slow)/i.test(clause);
}

/** Up to its negation, where no comma comes first. */
function firstClause(text: string): string {
  return text.replace(/^[^\w`]+/, "").split(/[,:;]| (?:never|do not|don't) /i)[0] ?? "";
}

/** The same for what follows an act. `text` starts with the act, whose own words are blanked. */
export function endsWithLimit(text: string): boolean {
  // After "on", a name in backticks is a branch; after "in", a folder.
  const plain = blanked(
    withoutBranches(text),
    /(?<!\b(?:in|inside|within) )`[^` ][^`]*`(?!\w)|\bon (?:the )?(?=[§`])/g,
  );
  return narrows(plain.replace(REST_OF_ACT, ""));
}

/** "On main, never commit" is about that branch. */
export function openingBranches(sentence: string): string[] {
  const [, place] = /^(?:(?:when|while|if)(?: you are| you're| working)? )?on (.*)/i.exec(firstClause(sentence)) ?? [];
  return place ? leadingBranches(place) : [];
}

function narrows(words: string): boolean {
  const [, preposition, object = ""] = PHRASE.exec(words) ?? [];
  if (!preposition || EVERYWHERE.test(object) || ONLY_HERE.test(words)) return false;
  // "For a quick fix" gives a motive, and no rule is written to allow the other motives.
  if (/^for$/i.test(preposition)) return /^(the |`|§)/i.test(object) || SETTING.test(object);
  return !/^on$/i.test(preposition) || leadingBranches(object).length === 0;
}
