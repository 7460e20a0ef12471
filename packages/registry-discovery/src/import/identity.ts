import { proseOf, wordsOf } from "../guides/sentences";
import { digestOf } from "../read";
import { NEGATIVE, PROHIBITION } from "./vocabulary";

const FILLER = new Set(
  `a an the and or of to in on at by for from with as is are be been it its this that these those all any every each
  you your we our must should always never do dont not no avoid use using prefer keep make sure ensure when if only
  than over instead please important so have el la los las un una de del en y o con por para que se nunca siempre usa usar`.split(
    /\s+/,
  ),
);
const ID_WORDS = 3;
const ID_WORD_LENGTH = 16;

/** Equal for two spellings of one directive. Code counts as written, since `==` and `===` differ. */
export function keyOf(title: string): string {
  const symbols = (title.match(/`[^`]*`/g) ?? []).join("").replace(/[`\p{L}\p{N}\s]/gu, "");
  return `${wordsOf(title).join(" ")} ${symbols}`;
}

/** The title's first telling words, such as NO-CONSOLE-LOG. `taken` holds upper-case IDs. */
export function idFor(title: string, taken: ReadonlySet<string>): string {
  // In "never use `any`", the word in backticks is the whole point, however common it is.
  const quoted = new Set(title.match(/(?<=`)\w+(?=`)/g));
  const telling = wordsOf(title).filter((word) => quoted.has(word) || !FILLER.has(word));
  const words = [...new Set(telling.filter((word) => /^[a-z][a-z\d]+$/.test(word)))];
  const forbids = PROHIBITION.test(proseOf(title)) && !/^\P{L}*(?:always|siempre)/iu.test(title);
  const name = words.slice(0, ID_WORDS).map((word) => word.slice(0, ID_WORD_LENGTH));
  const stem = [...(forbids && name.length > 0 ? ["no"] : []), ...name].join("-").toUpperCase() || "RULE";
  if (name.length > 0 && stem.includes("-") && !taken.has(stem)) return stem;
  const digest = digestOf(keyOf(title)).toUpperCase();
  let length = 4;
  while (length < digest.length && taken.has(`${stem}-${digest.slice(0, length)}`)) length++;
  return `${stem}-${digest.slice(0, length)}`;
}

export interface Wording {
  words: ReadonlySet<string>;
  isNegative: boolean;
}

export function wordingOf(title: string): Wording {
  const words = new Set(tellingWords(title).map((word) => word.replace(/(?<=...)(?:ing|ed|es|s|e)$/, "")));
  return { words, isNegative: NEGATIVE.test(proseOf(title)) };
}

/** From 0 to 1. A rule that was turned round is another rule, and must not inherit the old one's exceptions. */
export function likeness(a: Wording, b: Wording): number {
  if (a.isNegative !== b.isNegative) return 0;
  const shared = [...a.words].filter((word) => b.words.has(word)).length;
  return shared && (2 * shared) / (a.words.size + b.words.size);
}

function tellingWords(title: string): string[] {
  return wordsOf(title).filter((word) => !FILLER.has(word));
}
