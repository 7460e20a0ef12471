import { counted, printable } from "@proofmark/core";
import type { Parity } from "./check";
import type { Rating } from "./values";
import type { Violation } from "./violations";

const HEADER = ["Persona", "Round", "Skill calls", "Event", "Block"];

export function formatParity(parity: Parity): string {
  const parts = [table(parity), parity.violations.map(describe), [verdict(parity)]];
  const paragraphs = parts.filter((lines) => lines.length > 0).map((lines) => lines.map(printable).join("\n"));
  return `${paragraphs.join("\n\n")}\n`;
}

function table({ rounds }: Parity): string[] {
  if (rounds.length === 0) return [];
  const rows = rounds.map(({ persona, round, skillCalls, event, block }) => [
    persona,
    String(round),
    String(skillCalls),
    event ? rating(event) : "none",
    block ? `${rating(block)} (line ${block.line})` : "none",
  ]);
  rows.unshift(HEADER);
  const widths = HEADER.map((_, column) => rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0));
  return rows
    .map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)))
    .map((row) => row.join("  ").trimEnd());
}

function rating({ score, severity }: Rating): string {
  return `${score ?? "?"} ${severity ?? "?"}`;
}

function describe({ code, persona, round, message }: Violation): string {
  const place = [persona, round && `round ${round}`].filter(Boolean).join(", ");
  return `violation[${code}]${place && ` ${place}`}: ${message}`;
}

function verdict({ violations, block_count: blocks }: Parity): string {
  if (violations.length > 0) return `Blocked: ${counted(violations.length, "contract violation")}.`;
  if (blocks === 0) return "Pass: the tier allows no round, and none was reviewed.";
  return `Pass: skill calls, events and blocks agree on ${counted(blocks, "review")}.`;
}
