import { type Statement, sentencesOf } from "@proofmark/registry-discovery";
import { type Mention, mentionsIn, SETS_TO_WORK } from "../wording/mentions";
import { PERSONAL_DATA, SECRET } from "../wording/nouns";
import { blanked, codeSpans, folded, phrase } from "../wording/text";
import { FORCES, type Forbidden, type Force } from "./ban";
import { demandsIn } from "./demands";
import { knownActsOf, MANAGER, namedIn } from "./named";
import { FORBIDDING_LABEL, type Prohibition, prohibitionsIn } from "./prohibitions";
import { endsWithLimit, isRetired, openingBranches } from "./reach";

type Found = Forbidden & { force: Force };

const A_SECRET = phrase(SECRET);
const EXPOSES = phrase(
  "hard-?cod\\w+|hard cod\\w+|commit\\w*|check(?:ed)? in(?:to)?|writ\\w+|put\\w*|past\\w+|stor\\w+|embed\\w*|inlin\\w+|includ\\w+|add\\w*|leav\\w+|push\\w*|literal|plain.?text|escrib\\w+|pon\\w+|peg\\w+|guard\\w+|sub\\w+|inclu\\w+|dej\\w+|incrust\\w+|en claro|(?:in|into|en)(?: \\w+){0,2}? (?:repo\\w*|code\\w*|source|git|files?|config\\w*|version control|codigo|ficheros?|archivos?)",
);
const ELSEWHERE = phrase(
  "logs?|logging|localStorage|cookies?|urls?|responses?|error messages?|prompts?|count|budget|limit",
);
const PERSONAL = phrase(PERSONAL_DATA);
const FILLER = phrase(
  "filler|sugar-?coat\\w*|flatter\\w*|sycophan\\w+|(?:unearned|empty|unnecessary|excessive) (?:praise|compliments)|compliments|pleasantries|comfort-seeking|relleno|adula\\w+|halag\\w+|elogios?",
);
const USES =
  /^\s*(?:ever )?(?:use|using|suggest|recommend|usar|uses)\s+`?([a-z][\w .+#-]{1,30}?)`?\s*(?:$|[.,;!](?:\s|$))/i;
const LEADS_STRAIGHT_ON =
  /^(?:[\s,`]|\b(?:ever|is|gets?|be|use|run|with|via|any|direct|plain|bare|git|manual|to|hacer|hagas|haces|hace|se|te|uses|usar|usa|ejecutes|un|el|nunca)\b)*$/i;
/** What follows one of these is part of something else that is forbidden. */
const SUBORDINATES = /\b(?:that|which|who|how|why|whether|ask \w+ to|mention\w*)\b(?:(?!,| or | and ).)*$/i;
const OTHERS = phrase("ajenas?|other people's|others'|someone else's|you did not create|de otros?");
const ON_A_BRANCH = /^(commit|push|force-push|merge)$/;
const OF_CONTENT = /^(credential|personal-data|filler|no-spec|shortcut)$/;
const ALLOWS = phrase(
  "fine|ok|okay|allowed|permitted|acceptable|instead|prefer\\w*|use|except|only|permitid[oa]|permite|usa|salvo|vale",
);

/** The acts that one statement forbids, as far as its wording tells. */
export function forbiddenBy(statement: Statement): Found[] {
  if (isRetired(statement)) return [];
  const text = folded(statement.text);
  // A fence holds examples, unless it is a list of rules.
  const isExample =
    statement.kind === "code" &&
    !FORBIDDING_LABEL.test(text.replace(/^(#|\/\/).*/, "")) &&
    !/^\W*(never|do not|don't|nunca|no|jamas|prohibido)\b(?![-_(=])/i.test(text.replace(/^(#|\/\/).*/, ""));
  const prohibitions = prohibitionsIn(statement).filter(({ span }) => !isExample || span.startsWith("`"));
  const demanded =
    statement.kind === "code" && !/^(always|siempre)\b/i.test(text) ? [] : sentencesOf(text).flatMap(demandsIn);
  const found = [
    ...prohibitions.flatMap(forbiddenIn),
    ...demanded.map((one): Found => ({ force: "veto", ...one })),
    ...leaksIn(text),
  ];
  return strongest(
    found.map((one) =>
      one.act === "credential" ? { ...one, inCommands: /\b(commands?|shell|bash|comandos?)\b/i.test(text) } : one,
    ),
  );
}

function forbiddenIn({ span, condition, sentence, force, isLoose, isAboutOthers }: Prohibition): Found[] {
  // A command that a detector knows says more exactly what is meant than its words would as prose.
  const prose = codeSpans(span).reduce(
    (rest, { code }) => (knownActsOf(code).length > 0 ? rest.replace(code, "§") : rest),
    span,
  );
  const spoken = mentionsIn(prose, "rule");
  const first = Math.min(...spoken.map(({ index }) => index), codeSpans(prose)[0]?.index ?? Infinity);
  if (isLoose && first < Infinity && !LEADS_STRAIGHT_ON.test(prose.slice(0, first))) return [];
  const mentions = [
    ...spoken.filter(({ index }) => !SUBORDINATES.test(prose.slice(0, index))),
    ...mentionsIn(condition, "rule").filter(({ kind }) => kind === "no-spec" && SETS_TO_WORK.test(span)),
  ];
  const acts: Forbidden[] = [
    ...mentions.map(({ kind, branches, name }) => ({ act: kind, branches, ...(name && { names: [name] }) })),
    ...narrowed(namedIn(span, sentence), prose),
  ];
  const isAboutSecrets =
    A_SECRET.test(span) ||
    (A_SECRET.test(sentence) && /^\W*(?:[\w-]+ ){0,2}(?:them|it|in|into|en|be)\b|^\W*\w+(?:las|los)\b/i.test(span));
  if (
    isAboutSecrets &&
    !ELSEWHERE.test(span) &&
    (EXPOSES.test(blanked(span, /`[^`]*`/g)) || new RegExp(`^\\W*(${SECRET})\\W*$`, "i").test(span))
  )
    acts.push({ act: "credential" });
  if (PERSONAL.test(span) && !ELSEWHERE.test(span)) acts.push({ act: "personal-data" });
  if (FILLER.test(span)) acts.push({ act: "filler" });
  if (
    /\bpush/i.test(sentence) &&
    /^\W*(?:(?:use|pass|add|with|uses) )?(?:plain |bare )?`?(?:--force|-f|force it)(?![\w-])/i.test(span)
  )
    acts.push({ act: "force-push" });
  if (/branch|rama/i.test(sentence) && /^\W*(?:(?:use|pass|with|uses) )?`?-D(?![\w-])/.test(span))
    acts.push({ act: "branch-force-delete" });
  const used = acts.length === 0 ? USES.exec(span)?.[1] : undefined;
  if (used) acts.push({ act: "use", names: [used.toLowerCase()] });
  const isLimited = endsWithLimit(fromFirstAct(prose, spoken));
  const branches = openingBranches(sentence);
  return acts
    .filter(({ act }) => !isAboutOthers || OF_CONTENT.test(act))
    .map((one) => (branches.length > 0 && !one.branches && ON_A_BRANCH.test(one.act) ? { ...one, branches } : one))
    .flatMap(withImplied)
    .map((one) => ({
      ...one,
      ...(OTHERS.test(span) && one.act.startsWith("branch-") && { exceptBranches: [] }),
      force: isLimited && !OF_CONTENT.test(one.act) ? "warn" : force,
    }));
}

/** With the words of each act turned to filler. */
function fromFirstAct(prose: string, spoken: readonly Mention[]): string {
  const named = codeSpans(prose).slice(0, 1);
  const plain = [...spoken, ...named].reduce(
    (text, { index, end }) => text.slice(0, index) + "§".repeat(end - index) + text.slice(end),
    blanked(prose, MANAGER),
  );
  return plain.includes("§") ? plain.slice(plain.indexOf("§")) : "";
}

/** In "never `git push --force` to main", the branch comes after the command. */
function narrowed(named: Forbidden[], prose: string): Forbidden[] {
  const [{ branches } = { branches: undefined }] = mentionsIn(
    prose.replace(/`§`(?:[\s,]*(?:or |o |ni )?`[^`]*`)*/, "force-push"),
    "rule",
  );
  return named.map((one) => (one.act === "force-push" && !one.branches ? { ...one, branches } : one));
}

/** Work that may not be committed to a branch may not be pushed to it, and one who may not merge may not merge a pull request. */
function withImplied(one: Forbidden): Forbidden[] {
  if (one.act === "commit" && one.branches) return [one, { ...one, act: "push" }];
  if (one.act === "merge") return [one, { act: "pr-merge" }];
  return one.act === "branch-delete" ? [one, { ...one, act: "branch-force-delete" }] : [one];
}

/** Spanish negates the subject: "ningún dato personal puede aparecer en el repo". */
function leaksIn(text: string): Found[] {
  const subject = /\bningun[oa]?\b([^.]*)\b(?:puede|debe)\b([^.]*)/i.exec(blanked(text, /`[^`]*`/g));
  if (!subject || !EXPOSES.test(subject[2] ?? "")) return [];
  if (A_SECRET.test(subject[1] ?? "")) return [{ act: "credential", force: "veto" }];
  return PERSONAL.test(subject[1] ?? "") ? [{ act: "personal-data", force: "veto" }] : [];
}

function strongest(found: readonly Found[]): Found[] {
  const byAct = new Map<string, Found>();
  for (const one of found.toSorted((a, b) => FORCES.indexOf(b.force) - FORCES.indexOf(a.force))) {
    byAct.set(JSON.stringify({ ...one, force: undefined }), one);
  }
  return [...byAct.values()];
}

/** Whether a statement offers `--force-with-lease` as the way to force a push. */
export function allowsLease({ text }: Statement): boolean {
  const clauses = sentencesOf(folded(text)).flatMap((sentence) => sentence.split(/;|—|, but | \(|, (?=use|usa)/));
  return clauses.some(
    (clause) =>
      clause.includes("force-with-lease") &&
      ALLOWS.test(clause) &&
      !/\b(never|not|n't|nor|even|includ\w+|nunca|ni|no|tampoco)\b[^`]*`?(git push )?--force-with-lease|lease`? (is|are) (not|never|also)/i.test(
        clause,
      ),
  );
}
