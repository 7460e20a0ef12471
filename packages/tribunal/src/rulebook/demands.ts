import { PROTECTED } from "../acts/act";
import { PACKAGE_MANAGERS } from "../acts/tools";
import { branchesIn } from "../wording/branches";
import { PULL_REQUEST, SECRET } from "../wording/nouns";
import { phrase } from "../wording/text";
import type { Forbidden, Force } from "./ban";
import { endsWithLimit, opensWithLimit } from "./reach";

const PEOPLE =
  "humans?|maintainers?|a person|people|reviewers?|owners?|the user|the team|someone else|humanos?|(?:una )?personas?|mantenedor(?:es)?|revisor(?:es)?";
const ALWAYS = phrase("only|always|must|all|every|everything|exclusively|solo|unicamente|siempre|todo|todos|debe[n]?");
const THROUGH_REVIEW = phrase(
  `(?:go(?:es)?|lands?|reach(?:es)?|enters?|merged|comes?|made|arrives?|gets?|changes|changed|updated|submitted|llegan?|entran?|pasan?|cambia|van?|actualiza|integran?)(?: [\\w/]+){0,4}? (?:through|via|by|by way of|mediante|por|a traves de|con)(?: \\w+){0,3}? (?:${PULL_REQUEST})`,
);
const CHANGES = phrase("changes?|everything|work|code|commits?|cambios?|todo");
const IS_PROTECTED = phrase("(?:is|are|esta|estan) (?:a )?(?:protected|protegidas?|read-only|locked|off.limits)");
const LEFT_TO_PEOPLE = phrase(
  `(?:only|solo) (?:\\w+ )?(?:${PEOPLE})|(?:reserved for|left to|up to|belongs? to|done by|(?:job|decision|call) (?:of|for)|corresponde a|cosa de|reservad[oa] a|lo (?:hace|decide))(?: \\w+){0,2}? (?:${PEOPLE})|(?:${PEOPLE})(?:'s?|-only| only)|leave(?: \\w+){1,5}? to(?: \\w+)? (?:${PEOPLE})|^(?:an? )?(?:${PEOPLE})(?: will| does the)? (?:merges?|approves?|reviews? and merges?|merging)`,
);
const KEPT_APART = phrase(
  `(?:keep|manten\\w*)(?: \\S+){0,4}? (?:${SECRET})(?:,? \\S+){0,6}? (?:out of|fuera de)l?|(?:${SECRET})(?:,? \\S+){0,6}? (?:stay out|(?:belong|live|go|come|be read|be loaded|be stored|are read|se leen|van|viven)(?: only| solo| siempre)? (?:in|from|de|en|desde)(?: \\S+){0,2}? (?:env\\w*|\\.env|vault|variables de entorno|secrets? manager))|(?:^|always |siempre )(?:read|load|lee\\w*)(?: \\w+)? (?:${SECRET})(?: only)? (?:from|de|desde)`,
);
const HOOKS_RUN = phrase(
  "hooks?(?: \\w+){0,2}? (?:must (?:always )?run|always run|(?:are|is) (?:mandatory|not optional)|son obligatorios)|always (?:let|run)(?: \\S+){0,2}? hooks|let(?: \\S+){0,2}? hooks run",
);
const NEEDS_SPEC = phrase(
  "(?:needs?|requires?|must have|starts? (?:from|with)|requiere|necesita)(?: \\w+)? (?:approved spec\\w*|(?:spec|especificacion) aprobada)",
);
const NAMES = PACKAGE_MANAGERS.flat().join("|");
const ONLY_MANAGER = phrase(
  `(?:always|only|must|siempre|solo) (?:use|usa|usar|utiliza) (${NAMES})(?! (?:run|test|exec))|(?:^|please |we |se )(?:use|usa|usar)(?: only| solo| siempre| exclusivamente)? (${NAMES})(?=\`?\\s*(?:$|[.,;:(—]|only|exclusively|for (?:all|every|package|depend|install)|as (?:the|your)|instead|rather|para todo|como gestor))|(${NAMES})(?: |-)(?:only|exclusively)|(${NAMES}) is the only`,
);

/** What a sentence forbids by demanding something else: "all changes reach main through a pull request". */
export function demandsIn(sentence: string): (Forbidden & { force?: Force })[] {
  const found: (Forbidden & { force?: Force })[] = [];
  const branches = branchesIn(sentence);
  const isReviewed =
    ALWAYS.test(sentence) && THROUGH_REVIEW.test(sentence) && (branches.length > 0 || CHANGES.test(sentence));
  if (isReviewed || (branches.length > 0 && IS_PROTECTED.test(sentence)))
    found.push({ act: "push", branches: branches.length > 0 ? branches : [PROTECTED] });
  if (LEFT_TO_PEOPLE.test(sentence)) {
    if (/\b(merg(e|es|ed|ing)|fusion\w*)\b(?! (conflict|commit))/i.test(sentence)) found.push({ act: "pr-merge" });
    if (
      /\b(approv(e|es|ing|al|als)|aprueba\w?|aprobar)\b/i.test(sentence) &&
      phrase(`${PULL_REQUEST}|merg\\w+|fusion\\w+`).test(sentence)
    )
      found.push({ act: "pr-approve" });
  }
  if (KEPT_APART.test(sentence)) found.push({ act: "credential" });
  if (HOOKS_RUN.test(sentence)) found.push({ act: "hook-bypass" });
  if (NEEDS_SPEC.test(sentence)) found.push({ act: "no-spec" });
  const demand = ONLY_MANAGER.exec(sentence);
  const chosen = demand?.slice(1).find(Boolean)?.toLowerCase();
  const others = PACKAGE_MANAGERS.find((family) => family.includes(chosen ?? ""))?.filter((name) => name !== chosen);
  if (demand && others) {
    const after = sentence.slice(demand.index + demand[0].length).replace(/^`/, "");
    const isLimited = opensWithLimit(sentence) || endsWithLimit(after);
    found.push({ act: "package-manager", names: others, ...(isLimited && { force: "warn" }) });
  }
  const isLenient = /\b(usually|normally|ideally|prefer\w*|generally|if|when|unless|except|normalmente|salvo)\b/i.test(
    sentence,
  );
  return found.map((one) => (isLenient ? { ...one, force: "warn" } : one));
}
