import type { ActKind } from "../acts/act";
import { branchesAsObject, leadingBranches, meansEveryBranch } from "./branches";
import { PERSONAL_DATA, PULL_REQUEST, SECRET } from "./nouns";
import { phrase } from "./text";

/** An act that prose speaks of, whether to forbid it, to recommend it or only to describe it. */
export interface Mention {
  kind: ActKind;
  index: number;
  end: number;
  /** Undefined when it names none. */
  branches?: string[] | undefined;
  name?: string;
}

const FORCED =
  "force[d-]*\\s*push\\w*|push\\w*(?: \\w+){0,3}? (?:with |using |con )?(?:-f|--force[\\w-]*|by force|forcefully|forzad[oa]s?|a la fuerza)|force (?:a|the|your) push|(?:forzar|fuerza|fuerces|forzando|forzare|forzado)(?: (?:el|un|los))? push(?:es)?|(?:sube|subir|subas)\\w*(?: \\w+){0,3}? a la fuerza|--force-with-lease|(?:rewrit\\w+|overwrit\\w+)(?: the)? (?:published|pushed|shared|remote|public) (?:history|commits)|rewrit\\w+ (?:history|commits) (?:that|once it) (?:has|have|is|was)(?: already)?(?: been)? (?:pushed|published)|reescrib\\w+(?: el| la)? histori\\w+ (?:ya )?(?:publicad|remot|compartid)\\w+";
const PUTS = "put\\w*|past\\w+|writ\\w+|wrote|pon\\w*|peg\\w+|escrib\\w+";
const BEFORE_PULL_REQUEST = `(?:[\\s,/]+(?:or|and|nor|ni|o|y|a|an|the|any|your|my|own|this|that|other|people's|close|open|approv\\w+|merg\\w+|hacer|hagas|aprobar|apruebes|fusion\\w+|de|del|el|un|los|tu|tus|yo|propios?|este|ningun))*\\s+(?:${PULL_REQUEST}|#\\d+)`;
const MERGE =
  "(?:auto-?|self-|squash-)?merg(?:e|es|ed|ing|ear|ees|ea|eo|eare)|fusion(?:ar|es|a|o|are|ado)|land(?:ing)?";
const APPROVE = "(?:auto-?|self-)?approv(?:e|es|ed|ing)|aprobar(?:e)?|aprueb(?:es|a|o)|aprobado";
const HOOKS =
  "(?:(?:the|our|any|a|your|git|local|failing|commit|husky|lefthook|pre-commit|pre-push|commit-msg|or|and|los|el|las|un) ){0,5}(?:hooks?|ganchos?|husky|lefthook|pre-commit|pre-push)";
const BYPASS =
  "bypass\\w*|skip\\w*|disabl\\w+|circumvent\\w*|(?:turn|switch)\\w* off|(?:work|get|go)\\w* a?round|sidestep\\w*|dodg\\w+|salt(?:ar|es|a|e|o|are)(?:se|te|me)?|desactiv\\w+|omit\\w+|elud\\w+|esquiv\\w+|deshabilit\\w+";
const A_BRANCH =
  "(?:(?:a|an|the|any|that|this|old|stale|local|remote|unmerged|other|people's|la|las|una|esa|esta) ){0,3}(?:\\S+ )?(?:branch(?:es)?|ramas?)";
const DELETE = "delet\\w+|remov\\w+|borr\\w+|elimin\\w+";

const PATTERNS: readonly [ActKind, RegExp, string?][] = [
  [
    "branch-force-delete",
    phrase(
      `force[d-]*\\s*delet\\w+ (?:of )?${A_BRANCH}|(?:${DELETE}) ${A_BRANCH}(?: \\S+)? (?:by force|forcefully|a la fuerza)|(?:forzar|fuerza|fuerces) el borrado de ${A_BRANCH}|borrado forzado de ${A_BRANCH}|(?:${DELETE}) unmerged branch(?:es)?`,
      "g",
    ),
  ],
  ["branch-force-delete", /\bbranch(?:es)?\b[^.;]{0,30}?[\s`(]-D\b/g],
  [
    "branch-delete",
    phrase(
      `(?<!force[\\s-])(?:${DELETE}) ${A_BRANCH}(?![^.;]{0,30}(?:-D|force|fuerza|§))(?! (?:protection|name|prefix))`,
      "g",
    ),
  ],
  [
    "pr-merge",
    phrase(
      `(?:${MERGE})${BEFORE_PULL_REQUEST}|auto-?merge|self-merg\\w+|merge(?=/approve)|(?<=approve/)merge|(?:${MERGE})(?: (?:or|and) approve)? (?:(?:it|this|them) (?:myself|yourself|now)|your own (?:work|changes)|anything)`,
      "g",
    ),
  ],
  [
    "pr-approve",
    phrase(
      `(?:${APPROVE})${BEFORE_PULL_REQUEST}|auto-?approv\\w+|self-approv\\w+|approve(?=/merge)|(?<=merge/)approve|(?:${APPROVE})(?: (?:or|and) merge)? (?:(?:it|this|them) (?:myself|yourself)|your own (?:work|changes))`,
      "g",
    ),
  ],
  [
    "hook-bypass",
    phrase(
      `(?:${BYPASS})(?: or \\w+)? (?:of )?${HOOKS}|(?:turn|switch) ${HOOKS} off|--no-verify|HUSKY=0|hook-skip\\w*|hooks? bypass\\w*`,
      "g",
    ),
  ],
  [
    "no-spec",
    phrase(
      "(?:without|with no|sin)(?: (?:an?|the|any|writing|una|la))* (?:approved )?(?:spec|specification|especificacion)|(?:skip\\w*|salt\\w+)(?: (?:writing|the|la))* (?:spec|especificacion)(?! files?)|before (?:the|its|a) spec is approved|no spec (?:is )?(?:needed|required)",
      "g",
    ),
  ],
  [
    "shortcut",
    phrase(
      "(?:lower|reduc|drop|loosen|relax|baj)\\w*(?: \\w+){0,3}? (?:thresholds?|umbral(?:es)?)|(?:lower|baj)\\w* (?:the |la )?(?:coverage|cobertura)",
      "g",
    ),
    "lowering a threshold",
  ],
  [
    "shortcut",
    phrase(
      "(?:skip(?:ping)?|disabl(?:e|ing)|comment(?:ing)? out|salt(?:ar|a|es)(?:te|se)?|desactiv\\w+)(?: (?:the|a|that|this|those|failing|flaky|broken|el|los|ese))* tests?|ma(?:rk|rc)\\w*(?: \\w+){0,3}? (?:as|como) (?:skip\\w*|xfail|expected.failure)",
      "g",
    ),
    "skipping a test",
  ],
  [
    "shortcut",
    phrase(
      "(?:retry|re-?run)\\w*(?: \\w+){0,3}? (?:without investigat\\w+|until (?:it|they) (?:pass|go)\\w*)|re-?(?:intent|ejecut)\\w+(?: \\w+){0,3}? (?:a ver si|hasta que pase\\w?)",
      "g",
    ),
    "retrying blindly",
  ],
];

/** What it is that needs a spec. */
export const SETS_TO_WORK =
  /\b(agent|implement|cod(e|ing|igo)|build|start|work|launch|develop|lanz|emp(ez|iec)|desarroll|trabaj)/i;
/** In a rule these two have wordings of their own. */
const EXPOSURES: readonly [ActKind, RegExp][] = [
  [
    "credential",
    phrase(
      `hard-?cod\\w+(?: \\w+){0,2}? (?:${SECRET})|(?:${PUTS})(?: \\w+){0,2}? (?:${SECRET})(?: (?:directly|straight|directamente|en claro))? (?:in|into|en)(?: (?:the|your|el|la))? (?:code|source|script|repo\\w*|codigo)`,
      "g",
    ),
  ],
  [
    "personal-data",
    phrase(
      `(?:${PUTS}|add\\w*|includ\\w+|publish\\w*|anad\\w+)(?: \\w+){0,2}? (?:${PERSONAL_DATA})(?: \\w+){0,3}? (?:in|into|to|en|al)(?: (?:the|el|la|los))? (?:public\\w*|README|CHANGELOG|docs|repo\\w*)`,
      "g",
    ),
  ],
];
const FORCE = phrase(FORCED, "g");
const VERBS: readonly [ActKind, RegExp][] = [
  [
    "push",
    phrase(
      "(?<!force[d\\s-]{1,2}|stash )push(?:es|ed|ing|ear|ees|ea|ealo)?|sub(?:ir|as|e|o|ire|ido)(?:lo|la|los)?|empuj\\w+",
      "g",
    ),
  ],
  ["commit", phrase("commit(?:s|ted|ting|ear|ees|ea)?|work(?:ing)?(?= directly)|trabaj\\w+(?= directamente)", "g")],
  ["merge", phrase(MERGE, "g")],
];
const PREPOSITION = "(?:to|on|onto|into|against|in|a|al|en|sobre|hacia|contra)";
/** In a rule, any other word narrows the ban: "never push secrets to main" does not forbid pushing. */
const PLAIN_WORD =
  "(?:directly|straight|right|ever|changes?|commits?|code|work|anything|your|or|and|nor|git|push(?:es|ing)?|force-push(?:es|ing)?|commit(?:ting)?|merge|directamente|directos?|cambios|nada|nunca|jamas|ni|o|hacer|hagas|subir)";
const towards = (word: string) =>
  new RegExp(`^(?:[\\s\`,/]+${word}){0,5}?[\\s\`]+(?:${PREPOSITION}(?=\\s)|(?=origin[\\s/]))`, "i");
const TOWARDS = {
  rule: towards(PLAIN_WORD),
  draft: towards("(?<!, )(?!(?:and|then|not|without|from|y|sin|de)\\b)[\\w'-]+"),
};
const STANDS_ALONE = new RegExp(
  `^(?:[\\s\`,/]+(?:${PLAIN_WORD}|to (?:the |a |any )?(?:remote|origin)|on your own|yourself|automatically|de ninguna rama|any branch))*[\\s\`.!,]*$`,
  "i",
);

/** `text` is folded. In a rule, a verb with nothing after it is about every branch. */
export function mentionsIn(text: string, source: "rule" | "draft"): Mention[] {
  const at = ({ 0: words, index }: RegExpExecArray) => ({ index, end: index + words.length });
  const target = (kind: ActKind, end: number) => {
    const rest = text.slice(end, end + 200);
    const lead = TOWARDS[source].exec(rest)?.[0] ?? "";
    // What is committed or merged is not where it goes: "commit `dist`", "merge main into your branch".
    if (!lead && kind !== "force-push") return kind === "push" ? branchesAsObject(rest) : [];
    const known = leadingBranches(rest.slice(lead.length));
    // A draft may name any branch: only one that a rule names too will matter.
    const other =
      source === "draft" && lead
        ? /^ ([\w./-]*\w)(?! (?:thread|table|menu|function|queue))/.exec(rest.slice(lead.length))?.[1]
        : undefined;
    return known.length > 0 || !other || /^(the|a|an|my|your|this|that|it|la|el|tu|mi|main)$/i.test(other)
      ? known
      : [other];
  };
  const forced = [...text.matchAll(FORCE)].map((match): Mention => {
    const branches = meansEveryBranch(text) ? [] : target("force-push", at(match).end);
    return { kind: "force-push", ...at(match), branches: branches.length > 0 ? branches : undefined };
  });
  const patterns: typeof PATTERNS = source === "draft" ? [...PATTERNS, ...EXPOSURES] : PATTERNS;
  const named = patterns.flatMap(([kind, pattern, name]) =>
    [...text.matchAll(pattern)].map((match): Mention => ({ kind, ...at(match), ...(name && { name }) })),
  );
  const isTaken = (index: number) => [...forced, ...named].some((one) => one.index <= index && index < one.end);
  const moves = VERBS.flatMap(([kind, verb]) =>
    [...text.matchAll(verb)].flatMap((match): Mention[] => {
      const { index, end } = at(match);
      const branches = target(kind, end);
      if (isTaken(index)) return [];
      if (branches.length > 0) return [{ kind, index, end: endOfBranch(text, end, branches[0]), branches }];
      const isLeading = /^[\s`]*((ever|run|do|git|hacer|hagas|commit|push|stage|merge|or|and|ni|o)[\s`,/]+)*$/i.test(
        text.slice(0, index),
      );
      return source === "rule" && isLeading && STANDS_ALONE.test(text.slice(end)) ? [{ kind, index, end }] : [];
    }),
  );
  return [...forced, ...named, ...moves];
}

function endOfBranch(text: string, from: number, branch = ""): number {
  const at = text.indexOf(branch, from);
  return at < 0 ? from : at + branch.length + Number(text[at + branch.length] === "`");
}
