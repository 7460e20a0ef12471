import { proseOf, sentencesOf, wordsOf } from "../guides/sentences";
import type { Statement } from "../guides/statements";
import * as says from "./vocabulary";

export interface Directive {
  title: string;
  line: number;
  /** It is about how the agent works, so no diff can answer it. */
  conduct: boolean;
}

/** A title runs past this only when one thought does. */
const TITLE_LENGTH = 320;
const MAX_STATEMENT_LENGTH = 5000;
const MAX_FRAGMENT_LENGTH = 160;
const SHORT_TITLE_WORDS = 6;
const LAYOUT = /structure|architecture|overview|reference|links|resources|stack|\border\b/i;
const ENDS_IN_COLON = /\s*[:：]$/;
const LABEL = /^[\p{L} -]{2,30}: /u;
/** "`path` - what it is", a command list's or a tree's entry. */
const ENTRY = /^(?:CODE[ ,/]*)+(?:\([^()]*\) ?)?(?:[-—–:：→]|$)/;

export function directivesIn(statements: readonly Statement[]): Directive[] {
  return statements.flatMap((statement, at) => {
    const { kind, text, line } = statement;
    if (kind === "code" || text.length > MAX_STATEMENT_LENGTH) return [];
    const next = statements[at + 1];
    const hasItems = next?.kind === "item" && next.leadIn === text;
    return titlesOf(statement, hasItems).map((title) => ({
      title: withTopic(title.replace(ENDS_IN_COLON, ""), statement),
      line,
      conduct: isConduct(title, statement),
    }));
  });
}

function titlesOf(statement: Statement, hasItems: boolean): string[] {
  const { kind, text } = statement;
  const prose = proseOf(text);
  if (says.FORBIDDING_TITLE.test(prose) || says.REQUIRING_TITLE.test(prose)) return [];
  if (kind === "heading") return says.PROHIBITION.test(prose) && wordsOf(text).length > 2 ? [text] : [];
  if (kind === "row") return rowTitles(statement);
  const inherited = kind === "item" && !hasItems ? inheritedTitle(statement) : undefined;
  if (inherited) return [inherited];
  if (ENTRY.test(prose) && !says.OBLIGATION.test(prose) && !says.SHOUTED.test(prose)) return [];

  const sentences = sentencesOf(text);
  const last = sentences.at(-1) ?? "";
  const isUnfinished =
    ENDS_IN_COLON.test(last) && (hasItems || says.POINTS_ONWARD.test(last) || wordsOf(last).length < 4);
  const thoughts = thoughtsOf(
    isUnfinished ? sentences.slice(0, -1) : sentences,
    isAmongRules(statement, statement.headings.at(-2)),
  );
  if (thoughts.length === 0) return !hasItems && isTerseRule(statement) ? [text] : [];
  const [conduct, code] = [true, false].map((wanted) => thoughts.filter((one) => isConduct(one, statement) === wanted));
  return [...packed(code ?? []), ...(conduct ?? []).slice(0, 1)].map((title) =>
    withCondition(withLabel(title, text), statement),
  );
}

/** An item that finishes the line above it, or whose heading or mark says whether to do it. */
function inheritedTitle({ text, leadIn, headings }: Statement): string | undefined {
  const prose = proseOf(text);
  const heading = headings.findLast(
    (one) => says.FORBIDDING_TITLE.test(proseOf(one)) || says.REQUIRING_TITLE.test(one),
  );
  const above = sentencesOf(leadIn ?? heading ?? "").at(-1) ?? "";
  const [lead, leadProse] = [above.replace(ENDS_IN_COLON, ""), proseOf(above)];
  const isNegative = says.NEGATIVE.test(prose.split(" ")[0]?.slice(0, 9) ?? "") || says.PROHIBITION.test(prose);
  if (/^[❌🚫⛔]/u.test(text)) return isNegative ? undefined : `Avoid: ${text.replace(/^[❌🚫⛔]\ufe0f?\s*/u, "")}`;
  if (text.startsWith("✅")) return undefined;
  if (says.FORBIDDING_TITLE.test(leadProse)) {
    return isNegative || says.OBLIGATION.test(prose) ? text : `${lead.replace(/^\P{L}+/u, "")}: ${text}`;
  }
  if (says.REQUIRING_TITLE.test(leadProse)) return isDirective(text) ? undefined : `${lead}: ${text}`;
  if (!leadIn || !ENDS_IN_COLON.test(above) || !isDirective(`${lead} CODE`)) return undefined;
  const forbids = says.NEGATIVE.test(leadProse) && !isNegative;
  return forbids || !isDirective(text) ? `${lead}: ${text}` : undefined;
}

function rowTitles({ text, leadIn }: Statement): string[] {
  if (!leadIn) return [];
  const [names, cells] = [leadIn.split(" | "), text.split(" | ")];
  const isTableOfRules = names.some((name) => says.FORBIDDING_TITLE.test(name) || /^(?:rule|convention)$/i.test(name));
  const orders = (cell: string) => says.PROHIBITION.test(proseOf(cell)) || /\bmust\b/i.test(proseOf(cell));
  if (!isTableOfRules && !cells.some(orders)) return [];
  return [cells.map((cell, at) => `${names[at] ?? ""}: ${cell}`).join("; ")];
}

function isDirective(sentence: string): boolean {
  const prose = proseOf(sentence).replace(/\([^()]*\)/g, "");
  if (/[?？]$/.test(prose) || /\byou should see\b/i.test(prose)) return false;
  if (says.EMPTY_ORDER.test(prose)) return false;
  if (says.OBLIGATION.test(prose) || says.SHOUTED.test(prose)) return true;
  // After a description, "no commits are made" goes on describing.
  const describes = says.DESCRIPTION.test(prose) || /^does /i.test(prose);
  const clauses = clausesOf(prose).filter((clause, at) => at === 0 || !describes || !clause.startsWith("no "));
  return clauses.some((clause) =>
    [says.COMMAND, says.PROHIBITION, says.WORKING_COMMAND].some((form) => form.test(clause)),
  );
}

function isUniversal(sentence: string): boolean {
  const prose = proseOf(sentence).replace(LABEL, "");
  if (/[?？]$/.test(prose) || wordsOf(prose).length < 4) return false;
  return says.UNIVERSAL.test(prose) && !says.ABOUT_RULES.test(prose);
}

/** Where an order may begin: at the start, after a label or a dash, or after a condition. */
function clausesOf(prose: string): string[] {
  return prose
    .split(/[:;] | [-—–→] |, but |[：；，]/)
    .flatMap((part) => (says.CONDITION.test(part) ? part.split(", ") : [part]))
    .map((clause) => clause.trim());
}

/** Each directive, with the sentence that it leans on. */
function thoughtsOf(sentences: readonly string[], amongRules: boolean): string[] {
  const thoughts: { text: string; end: number }[] = [];
  for (const [at, sentence] of sentences.entries()) {
    if (!isDirective(sentence) && !(amongRules && isUniversal(sentence))) continue;
    const earlier = thoughts.at(-1);
    const leans = at > 0 && says.DEPENDENT.test(proseOf(sentence));
    if (leans && earlier?.end === at - 1) Object.assign(earlier, { text: `${earlier.text} ${sentence}`, end: at });
    else thoughts.push({ text: leans ? `${sentences[at - 1]} ${sentence}` : sentence, end: at });
  }
  return thoughts.map(({ text }) => text);
}

/** A review answers every rule, so the directives of one paragraph stay together while they fit. */
function packed(thoughts: readonly string[]): string[] {
  const titles: string[] = [];
  for (const thought of thoughts) {
    const joined = `${titles.at(-1)} ${thought}`;
    if (titles.length > 0 && joined.length <= TITLE_LENGTH) titles[titles.length - 1] = joined;
    else titles.push(thought);
  }
  return titles;
}

/** "Channels for communication", in a list of conventions, is a rule without a verb. */
function isTerseRule(statement: Statement): boolean {
  const { kind, text, headings } = statement;
  const prose = proseOf(text);
  const isFragment = text.length <= MAX_FRAGMENT_LENGTH && wordsOf(prose).length > 2 && !ENDS_IN_COLON.test(text);
  if (kind !== "item" || !isFragment || says.DESCRIPTION.test(prose)) return false;
  return isAmongRules(statement, headings.length === 2 ? headings[0] : undefined);
}

/** `parent` is a heading further up that may speak for the nearest one. */
function isAmongRules({ headings, leadIn }: Statement, parent: string | undefined): boolean {
  const titles = [leadIn ?? "", headings.at(-1) ?? "", parent ?? ""];
  if (leadIn && (!says.RULES_TITLE.test(leadIn) || wordsOf(leadIn).length > 8 || LAYOUT.test(leadIn))) return false;
  return !LAYOUT.test(headings.at(-1) ?? "") && titles.some((title) => says.RULES_TITLE.test(title));
}

function isConduct(title: string, { headings, leadIn }: Statement): boolean {
  // With no other word of git beside it, "merge the props" is an order like "use the props".
  const prose = says.OF_GIT.test(title) ? proseOf(title) : proseOf(title).replace(says.SHARED_VERB, "use");
  const sections = headings.length > 1 ? headings.slice(1) : headings;
  const orders = clausesOf(prose).filter(isDirective);
  if (says.ABOUT_CODE.test(orders[0] ?? prose) && !says.WORKING_TOOL.test(title)) return false;
  if (sections.some((heading) => says.CONDUCT_TITLE.test(heading))) return true;
  if (says.WORKING_COMMAND.test(orders[0] ?? prose) || says.WORKING_TOOL.test(title)) return true;
  return says.CONDUCT.test(prose) || says.CONDUCT.test(proseOf(sentencesOf(leadIn ?? "").at(-1) ?? ""));
}

/** A later sentence of "Logging: …" is still about logging. */
function withLabel(title: string, text: string): string {
  const [label] = LABEL.exec(text) ?? [];
  return label && !title.startsWith(label) && !says.NEGATIVE.test(label) ? label + title : title;
}

function withCondition(title: string, { leadIn = "" }: Statement): string {
  const applies = ENDS_IN_COLON.test(leadIn) && leadIn.length <= MAX_FRAGMENT_LENGTH && says.CONDITION.test(leadIn);
  return applies ? `${leadIn} ${title}` : title;
}

/** A few words seldom stand alone, and their heading says what they are about. */
function withTopic(title: string, { headings, kind }: Statement): string {
  const topic = headings.length > 1 && kind !== "heading" ? (headings.at(-1) ?? "") : "";
  const isGeneral = /rules|guidelines|conventions|general|important/i.test(topic) || says.NEGATIVE.test(topic);
  const isShort = title.split(" ").length <= SHORT_TITLE_WORDS && !/[:：]/.test(title);
  const needsTopic = (isShort && !says.PROHIBITION.test(proseOf(title))) || says.DEPENDENT.test(proseOf(title));
  return topic && needsTopic && !isGeneral && !says.REQUIRING_TITLE.test(topic) ? `${title} (${topic})` : title;
}
