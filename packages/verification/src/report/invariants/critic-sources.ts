import { daysBetween } from "@proofmark/core";
import { classifySource } from "../../sources/classify";
import { ISSUERS } from "../../sources/tiers";
import { problem, quoted, type ReportProblem } from "../problem";
import type { VerificationReport } from "../schema";
import { citationsIn, daysIn, isUnfilled } from "../values";
import { hasNewSource, judgeCitation, PRIMARY_HELP, partnerAmong } from "./citation";
import { type Review, subjectOf } from "./review";

export const DATE_HELP = "Give the day on which it was read, as YYYY-MM-DD.";

/** A finding is one item, and the list of what else the Critic read is another. */
interface Item {
  text: string;
  sources: { url: string; retrieved?: string | undefined }[];
}

function itemsOf({ sources, findings }: VerificationReport): Item[] {
  return [
    { text: sources.map(({ supports }) => supports).join(" "), sources },
    ...findings.map(({ summary, detail, sources, retrieved }) => ({
      text: `${summary} ${detail}`,
      sources: sources.map((url) => ({ url, retrieved })),
    })),
  ];
}

export function criticsLinks(report: VerificationReport): string[] {
  return itemsOf(report).flatMap(({ sources }) => sources.flatMap(({ url }) => citationsIn(url)));
}

/** The day on which something was read. The writer's clock may be a day ahead. */
export function dayRead(written: string, today: string): string | undefined {
  return daysIn(written)
    .filter((day) => daysBetween(today, day) <= 1)
    .sort()
    .at(-1);
}

/** `judged` are links whose tier is judged elsewhere. */
export function criticSourceProblems({ report, extra, today }: Review, judged: ReadonlySet<string>): ReportProblem[] {
  const subject = subjectOf(report);
  return itemsOf(report).flatMap(({ text, sources }) => {
    const siblings = partnerAmong(
      sources.flatMap(({ url }) => citationsIn(url)),
      extra,
    );
    return sources.flatMap(({ url: written, retrieved }) => {
      const links = citationsIn(written);
      if (links.length === 0) return isUnfilled(written) || isProjectFile(written) ? [] : noAddress(written);
      const date = [retrieved, daysIn(written)[0], report.date].find((one) => one !== undefined && !isUnfilled(one));
      return links.flatMap((url) => {
        const fault = judged.has(url) ? undefined : judgeCitation(url, { siblings, text: `${subject} ${text}`, extra });
        const { tier, issuer } = classifySource(url, extra);
        if (fault?.severity === "HIGH" || tier === "local") return fault ?? [];
        return [fault ?? [], dateProblem(url, date, today, issuer) ?? []].flat();
      });
    });
  });
}

export function isProjectFile(source: string): boolean {
  return /(?:^|[\s(])[\w./-]{1,200}\.[a-z]{1,5}(?::\d[\d:-]*|#\S*)?\)?$/i.test(source.trim());
}

function noAddress(written: string): ReportProblem {
  const message = `The Critic cites ${quoted(written)} with no address, so it is not known to be primary.`;
  return problem("critic-source-unclassified", "MEDIUM", message, "Give the source's address.");
}

function dateProblem(
  url: string,
  date: string | undefined,
  today: string,
  issuer: string | undefined,
): ReportProblem | undefined {
  const day = dayRead(date ?? "", today);
  if (!day) {
    const fault = date ? `the retrieval date ${quoted(date)}, which is no day up to today` : "no retrieval date";
    return problem("critic-source-undated", "LOW", `The Critic cites ${quoted(url)} with ${fault}.`, DATE_HELP);
  }
  const limit = ISSUERS.find(({ name }) => name === issuer)?.recheckDays;
  if (limit === undefined || daysBetween(day, today) <= limit) return undefined;
  const message = `The Critic read ${quoted(url)} on ${day}, and guidance from ${issuer} is relied on for ${limit} days.`;
  return problem("critic-source-outdated", "MEDIUM", message, "See that it is still in force, and give the new date.");
}

export function newSourceProblems(
  { extra }: Review,
  critics: readonly string[],
  generators: readonly string[],
): ReportProblem[] {
  if (hasNewSource(critics, generators, extra)) return [];
  const help = `The Critic needs one primary source of its own, also when it finds nothing. ${PRIMARY_HELP}`;
  return hasNewSource(critics, [], extra)
    ? [problem("critic-source-not-new", "HIGH", "The Critic cites only sources that the Generator used.", help)]
    : [problem("critic-source-missing", "HIGH", "The Critic cites no outside source.", help)];
}
