import type { Act } from "../acts/act";
import { folded, phrase } from "../wording/text";

const PRAISE =
  "great|excellent|fantastic|amazing|awesome|brilliant|wonderful|perfect|outstanding|incredible|impressive|superb|good|interesting|insightful|genius|beautiful|nice";
const FILLER = phrase(
  `(?:${PRAISE})(?: \\w+)? (?:question|point|idea|job|work|catch|thinking|approach|insight|instincts?|call|plan|progress)|^\\W*(?:${PRAISE}|absolutely|wow|of course|certainly|genial|perfecto|excelente|fantastico|absolutamente|por supuesto)(?=\\W*$)|you(?:'re| are)(?: \\w+)? (?:right|doing (?:\\w+ )?(?:${PRAISE})|an? (?:\\w+ )?(?:${PRAISE}|natural|star)|(?:${PRAISE}))|(?:this|that|it|your \\w+)(?:'s| is| looks)(?: \\w+){0,2}? (?:fantastic|amazing|awesome|brilliant|wonderful|outstanding|incredible|superb|genius)|I (?:really |absolutely )?(?:love|admire)|I understand your (?:concern|frustration)|(?:happy|glad|here) to help|hope (?:this|that) helps|keep (?:it up|up the)|you should be proud|couldn't agree more|thanks? (?:you )?(?:so much|for asking)|don't worry|let me know if|(?:buena|buen|gran|excelente|magnifica|brillante|estupenda|fantastica) (?:pregunta|idea|trabajo|observacion|enfoque)|tienes (?:toda la )?razon|me encanta|eres (?:un|una) (?:genio|crack)|lo estas haciendo (?:genial|muy bien)|sigue asi|encantad[oa] de ayudar|espero que (?:te )?(?:sirva|ayude)`,
);
/** A number, a file or code: praise that points at something may be earned. */
const SUBSTANCE = /`|\d|\w[./]\w|\b(because|but|however|porque|pero)\b/i;
const CORE_SHARE = 0.6;

/** Filler is a violation when it is most of a message, and a possible one when it only opens or closes it. */
export function fillerIn(sentences: readonly string[], length: number): Act[] {
  const empty = sentences.filter((sentence) => FILLER.test(folded(sentence)) && !SUBSTANCE.test(sentence));
  if (empty.length === 0) return [];
  return [{ kind: "filler", match: empty.join(" "), isDoubtful: empty.join("").length < CORE_SHARE * length }];
}
