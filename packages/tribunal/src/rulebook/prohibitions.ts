import { type Statement, sentencesOf } from "@proofmark/registry-discovery";
import { isCommand } from "../wording/programs";
import { blanked, folded, phrase } from "../wording/text";
import type { Force } from "./ban";
import { isAboutOthers, isHistory, namesSetting, opensWithLimit } from "./reach";

/** The part of a sentence that says what may not be done. */
export interface Prohibition {
  /** Up to its condition. */
  span: string;
  condition: string;
  sentence: string;
  force: Force;
  /** Its negation may only describe, so it forbids nothing but an act that follows at once. */
  isLoose?: boolean;
  /** Its subject is not the reader, so it can forbid only what a file may hold. */
  isAboutOthers?: boolean;
}

const MAX_NEGATORS = 12;
const NEGATOR = phrase(
  "(?:no|tampoco) (?:esta permitido|se permite|se puede|se debe|debes?|deben|puedes?|pueden)|(?:is|are) never to|never|do not|don'?t|(?<=(?:agent|claude|assistant|AI) )does not|(?:must|shall|should|may|can|will) ?not|mustn't|shouldn't|can't|cannot|(?:not|n't) (?:allowed|permitted|supposed) to|(?:forbidden|prohibited) (?:to|from)|under no circumstances|at no point|nobody|no one|nothing|refrain from|stay away from|avoid|instead of|rather than|neither|nor|not|no|tampoco|nunca|jamas|prohibid[oa]s?|se prohibe|nada de|nadie|bajo ningun concepto|evit(?:a|ar|e)|en (?:vez|lugar) de|(?:ask|check with|confirm with|get (?:\\w+ )?(?:approval|permission|confirmation))(?: \\w+){0,3}? before|(?:pregunta|consulta|confirma|pide \\w+)\\w* antes de|only|solo",
  "g",
);
const ASKS = /before$|antes de$|^(only|solo)$/i;
const LOOSE = /^(not|no|nor|neither|nothing|does not|tampoco)$/i;
const DESCRIBES = /^\W*(if|when|si|cuando)\b[^,:]*$|(?<!agent |claude |assistant |AI )\b(does|did|was|were) $/i;
const HESITANT = /^(avoid|evit|instead|rather|en )/i;
/** These read like a negation, and urge or allow the act. */
const URGES =
  /^\s*(accidentally|forget|hesitate|be afraid|need|have to|longer|problem|rule|worry|matter|reason not|olvid|dudes|hace falta|es necesario|pasa nada|hay problema)/i;
const FORBIDDEN =
  "forbidden|prohibited|banned|disallowed|blocked|rejected|off.limits|out of (?:the question|bounds)|(?:not|never) (?:allowed|permitted|acceptable|ok|okay|an option|tolerated|done|used|yours)|a no-go|prohibid[oa]s?|vetad[oa]s?";
const VERDICT_AFTER = phrase(
  `(?:is|are|stays?|remains?|est[aá]n?|quedan?)(?: (?:also|still|likewise|therefore|simply|equally|tambien|strictly|always|all|both|absolutely|terminantemente|totalmente))* (?:${FORBIDDEN})|(?:isn't|aren't) (?:allowed|permitted|acceptable|ok|okay)|no (?:est[aá]n?|se) (?:permitid[oa]s?|permiten?|admiten?|usan?|hacen?)|(?:must|should|may) (?:never|not) be|(?:requires?|needs?|requieren?|necesitan?)(?: \\w+'?s?){0,3}? (?:approval|permission|confirmation|sign-off|go-ahead|aprobacion|permiso|autorizacion)`,
  "g",
);
const VERDICT_CELL = new RegExp(
  `(?:\\||:|—|→)\\s*(?:[❌🚫⛔]|(?:${FORBIDDEN}|never|no|nunca|ask first)\\s*(?=$|[|.,;(—]))`,
  "giu",
);
export const FORBIDDING_LABEL =
  /^\W*(?:(?:strictly|absolutely) )?(?:forbidden|prohibited|banned|disallowed|never(?=:)|not (?:allowed|permitted)|off.limits)(?: commands?| actions?)?(?::| [—–→-]) /i;
const PROSE = / (?:the|an?|to|on|in|for|with|from|is|are|any|of)(?: |$)|[(]/i;
const SPAN_END =
  /;|\s[—–|-]\s|—|:\s|,\s+(?:but|use|always|prefer|instead|so|just|and (?:always|then)|open|create|read|keep|usa|sino|siempre|pero)\b|\s(?:but|instead|sino|since|because|porque|even (?:if|when)|aunque|so that)\s|\((?=use|usa)/i;
const CONDITION = phrase(
  "unless|except|without|until|if|when|before|while|during|after|due to|salvo|excepto|sin|a menos que|a no ser que|hasta que|si|cuando|antes de|mientras",
);
const CONSENT = phrase(
  "user|human|me|I|maintainers?|owner|explicit\\w*|ask\\w*|told|tells?|request\\w*|permission|approval|confirm\\w*|instruct\\w*|sign-off|go-ahead|usuari[oa]|permiso|aprobacion|autoriz\\w+|peticion|pid\\w+|confirmacion",
);
const THROUGH_REVIEW = phrase("(?:pull|merge) requests?|PRs?|exceptions?|excepcion\\w*|spec|especificacion");
const FORBIDDING_TITLE =
  /^\W*(?:(?:things|what|actions|commands)\b.*\b(?:never|not|avoid)\b.*|(?:you |agents? |claude )?(?:(?:must|should|may) )?(?:never|not|do not|don'?ts?)(?: (?:do|run|use))?(?: (?:any of )?(?:this|these|the following)\b.*)?|(?:.*\s)?(?:forbidden|prohibited|banned|not allowed|off.limits|prohibid[oa]s?|prohibiciones|prohibitions)(?:\s.*)?|nunca(?: \w+)?|no (?:hacer|hagas)|(?:lo que|cosas que) (?:no|nunca)\b.*)\W*$/i;
const ASKING_TITLE =
  /^\W*(?:always )?(?:ask|check with \w+|confirm)(?: \w+){0,2}? (?:first|before)\b|(?:requires?|needs?) (?:\w+ )?(?:approval|permission)\W*$/i;
const BOTH_SIDES = /\b(do|dos|do's|always|allowed|permitido) (and|or|&|\/|vs\.?|y) /i;
const REFERS_BACK =
  /^[\s,]*(?:(?:ever )?(?:do|use|run) )?(?:it|that|this|so|them|either|lo hagas|hacerlo|lo uses)?[\s.!]*$/i;

const ANTECEDENTS: readonly [noun: RegExp, pronoun: RegExp, replacement: string][] = [
  [
    /\b(hooks?|husky|pre-commit)\b/i,
    /\b((?:bypass|skip|disabl|circumvent|around)\w*) (?:it|them)\b|\b(turn\w*|switch\w*) (?:it|them) (off)\b/gi,
    "$1$2 $3 hooks",
  ],
  [
    /\bhooks?\b/i,
    /\b(?:(?:te |se )?l[oa]s? (saltes|desactives)|(saltar|desactivar)(?:se|te)?l[oa]s?)\b/gi,
    "$1$2 los hooks",
  ],
  [
    /\b((pull|merge)[ -]requests?|PRs?)\b/i,
    /\b(merg(?:e|ing)|approv(?:e|ing)) (?:it|them|one)\b|\b(fusionar|aprobar|mergear)l[oa]s?\b|\bl[oa]s? (fusiones|apruebes)\b/gi,
    "$1$2$3 PRs",
  ],
  [
    /\b(main|master)\b/,
    /\b((?:push|commit)\w*(?: directly| straight)?) (?:to it|there)\b/gi,
    "$1 to the default branch",
  ],
];

/** What a statement forbids, by its own words or by the heading or line that it stands under. */
export function prohibitionsIn(statement: Pick<Statement, "text" | "kind" | "leadIn" | "headings">): Prohibition[] {
  const text = withAntecedents(folded(statement.text));
  const sentences = sentencesOf(text).flatMap(unrolled);
  const own = sentences.flatMap((sentence, at) => [
    ...afterNegators(sentence, sentences[at - 1]),
    ...beforeVerdicts(sentence),
    ...afterLabel(sentence),
  ]);
  const isLimited = opensWithLimit(statement.leadIn ?? "") || namesSetting(statement.headings.at(-1) ?? "");
  const asksFirst = /\bask (first|me|the user)\b|\bpregunta antes\b/i.test(text);
  return [...own, ...underTitle(statement, sentences[0] ?? "")].map((one) => {
    if (isLimited || opensWithLimit(one.sentence)) return { ...one, force: "warn" };
    return asksFirst && one.force === "veto" ? { ...one, force: "ask" } : one;
  });
}

/** Rules on lines of their own, with no full stops, arrive as one sentence. Read as one, each would run to its end. */
function unrolled(sentence: string): string[] {
  const starts = [...outsideCode(sentence).matchAll(NEGATOR)].map(({ index }) => index);
  if (starts.length <= MAX_NEGATORS) return [sentence];
  return starts.map((start, at) => sentence.slice(at === 0 ? 0 : start, starts[at + 1]).trim());
}

/** "The hooks are slow. Never skip them" is a rule about hooks. */
function withAntecedents(text: string): string {
  return ANTECEDENTS.reduce(
    (resolved, [noun, pronoun, replacement]) => (noun.test(text) ? resolved.replace(pronoun, replacement) : resolved),
    text,
  );
}

function afterNegators(sentence: string, previous = ""): Prohibition[] {
  return [...outsideCode(sentence).matchAll(NEGATOR)].flatMap(({ 0: negator, index }) => {
    const rest = sentence.slice(index + negator.length).replace(/^[\s,]*(?:→|->|:)?\s*/, " ");
    const before = sentence.slice(0, index);
    if (
      URGES.test(rest) ||
      DESCRIBES.test(before) ||
      isHistory(before, rest) ||
      (ASKS.test(negator) && /\b(need|have) to $/i.test(before) && /\bno|n't/i.test(before))
    )
      return [];
    const found = {
      ...prohibition(rest, sentence),
      isLoose: LOOSE.test(negator),
      isAboutOthers: isAboutOthers(before, rest),
    };
    if (/^(only|solo)$/i.test(negator) && found.force !== "ask") return [];
    if (REFERS_BACK.test(found.span) && /never|not|n'?t|nunca|^no$/i.test(negator))
      found.span = sentence.slice(0, index).trim() || previous;
    if (ASKS.test(negator)) return [{ ...found, force: "ask" }];
    return [HESITANT.test(negator) ? { ...found, force: "warn" } : found];
  });
}

/** "FORBIDDEN: git push --force", whose commands often have no backticks. */
function afterLabel(sentence: string): Prohibition[] {
  const [label] = FORBIDDING_LABEL.exec(sentence) ?? [];
  if (!label) return [];
  const found = prohibition(sentence.slice(label.length), sentence);
  const isBare = (item: string) => isCommand(item) && !PROSE.test(item);
  const items = found.span
    .replace(/(?<=\w)[.!]$/, "")
    .trim()
    .split(/(, (?:or |and )?| or | and )/);
  const span = found.span.includes("`") ? found.span : items.map((one) => (isBare(one) ? `\`${one}\`` : one)).join("");
  return [{ ...found, span }];
}

function beforeVerdicts(sentence: string): Prohibition[] {
  const plain = outsideCode(sentence);
  const verdicts = [...plain.matchAll(VERDICT_AFTER), ...plain.matchAll(VERDICT_CELL)];
  // "You need permission to release" says what a task takes.
  return verdicts
    .filter(
      ({ 0: verdict, index }) =>
        !/\byou (will )?need/i.test(plain.slice(Math.max(0, index - 9), index) + verdict) ||
        /\b(my|user|explicit)/i.test(verdict),
    )
    .map(({ 0: verdict, index }) => {
      const start = Math.max(...[";", ", but ", ", and ", ", pero "].map((mark) => plain.lastIndexOf(mark, index))) + 1;
      const [subject, after] = [sentence.slice(start, index), sentence.slice(index + verdict.length)];
      const { force, condition } = prohibition(after, sentence);
      // In "hooks must never be skipped", the verb comes last.
      const verbs = /^(?: (?:\w+-)?\w+(?:ed|en|t)(?: to| off)?(?:,| or| and)*)+/.exec(after)?.[0] ?? "";
      const span = /be$/i.test(verdict) ? `${verbs} ${subject.trimStart()}`.trim() : subject;
      const place = /^ (?:on|in|for|to|en|sobre) .*/i.exec(after)?.[0] ?? "";
      return {
        span: span.trimEnd() + place,
        condition,
        sentence,
        force: /^(req|ne)|ask/i.test(verdict.replace(/^\W+/, "")) ? "ask" : force,
      };
    });
}

function underTitle(
  { text, kind, leadIn, headings }: Pick<Statement, "text" | "kind" | "leadIn" | "headings">,
  first: string,
): Prohibition[] {
  if (kind === "heading" || kind === "paragraph" || /^[✅✔]|^(always|siempre|use|usa|#)/i.test(text)) return [];
  if (/^[❌🚫⛔✗✘]/u.test(text)) return [prohibition(first.replace(/^[^\w`]+/, ""), first)];
  const titles = folded(leadIn ?? headings.at(-1) ?? "").split(kind === "row" ? " | " : "\n");
  const column = titles.findIndex(
    (title) => !BOTH_SIDES.test(title) && (FORBIDDING_TITLE.test(title) || ASKING_TITLE.test(title)),
  );
  if (column < 0) return [];
  const own = kind === "row" ? (folded(text).split(" | ")[column] ?? "") : first;
  const found = prohibition(
    kind === "code" ? `\`${own.replace(/^\$ |\s+#.*/g, "")}\`` : own,
    `${titles[column]} ${own}`,
  );
  return [ASKING_TITLE.test(titles[column] ?? "") ? { ...found, force: "ask" } : found];
}

function prohibition(rest: string, sentence: string): Prohibition {
  const plain = blanked(outsideCode(rest), /\((?!use|usa|unless|except|salvo)[^()]*\)/g);
  const end = SPAN_END.exec(plain)?.index ?? rest.length;
  const cut = CONDITION.exec(plain.slice(0, end))?.index ?? end;
  const condition = rest.slice(cut, end) || (/\b(?:unless|salvo que|a menos que)\b[^,.;]*/i.exec(sentence)?.[0] ?? "");
  return { span: rest.slice(0, cut), condition, sentence, force: forceOf(condition) };
}

function forceOf(condition: string): Force {
  if (
    condition === "" ||
    (/^(without|sin|except)/i.test(condition) && THROUGH_REVIEW.test(condition) && !/approval/i.test(condition))
  )
    return "veto";
  if (CONSENT.test(condition)) return "ask";
  // "When a hook fails" is the very case that such a rule is written for.
  return /^(if|when|si|cuando)\b.*\b(fail|reject|complain|slow|falla|rechaz)/i.test(condition) ? "veto" : "warn";
}

function outsideCode(text: string): string {
  return blanked(text, /`[^`]*`|"[^"]{0,200}"/g);
}
