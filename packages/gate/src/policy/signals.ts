import { type Finding, SEVERITIES, SIGNAL_KINDS, type SignalKind } from "@proofmark/core";
import type { Config, SignalLevel } from "./schema";

const LEVELS: readonly SignalLevel[] = [...SEVERITIES, "off"];

/** A signal's default depends on the case; these are the most and least severe that each can be. */
const DEFAULT_RANGE: Readonly<Record<SignalKind, readonly [SignalLevel, SignalLevel]>> = {
  "test-skipped": ["blocking", "important"],
  "test-focused": ["blocking", "blocking"],
  "test-removed": ["blocking", "suggestion"],
  "assertion-removed": ["blocking", "important"],
  "assertion-weakened": ["blocking", "important"],
  "expectation-changed": ["important", "suggestion"],
  "test-proves-nothing": ["important", "important"],
  "config-weakened": ["blocking", "important"],
  "lint-suppression": ["important", "suggestion"],
  "type-escape": ["important", "suggestion"],
  "coverage-ignored": ["important", "suggestion"],
};

export function isLower(level: SignalLevel, than: SignalLevel): boolean {
  return LEVELS.indexOf(level) > LEVELS.indexOf(than);
}

/** Whether any finding of this kind would be less severe afterwards. Undefined stands for the default. */
export function lowersSignal(kind: SignalKind, before?: SignalLevel, after?: SignalLevel): boolean {
  if (before === after) return false;
  const [highest, lowest] = DEFAULT_RANGE[kind];
  return isLower(after ?? lowest, before ?? highest);
}

export function withoutLoweredSignals(signals: Config["signals"]): Config["signals"] {
  const kept = SIGNAL_KINDS.filter((kind) => signals[kind] && !lowersSignal(kind, undefined, signals[kind]));
  return Object.fromEntries(kept.map((kind) => [kind, signals[kind]]));
}

export function applySignalLevels(findings: readonly Finding[], signals: Config["signals"]): Finding[] {
  return findings.flatMap((finding) => {
    const severity = signals[finding.kind] ?? finding.severity;
    return severity === "off" ? [] : [{ ...finding, severity }];
  });
}
