import { shorten } from "@proofmark/core";
import { readStatements, type Statement } from "@proofmark/registry-discovery";
import { piecesOf } from "../wording/pieces";
import { codeSpans, folded, phrase } from "../wording/text";
import type { Ban, WrittenRule } from "./ban";
import { allowsLease, forbiddenBy } from "./bans";
import { Prescriptions } from "./prescribed";

export interface RuleFile {
  path: string;
  text: string;
  /** Whether its numbers are the workspace's own, as in "Rule #3". */
  isCanonical?: boolean;
  topics?: string[] | undefined;
}

export interface Rules {
  /** Every statement that tells somebody what to do, enforced or not. */
  rules: WrittenRule[];
  bans: Ban[];
}

const DIRECTS = phrase(
  "never|always|must|do not|don't|avoid|should|forbidden|prohibited|not allowed|nunca|siempre|jamas|prohibido|debes?|obligatori[oa]s?|^no",
);
const OF_RULES = /\b(rules?|reglas?|normas?)\b/i;
const MAX_STATEMENT_LENGTH = 4000;
/** A heading or a lead-in is read again for each statement under it. */
const MAX_CONTEXT_LENGTH = 500;
const EXCERPT_LENGTH = 400;

export async function readRules({ path, text, isCanonical, topics }: RuleFile): Promise<Rules> {
  const statements = (await readStatements(text)).flatMap((one) =>
    piecesOf(one.text, MAX_STATEMENT_LENGTH).map((piece) => ({
      ...one,
      text: piece,
      headings: one.headings.map((heading) => heading.slice(0, MAX_CONTEXT_LENGTH)),
      ...(one.leadIn && { leadIn: one.leadIn.slice(-MAX_CONTEXT_LENGTH) }),
    })),
  );
  const labels = statements.flatMap(({ label }) => label ?? []);
  const isNumberedOnce = new Set(labels).size === labels.length;
  const exceptLease = statements.some(allowsLease);
  const ownBranches = [...new Set(text.match(/(?<=\b(?:ramas?|branch(?:es)?) `?)[a-z]+\/\*/gi))].filter(
    (glob) => !/^(feature|release)/.test(glob),
  );
  const found: Rules = { rules: [], bans: [] };
  const prescriptions = new Prescriptions(statements);
  for (const [index, statement] of statements.entries()) {
    const { label, line, endLine, headings } = statement;
    const isUnderRules = label !== undefined && headings.some((heading) => OF_RULES.test(heading));
    const id =
      label && isCanonical && (isNumberedOnce || isUnderRules)
        ? `Rule #${label}`
        : `${path.split("/").at(-1)}:L${line}-${endLine}`;
    const rule: WrittenRule = { id, file: path, lines: [line, endLine], text: shorten(statement.text, EXCERPT_LENGTH) };
    const forbidden = forbiddenBy(statement);
    if (forbidden.length > 0 || isUnderRules || isDirective(statement)) found.rules.push(rule);
    for (const one of forbidden) {
      const ban: Ban = { ...one, ...prescriptions.exceptionsTo(one, index), rule, topics };
      if (ban.act === "force-push" && exceptLease) ban.exceptLease = true;
      if (ban.exceptBranches) ban.exceptBranches = ownBranches;
      if (ban.act === "no-spec") ban.names = specFolders(statement);
      found.bans.push(ban);
    }
  }
  return found;
}

/** For a rule that is not Markdown, such as a registry's title. */
export function bansOf(rule: WrittenRule): Ban[] {
  return piecesOf(rule.text, MAX_STATEMENT_LENGTH).flatMap((text) => {
    const statement: Statement = { text, kind: "item", line: 1, endLine: 1, headings: [] };
    return forbiddenBy(statement).map((one) => ({
      ...one,
      ...new Prescriptions([statement]).exceptionsTo(one, 0),
      rule,
      ...(allowsLease(statement) && { exceptLease: true }),
    }));
  });
}

function isDirective({ kind, text }: Statement): boolean {
  if (kind === "heading" || kind === "row") return false;
  return kind === "code" ? /^(never|always|nunca|siempre)\b/i.test(text) : DIRECTS.test(folded(text));
}

function specFolders({ text }: Statement): string[] {
  return codeSpans(text).flatMap(
    ({ code }) => /^(?:[\w.-]+\/)*(?:specs?|propuestas|rfcs)(?=\/)/i.exec(code)?.[0] ?? [],
  );
}
