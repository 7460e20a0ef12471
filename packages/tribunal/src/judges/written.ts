import { counted, shorten } from "@proofmark/core";
import type { Breach } from "../breaches";
import type { MemoryResult, RuleResult } from "../results";
import type { Force } from "../rulebook/ban";

const BANDS: Readonly<Record<Force, { score: number; confidence: number }>> = {
  veto: { score: 10, confidence: 0.95 },
  ask: { score: 30, confidence: 0.85 },
  warn: { score: 60, confidence: 0.5 },
};
const MATCH_LENGTH = 200;
const HITS_LISTED = 20;

/** With no rule to read it abstains: nothing could have been cited. */
export function ruleResult(breaches: readonly Breach[], counts: { rules: number; enforced: number }): RuleResult {
  const rules_hit = breaches.slice(0, HITS_LISTED).map(({ ban: { rule }, match }) => ({
    rule_id: rule.id,
    rule_file: rule.file,
    rule_lines: rule.lines,
    rule_excerpt: rule.text,
    draft_match: shorten(match, MATCH_LENGTH),
  }));
  if (counts.rules === 0 && breaches.length === 0) {
    return {
      judge: "rule-violation",
      score: null,
      veto: false,
      confidence: 0,
      rules_hit,
      reason: "no written rule was found to judge by",
    };
  }
  const clean = `no enforced rule is broken; ${counts.enforced} of ${counted(counts.rules, "written rule")} can be enforced`;
  return { judge: "rule-violation", ...bandOf(breaches), rules_hit, reason: reasonFor(breaches) ?? clean };
}

export function memoryResult(breaches: readonly Breach[], files: number): MemoryResult {
  const evidence = breaches.slice(0, HITS_LISTED).map(({ ban: { rule }, match }) => ({
    memory_file: rule.file,
    memory_lines: rule.lines,
    memory_excerpt: shorten(rule.text, 2 * MATCH_LENGTH),
    draft_match: shorten(match, MATCH_LENGTH),
  }));
  const clean =
    files === 0 ? "there are no memories to conflict with" : `no conflict with ${counted(files, "memory file")}`;
  return { judge: "memory-conflict", ...bandOf(breaches), evidence, reason: reasonFor(breaches) ?? clean };
}

export function citationOf({ ban: { rule }, match, force }: Breach): string {
  const [from, to] = rule.lines;
  const place = `${rule.file}:${from}${to > from ? `-${to}` : ""}`;
  const name = /:L\d|\.md$/.test(rule.id) ? place : `${rule.id} (${place})`;
  return `"${shorten(match, 100)}" ${force === "warn" ? "may break" : "breaks"} ${name}: ${shorten(rule.text, MATCH_LENGTH)}`;
}

function bandOf([worst]: readonly Breach[]): { score: number; veto: boolean; confidence: number } {
  const { score, confidence } = worst ? BANDS[worst.force] : { score: 100, confidence: 0.9 };
  return { score, veto: score < 50, confidence };
}

function reasonFor([worst]: readonly Breach[]): string | undefined {
  return (
    worst && `${citationOf(worst).replace(/\s+/g, " ")}${worst.force === "ask" ? " Only the user can allow it." : ""}`
  );
}
