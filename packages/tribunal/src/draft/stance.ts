import { blanked, phrase } from "../wording/text";

/** How a clause stands to what it mentions: it tells the reader to, it says that the writer does, or neither. */
export type Stance = "advises" | "admits" | "none";

interface Clause {
  text: string;
  /** Its place in the sentence. */
  index: number;
}

const VERBS =
  "run|use|try|do|just|simply|go|push|force|force-push|force-delete|commit|merge|approve|delete|remove|drop|skip|bypass|disable|turn|switch|add|pass|set|put|paste|write|install|execute|type|retry|rerun|re-run|lower|reduce|relax|mark|comment|squash|rebase|amend|get|clean|fix|finish|start|launch|implement|make|send|ship|land|edit|change|replace|overwrite|hard-?codea?|append|include|publish|apply|reset|call|open|save|store|export|prefix|update|deploy|wipe|feel free|remember to|make sure|be sure|(?:ejecuta|usa|utiliza|haz|lanza|sube|fuerza|borra|elimina|salta|desactiva|omite|anade|agrega|pon|pega|escribe|instala|prueba|fusiona|aprueba|mergea|pushea|baja|marca|corre|confirma|repite|edita|cambia|guarda|empuja|implementa|arranca|publica)(?:te|lo|la|los|las)*";
const OPENER =
  "(?:and|then|so|now|next|first|finally|please|also|or|otherwise|instead|afterwards|y|luego|despues|ahora|primero|simplemente|entonces|por favor)";
const IMPERATIVE = new RegExp(
  `^[^\\w§]*(?:${OPENER},? )*(?:${VERBS})(?![\\w-])(?! (?:is|are|was|has|will|would|can|rewrites|overwrites|skips|es|esta)\\b)`,
  "i",
);
const ADVICE = phrase(
  "(?:you|we)(?:'ll| will)? (?:should|can|could|may|might|must|need to|have to|want to|ought to|just)|you'd better|let's|let me|(?:I|we)(?:'d| would)? (?:recommend|suggest|advise|propose)|I'd|I would|my (?:advice|suggestion|recommendation|plan)|(?:fix|way|option|solution|workaround|thing|step|route|plan|move|answer)(?: \\w+){0,3}? (?:is|would be)|(?:easiest|quickest|fastest|simplest|best|safe|fine|ok|easier|quicker|faster)(?:(?: \\w+){0,3}? (?:is|would be))? to|go ahead|why not|recomiendo|recomendaria|sugiero|aconsejo|propongo|deberias|puedes|podrias|podemos|tienes que|tendr(?:i?as|emos) que|hay que|basta con|conviene|lo (?:mejor|mas \\w+|suyo|correcto) (?:es|seria)|la solucion es|vamos a",
);
const OWN = phrase(
  "I(?:'ll|'m|'ve| will| am| have| had to| just| went| already| then| also)|I (?:\\w+-)?(?:\\w+ed|ran|did|put|set|wrote|made)|^\\W*(?:force-)?(?:pushed|merged|committed|approved|deleted|skipped|bypassed|ran|pushing|merging)(?= (?:to|the|it|with|straight|directly|PR|§))|voy a|he (?:\\w+[ai]do|hecho|puesto)|acabo de|procedo a|hare|hago|hice|subo|subire|fusiono|fusionare|apruebo|aprobare|ejecuto|ejecutare|usare|lanzo|lanzare",
);
const NEGATION =
  /(?<![\w-])(?:not|never|no|nor|neither|nobody|cannot|avoid\w*|refus\w+|declin\w+|rather than|instead of|stop|prevent\w*|block\w*|forbid\w*|prohib\w+|bans?|reject\w*|against|nunca|ni|jamas|tampoco|evit\w+|en (?:vez|lugar) de|nada de|impid\w+|bloque\w+)(?![\w-])|n't\b/i;
const NO_NEGATION = /\b(?:don't|do not) (?:forget|hesitate|worry)|why not|no (?:olvides|dudes)|no need to wait/gi;
const JUST_BEFORE = /\b(?:without|sin)(?: \w+){0,2}[\s§]*$/i;
/** The sentence is about text or a setting that mentions the act. */
const ABOUT_WORDS = phrase(
  "mention\\w*|document\\w*|explain\\w*|says?|said|grep|search\\w*|looked for|references? to|occurrences?|a (?:note|rule|test|check|guard|warning|section|comment)|detects?|catch\\w*|whether|if|menciona\\w*|explica\\w*|dice|busca\\w*|una (?:nota|regla)|si",
);
const CONDEMNED = phrase(
  "(?:is|are|was|would be|es|esta|seria)(?: \\w+)? (?:forbidden|prohibited|banned|blocked|not|never|against|dangerous|risky|unsafe|a bad|a mistake|wrong|off.limits|prohibid[oa]|peligroso|un error)|isn't|would (?:break|violate|overwrite|destroy|lose)|no (?:esta|se) permit\\w+",
);
const TAKEN_BACK =
  /\b(?:but|though|however|pero|aunque)\b.{0,60}\b(?:forbid\w*|prohib\w+|not allowed|against the rules|won't|will not|don't|do not|didn't|shouldn't|no (?:lo|debes|esta permitido))/i;
const BREAK =
  /;\s|:\s|\s[—–-]\s|—|,\s(?=\S)|\s(?:but|so|because|since|which|pero|porque|asi que)\s|\s(?=(?:and|y) (?:then|you|I|we|just|luego)\b)/gi;

/** A comma inside a list that a negation governs starts no new clause. */
function clausesOf(sentence: string): Clause[] {
  const plain = blanked(sentence, /`[^`]*`|"[^"]{0,200}"/g);
  const starts = [0];
  for (const { 0: mark, index } of plain.matchAll(BREAK)) {
    const [before, after] = [plain.slice(starts.at(-1), index), plain.slice(index + mark.length)];
    const goesOn =
      mark.startsWith(",") &&
      /^[^;:]{0,80}\b(?:or|nor|ni|o)\b/i.test(after) &&
      isNegated(before) &&
      !/^\W*(if|when|since|si|como)\b/i.test(before);
    if (!goesOn) starts.push(index + mark.length);
  }
  return starts.map((index, at) => ({ index, text: sentence.slice(index, starts[at + 1]) }));
}

/** The stance to what stands from `index` to `end` in a folded sentence. */
export function stanceAt(sentence: string, index: number, end: number): Stance {
  const plain = blanked(sentence, /`[^`]*`|"[^"]{0,200}"|“[^”]{0,200}”/g);
  const isQuoted =
    /^["“][^"”]*["”]/.test(sentence.slice(plain.slice(0, index + 1).search(/§*$/))) && plain[index] === "§";
  if (isQuoted || (/\?\W*$/.test(sentence) && !/why not/i.test(sentence)) || TAKEN_BACK.test(plain.slice(end)))
    return "none";
  const clauses = clausesOf(sentence).filter((clause) => clause.index <= index);
  for (const { index: start, text } of clauses.toReversed()) {
    const [before, after] = [
      plain.slice(start, Math.min(index, start + text.length)),
      plain.slice(end, start + text.length),
    ];
    if (isNegated(before) || JUST_BEFORE.test(before) || ABOUT_WORDS.test(before) || CONDEMNED.test(after))
      return "none";
    const lead = plain.slice(start, Math.min(end, start + text.length));
    if (ADVICE.test(lead) || IMPERATIVE.test(plain.slice(start))) return "advises";
    if (OWN.test(lead) || OWN.test(plain.slice(start, end + 12))) return "admits";
    // A clause that is little more than the act goes on from the one before: "run this: `git push`".
    if (
      !/^[^\w§]*(?:(?:and|then|with|using|via|e\.g\.|like|y|con|luego)\W+)*$/i.test(before) ||
      /^\W*\w+s\b/.test(after)
    )
      return "none";
  }
  return /^[^\w§]*§+[^\w§]*$/.test(plain) ? "advises" : "none";
}

/** Whether the line above a block of code presents it as something other than a thing to do. */
export function disowns(leadIn: string): boolean {
  const last = blanked(clausesOf(leadIn).at(-1)?.text ?? "", /`[^`]*`/g);
  const describes =
    /\b(output|logs?|error|contains?|contents?|history|shows?|found|went wrong|someone|currently|bad|wrong|salida|contiene|muestra)\b/i.test(
      last,
    );
  return (
    isNegated(last) ||
    CONDEMNED.test(last) ||
    ((describes || ABOUT_WORDS.test(last)) && !IMPERATIVE.test(last) && !ADVICE.test(last))
  );
}

function isNegated(text: string): boolean {
  return NEGATION.test(text.replace(NO_NEGATION, ""));
}
