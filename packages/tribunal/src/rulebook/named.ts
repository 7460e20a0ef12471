import { ProofmarkError, shellCommands } from "@proofmark/core";
import type { Act, PathAccess, Surroundings } from "../acts/act";
import { readScript, settingsOf } from "../acts/script";
import { PACKAGE_MANAGERS } from "../acts/tools";
import { isCommand } from "../wording/programs";
import { blanked, codeSpans, LETTERS, phrase } from "../wording/text";
import type { Forbidden } from "./ban";
import { HERE } from "./reach";

const NOWHERE: Pick<Surroundings, "directory" | "gitAt" | "resolve"> = {
  directory: "",
  gitAt: () => ({ branch: undefined, config: {} }),
  resolve: (_, path) => path,
};
const RUN = /\b(run\w*|execut\w+|invok\w+|ejecut\w+|lanz\w+|lances|corr\w+)\b/i;
/** All that may stand between a negation and the thing that it names. Any other word could narrow the rule. */
const LEADS_TO_COMMAND =
  /^(?:[\s,]|\b(?:ever|use[sd]?|using|run(?:s|ning)?|execut\w+|invok\w+|call\w*|type|do|or|the|a|an|command|script|bare|plain|raw|install (?:anything |packages |dependencies )?with|se|usa\w*|uses|utili\w+|ejecut\w+|lanz\w+|lances|corr\w+|llam\w+|hacer|hagas|el|comando)\b)*$/i;
/** Any other words after the thing may narrow the rule: "never use `cat` to write files" does not forbid `cat`. */
const NARROWS_NOTHING = new RegExp(
  `^(?:\\s|\\b(?:by hand|manually|directly|yourself|on your own|ever|here|locally|at all|again|anywhere|commands?|files?|folder|directory|for (?:this|anything|any reason)|${HERE}|under any circumstances|a mano|directamente|manualmente|nunca|aqui|bajo ningun concepto)\\b)*(?:$|[.,(!]|(?:or|and|nor|o|y|ni)\\b)`,
  "i",
);
const JOINS = /^(?:[\s,/]|\b(?:or|and|nor|o|y|ni|the|el|anything|under|in)\b)*$/i;
const ACCESS: readonly [PathAccess[], string][] = [
  [["write"], "(?:hand-)?edit\\w*|modif\\w+|chang\\w+|writ\\w+|overwrit\\w+|updat\\w+|alter\\w*|cambi\\w+|escrib\\w+"],
  [["write", "delete"], "touch\\w*|toc\\w+|toques"],
  [["delete"], "delet\\w+|remov\\w+|borr\\w+|elimin\\w+"],
  [["read"], "read|reading|open|cat|print|leer|leas|abr\\w+"],
  [["commit"], "commit\\w*|stage|check in|subas|subir"],
];
const PATH_FILLER =
  "ever|or|and|manually|directly|by hand|any|anything|the|generated|files?|folder|directory|contents?|of|in|into|inside|under|to|se|ni|o|a mano|nada|los|las|el|la|archivos?|ficheros?|carpeta|de|del|en|dentro|bajo";
const LEADS_TO_PATH = new RegExp(
  `^(?:[\\s,]|\\b(?:${ACCESS.map(([, verbs]) => verbs).join("|")}|${PATH_FILLER})\\b)*$`,
  "i",
);
const PATH = new RegExp(`^[${LETTERS}.*/@{},-]+$`);
const SPECIFIC = /^(force-push|branch-force-delete|hook-bypass|pr-merge|pr-approve)$/;
const DIRECTLY = phrase("directly|bare|plain|raw|directamente");
export const MANAGER = phrase(PACKAGE_MANAGERS.flat().join("|"), "g");

/** The commands, package managers and paths that a prohibition names outright. */
export function namedIn(span: string, sentence: string): Forbidden[] {
  const spans = codeSpans(span);
  const lead = span.slice(0, spans[0]?.index);
  const gapBefore = (at: number) => span.slice(spans[at - 1]?.end, spans[at]?.index);
  const firstApart = spans.findIndex((_, at) => at > 0 && !JOINS.test(gapBefore(at)));
  const leading = spans.slice(0, firstApart < 0 ? undefined : firstApart);
  const listed = NARROWS_NOTHING.test(span.slice(leading.at(-1)?.end)) ? leading.map(({ code }) => code) : [];
  const access = LEADS_TO_PATH.test(lead)
    ? ACCESS.flatMap(([kinds, verbs]) => (phrase(verbs).test(lead) ? kinds : []))
    : [];
  // What is committed is a file, whatever its name; what is committed to is a branch.
  const isCommitted = access.join() === "commit" && !/\b(to|into|in|en)\b/i.test(lead.replace(/check in/i, ""));
  const paths = listed.filter((code) => PATH.test(code) && (isCommitted || /[./]/.test(code)));
  // "Run `a` instead" shows that a lone word is a command too.
  const isAboutCommands =
    RUN.test(lead) || codeSpans(sentence).some(({ code }) => isCommand(code) && code.includes(" "));
  const commands = LEADS_TO_COMMAND.test(lead)
    ? listed.filter((code) => isCommand(code) || (isAboutCommands && /^[a-z][\w:./-]*( |$)/.test(code)))
    : [];
  const isDirect = DIRECTLY.test(blanked(span, /`[^`]*`/g));
  return [
    ...spans.flatMap(({ code }) => knownActsOf(code)),
    ...commands
      .filter((code) => knownActsOf(code).length === 0)
      .flatMap(commandBan)
      .map((ban) => (isDirect ? { ...ban, isDirect } : ban)),
    ...(access.length > 0 && paths.length > 0 ? [{ act: "path", names: paths, access } satisfies Forbidden] : []),
    ...managersIn(span),
  ];
}

/** A command that a detector knows is forbidden in all of its spellings. */
export function knownActsOf(code: string): Forbidden[] {
  const acts = actsOfQuoted(code.replace(/<([\w -]+)>/g, "$$_"));
  const branchesOf = (branch: string | undefined) => (branch && !branch.includes("$") ? [branch] : undefined);
  const specific = acts.filter(({ kind }) => SPECIFIC.test(kind));
  const found =
    specific.length > 0
      ? specific
      : acts.filter(({ kind, branch }) => kind === "push" && /^[\w-]+$/.test(branch ?? ""));
  return found.map(({ kind, branch }) => ({
    act: kind,
    branches: kind === "branch-force-delete" ? undefined : branchesOf(branch),
  }));
}

/** What stands in a guide's backticks may be anything, and must not cost the guide its other rules. */
function actsOfQuoted(code: string): Act[] {
  try {
    return readScript(code, NOWHERE).acts;
  } catch (error) {
    if (!(error instanceof ProofmarkError)) throw error;
    return [];
  }
}

export function commandBan(code: string): Forbidden[] {
  const [command, second] = commandsSpelledIn(code);
  const [program = "", ...args] = [...(command?.wrappers ?? []), ...(command?.words ?? [])];
  // A pipeline or a redirection is more than any one of its commands, and these words have detectors of their own.
  if (!command || !program || second || command.redirects) return [];
  if (/^git( (push|commit|merge))?$/.test(code) || PACKAGE_MANAGERS.flat().includes(code)) return [];
  const prefix = command.settings;
  return [{ act: "command", words: [program.replace(/^.*\//, ""), ...args], ...(prefix.length > 0 && { prefix }) }];
}

type Spelled = Record<"words" | "wrappers" | "settings", string[]> & { redirects: boolean };

/** As a guide writes them: `<name>` is an operand, and dots that stand alone are whatever else follows. */
export function commandsSpelledIn(code: string): Spelled[] {
  const script = code.replace(/<[\w ./-]+>/g, "'$&'").replace(/(?<![/.])(\.{3}|…)(?!\S)/g, "");
  return shellCommands(script).map((command) => ({
    words: command.words,
    wrappers: command.wrappers,
    settings: settingsOf(command),
    redirects: command.writes.length + command.reads.length > 0 || code.includes("<<"),
  }));
}

function managersIn(span: string): Forbidden[] {
  const found = [...span.matchAll(MANAGER)];
  const [lead, last] = [span.slice(0, found[0]?.index).replaceAll("`", ""), found.at(-1)];
  const rest = span.slice((last?.index ?? 0) + (last?.[0].length ?? 0));
  const endsThere =
    /^`?\s*($|[.,;:)]( |$)|(here|directly|commands?|anywhere|at all|in (this|the|any)|for (this|anything|install\w*)|to install|en este|aqui|para|or|nor|ni)\b)/i.test(
      rest,
    );
  return last && endsThere && LEADS_TO_COMMAND.test(lead)
    ? [{ act: "package-manager", names: found.map(([name]) => name.toLowerCase()) }]
    : [];
}
