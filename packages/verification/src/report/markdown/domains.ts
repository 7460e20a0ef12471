import { RESEARCH_TIERS } from "../../config";
import { type Block, plain, textOf } from "../outline";
import type { Refuse } from "../refuse";
import type { VerificationReport } from "../schema";
import { isPlaceholder, isUnfilled } from "../values";
import { choiceIn, Fields, filled, valuesOf, withoutPlaceholder } from "./fields";
import { blocksIn, rowsIn, type Section, type SectionName } from "./sections";
import { SEVERITY_HELP, severityAt } from "./severity";

type Implementation = NonNullable<VerificationReport["implementation"]>;

const NUMBER = /^(?:number|no|id)$/;
const CLAIMS = {
  number: NUMBER,
  claim: /^claim/,
  source: /source|url|citation/,
  retrieved: /^retriev|date/,
  severity: /^severity/,
};
const DELTA = { number: NUMBER, test: /^test/, generator: /^generator/, critic: /^critic/, severity: /^severity/ };
const CONSTRAINTS = {
  constraint: /^(?:user)?library(?:constraint|pin)$/,
  level: /^level(?:used)?$/,
  reason: /^(?:level)?(?:reason|rationale|justification)|^why/,
};
const BLOCKED = {
  reason: /^reason$/,
  candidate: /^candidate/,
  why: /^why/,
  required: /^required/,
  fallback: /^fallback/,
};
/** It says which level was used, and not why. */
const LEVELS_COMPARED = /^comparison (?:was )?performed at levels? [\d\p{Pd}]+\.?$/iu;
const COUNT = "(\\d{1,3}(?:,\\d{3}){1,2}|\\d{1,9})";
const AGREEMENTS = [
  `agree(?:s|d|ment)? on all (?:observable behaviou?rs?|paths)(?:(?!\\bN tests)\\D){0,30}${COUNT}`,
  `agreeing(?: tests)?[: ]+${COUNT}`,
  `(?<![\\d,#])${COUNT}(?: ?(?:of|/) ?\\d+)?(?: other| remaining)? tests? (?:that )?(?:agree|behave the same|match)`,
  `agree(?:s|d|ment)? (?:on|across|in)(?: all| the)?(?: other| remaining)? ${COUNT}`,
  `(?<![\\d,#])${COUNT} tests?\\b.{0,60}agrees? on all observable`,
].map((source) => new RegExp(source, "i"));

export function readResearch(sections: readonly Section[], refuse: Refuse): VerificationReport["research"] {
  const blocks = blocksIn(sections, "header", "research", "claims");
  const fields = new Fields(
    blocks,
    { tier: /^(?:research)?tier$/, question: /^question$/, pin: /^versionpin$/ },
    refuse,
  );
  const tier = fields.one(
    "tier",
    (text) => choiceIn(text.replace(/^(?:tier ?)?(?=\d)/i, "T"), RESEARCH_TIERS),
    "Write T1, T2 or T3.",
  );
  const claims = rowsIn(blocks, CLAIMS, "claim").map((row, index) => {
    const number = Number(/\d{1,9}/.exec(row.number)?.[0] ?? index + 1);
    const [retrieved, severity] = [filled(row.retrieved), severityAt(row.severity, row.line, refuse)];
    const claim = { claim: plain(row.claim), source: filled(row.source) };
    return {
      ...(number !== index + 1 && { number }),
      ...claim,
      ...(retrieved && { retrieved }),
      ...(severity && { severity }),
    };
  });
  const question = fields.text("question");
  return tier || question || claims.length > 0 ? { ...(tier && { tier }), question, claims } : undefined;
}

export function readImplementation(sections: readonly Section[], refuse: Refuse): Implementation | undefined {
  const fieldsIn = (...names: SectionName[]) =>
    new Fields(blocksIn(sections, ...names).map(withPinLabelled), CONSTRAINTS, refuse);
  const fields = fieldsIn("header", "implementation", "constraints");
  const delta = blocksIn(sections, "implementation", "constraints", "delta");
  const differences = rowsIn(delta, DELTA, "test").flatMap((row) => {
    const severity = severityAt(row.severity, row.line, refuse);
    const [test, generator, critic] = [plain(row.test), plain(row.generator), plain(row.critic)];
    if (!severity && generator !== critic) refuse("a test that differs has no severity", SEVERITY_HELP, row.line);
    return severity ? { test, generator, critic, severity } : [];
  });
  const agreeing = agreementIn([...blocksIn(sections, "delta"), ...(hasDelta(sections) ? [] : delta)]);
  const help = 'Write "Level used:" and one of 1, 2, 3 and 4-blocked.';
  const used = fields.one("level", levelIn, help);
  if (!used) return agreeing === undefined && differences.length === 0 ? undefined : refuse("it gives no level", help);

  const remarks = fieldsIn("constraints").named(undefined).flatMap(valuesOf).map(plain);
  const reasons = [used.reason, fields.text("reason"), ...remarks.filter((text) => !LEVELS_COMPARED.test(text))];
  const blocked = blockedNote(blocksIn(sections, "blocked"), refuse);
  return {
    level: used.level,
    levelReason: reasons.filter(Boolean).join(" "),
    libraryConstraint: fields.text("constraint") || "none",
    ...(agreeing !== undefined && { agreeing }),
    differences,
    ...(blocked && { blocked }),
  };
}

export function readDesign(sections: readonly Section[], refuse: Refuse): VerificationReport["design"] {
  const labels = { adr: /^adr(?:file|path)?$/, other: /^(?:status|architect)$/ };
  const written = new Fields(blocksIn(sections, "header", "design"), labels, refuse).text("adr");
  const adr = /\(([^()\s]+\.mdx?)\)$/i.exec(written)?.[1] ?? written;
  const alternative = blocksIn(sections, "alternative")
    .map(({ parts }) => withoutPlaceholder(parts.join(" ")))
    .join(" ")
    .trim();
  return adr || alternative ? { alternative, ...(adr && { adr }) } : undefined;
}

/** A pin is also written as a sentence of its own. */
function withPinLabelled(block: Block): Block {
  return { ...block, parts: block.parts.map((line) => line.replace(/^(?=user pinned (?!<))/i, "Library pin: ")) };
}

function hasDelta(sections: readonly Section[]): boolean {
  return sections.some(({ name }) => name === "delta");
}

function levelIn(text: string): { level: Implementation["level"]; reason: string } | undefined {
  const [, digit, reason = ""] =
    /^(?:level |l)?([1-4])(?![\d]| ?[|/-] ?\d)(?:[ (\p{Pd}]*blocked\)?)?[ ,.:;\p{Pd}]*(.*)/isu.exec(text) ?? [];
  const level = (["1", "2", "3", "4-blocked"] as const).find((one) => one[0] === digit);
  return level && { level, reason: reason.replace(/^\((.*)\)$/s, "$1") };
}

function agreementIn(blocks: readonly Block[]): number | undefined {
  const statements = blocks
    .filter(({ kind }) => kind !== "row" && kind !== "table-head")
    .map((block) => textOf(block).replace(/(?:\bnot |n't |\bnever |\bdis)agree[^.]*/gi, ""));
  const [count] = AGREEMENTS.flatMap((pattern) => statements.flatMap((text) => pattern.exec(text)?.[1] ?? []));
  return count === undefined ? undefined : Number(count.replaceAll(",", ""));
}

/** The template comes with its reason written, so the note counts only once its candidate is filled in. */
function blockedNote(blocks: readonly Block[], refuse: Refuse): string {
  const fields = new Fields(blocks, BLOCKED, refuse);
  if (fields.named("candidate").some((entry) => valuesOf(entry).length === 0)) return "";
  const isWritten = (text: string) => !isUnfilled(text) && !isPlaceholder(text.replace(/^level /i, ""));
  return fields.entries.flatMap(valuesOf).filter(isWritten).map(plain).join("; ");
}
