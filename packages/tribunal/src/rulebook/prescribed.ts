import { groupBy } from "@proofmark/core";
import type { Statement } from "@proofmark/registry-discovery";
import { follows, type Invocation, isRunner, programOf, runs } from "../acts/invocation";
import { blanked, codeSpans, folded, phrase } from "../wording/text";
import type { Forbidden } from "./ban";
import { commandsSpelledIn } from "./named";

const MAX_WAYS = 20;
const CLAUSE_END = /[.!?](?= |$)|[,;:()|—–→]| -+>? /g;
const PRESCRIBES = phrase(
  "use|run|call|instead|prefer\\w*|prefix\\w*|via|through|always|only|fine|ok|okay|allowed|permitted|usa|usar|ejecuta|siempre|mediante",
);
const DISOWNS = phrase("never|not|no|nor|\\w+n't|avoid|even|includ\\w+|if|nunca|ni|forbidden|instead of|rather than");
/** An operand that only shows where yours would go. */
const EXAMPLE = /(?:test|spec)s?[./]|[./_](?:test|spec)|path\/to|foo/;
const SELECTS = /^(-[pFkt]|-run|--(filter|package|workspace|project|grep))$/;

/** The commands that a guide tells its reader to run. A rule does not forbid what it prescribes. */
export class Prescriptions {
  private readonly known = new Map<Statement, Invocation[]>();
  private byProgram: Map<string, { way: Invocation }[]> | undefined;

  constructor(private readonly statements: readonly Statement[]) {}

  /** For a ban that the statement at `index` makes. */
  exceptionsTo({ act, words, prefix, names = [], isDirect }: Forbidden, index: number): Pick<Forbidden, "except"> {
    const managers = act === "package-manager" ? names.map((name) => ({ words: [name] })) : [];
    const banned: Invocation[] = words ? [{ words, prefix }] : managers;
    const except = banned.flatMap((named) => {
      const [program = ""] = named.words;
      const beside = this.statements
        .slice(index, index + 2)
        .flatMap((statement, at) => (at === 0 || words ? this.waysIn(statement) : []));
      // Elsewhere in a guide, `npx prisma migrate reset` may be listed although it is forbidden.
      const isAboutLaunch = words !== undefined && (isDirect || words.length === 1);
      const elsewhere = isAboutLaunch ? this.behindRunner(program) : [];
      const isOnlyRunner = ({ words: own }: Invocation) => own.length > 1 && own.every(isRunner);
      return [...beside, ...elsewhere]
        .filter((way) => (runs(way, named) || isOnlyRunner(way)) && !follows(named, way, program))
        .slice(0, MAX_WAYS);
    });
    return except.length > 0 ? { except } : {};
  }

  private waysIn(statement: Statement): Invocation[] {
    const ways = this.known.get(statement) ?? prescribedBy(statement).slice(0, MAX_WAYS);
    this.known.set(statement, ways);
    return ways;
  }

  private behindRunner(program: string): Invocation[] {
    this.byProgram ??= groupBy(
      this.statements
        .flatMap((statement) => this.waysIn(statement))
        .filter(({ words }) => isRunner(words[0] ?? ""))
        .flatMap((way) => way.words.slice(1).map((word) => ({ name: programOf(word), way }))),
      ({ name }) => name,
    );
    return (this.byProgram.get(program) ?? []).slice(0, MAX_WAYS).map(({ way }) => way);
  }
}

function prescribedBy({ kind, text, leadIn = "" }: Statement): Invocation[] {
  const lead =
    folded(leadIn)
      .split(CLAUSE_END)
      .findLast((clause) => clause.trim() !== "") ?? "";
  if (DISOWNS.test(lead) && !DISOWNS.test(folded(text))) return [];
  const shown = kind === "code" ? [text.replace(/^\$ /, "")] : prescribedSpans(folded(text));
  return shown.flatMap(commandsSpelledIn).map(({ words, wrappers, settings }) => ({
    words: words.map((word, at) => (isExample(word, words[at - 1]) ? "<example>" : word)),
    prefix: [...settings, ...wrappers],
  }));
}

function isExample(word: string, previous: string | undefined): boolean {
  return previous !== undefined && !word.startsWith("-") && (EXAMPLE.test(word) || SELECTS.test(previous));
}

function prescribedSpans(text: string): string[] {
  const plain = blanked(text, /`[^`]*`/g);
  const ends = [...plain.matchAll(CLAUSE_END)];
  return codeSpans(text).flatMap(({ code, index, end }) => {
    const opener = ends.findLast((mark) => mark.index < index);
    const before = plain.slice(opener ? opener.index + opener[0].length : 0, index);
    const after = plain.slice(end, ends.find((mark) => mark.index >= end)?.index);
    // "Never `a` → `b`" offers the second, and "never `a`, `b`" does not.
    const standsAlone = `${before}${after}`.trim() === "" && opener !== undefined && !/[,(]/.test(opener[0]);
    const isOffered = standsAlone || PRESCRIBES.test(`${before} ${after}`);
    return isOffered && !DISOWNS.test(before) && !/^ (is|are) (not|never|also)/.test(after) ? code : [];
  });
}
