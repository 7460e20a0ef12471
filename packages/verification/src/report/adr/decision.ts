import { withoutLinks } from "../values";

const MAX_LENGTH = 4000;
const ABBREVIATION = /\b(?:e\.g|i\.e|vs|cf|approx|incl|esp|no|sec|art|fig|inc|ltd|u\.s)\./gi;
const FILLER = new Set(
  "a an the we will shall should must is are be to for of our as use uses using adopt choose chosen option decide decided propose recommend go with".split(
    " ",
  ),
);
const RATIONALE = /\b(?:because|since|instead of|rather than)\b.*/is;
const ORIGINAL = "(?:the )?(?:original|adr's|architect's)(?: own)? (?:decision|choice|proposal|option)";
const ENDORSES = new RegExp(
  [
    `(?:^|\\b(?:we|i|should|to) )(?:keep|retain|adopt|accept|recommend|endorse|(?:stay|stick|go|proceed) with) (?:${ORIGINAL}|(?:the |this )?(?:adr|decision|proposal) as (?:proposed|written|is))(?![^.]{0,80}\\b(?:but|except|only)\\b)`,
    `^${ORIGINAL} (?:stands|is (?:right|correct|best|sound))`,
    "^(?:there is |i (?:found|see) )?no (?:serious |viable |better )?alternative",
    "^(?:原案|元の決定)(?:どおり|通り|を(?:維持|採用|推奨)する)",
  ].join("|"),
  "i",
);

export function sentencesIn(text: string): string[] {
  const prose = withoutLinks(text.slice(0, MAX_LENGTH)).replace(ABBREVIATION, (word) => word.replaceAll(".", ""));
  const segments = new Intl.Segmenter("en", { granularity: "sentence" }).segment(prose);
  return [...segments].map(({ segment }) => segment.trim()).filter((sentence) => /\p{L}/u.test(sentence));
}

export function endorsesOriginal(sentence: string): boolean {
  return ENDORSES.test(sentence);
}

/**
 * Whether a decision says what the original's opening sentences say. Only the same words in the same order count,
 * because two real alternatives often differ in one word.
 */
export function restates(decision: readonly string[], original: readonly string[]): boolean {
  const gist = gistOf(decision);
  return gist !== "" && [1, 2, original.length].some((count) => gistOf(original.slice(0, count)) === gist);
}

function gistOf(sentences: readonly string[]): string {
  const text = sentences.map((sentence) => sentence.replace(RATIONALE, "")).join(" ");
  const words =
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{N}][\p{L}\p{N}+#]*/gu) ?? [];
  return words.filter((word) => !FILLER.has(word)).join("");
}
