import { plain } from "../outline";
import { quoted } from "../problem";
import type { Refuse } from "../refuse";
import { CRITIC_SEVERITIES, type CriticSeverity } from "../schema";
import { isUnfilled } from "../values";

export const SEVERITY_HELP = "Write CRITICAL, HIGH, MEDIUM or LOW.";

const AT_START = /^[^\p{L}\p{N}]{0,8}(?:severity[: ]+)?(critical|high|medium|low)(?![\p{L}\p{N}]|-\p{L})(.*)/isu;
const RATED_AGAIN =
  /^[^\p{L}\p{N}]{0,8}(?:(?:critical|high|medium|low) ?(?:[→⇒]|[-=]>) ?){1,5}(?=critical|high|medium|low)/iu;
const ALL_CLEAR =
  /^[^\p{L}\p{N}]{0,8}(?:$|(?:0|no|none|nil|n\/a|ok|okay|pass(?:ed|es)?|clean|correct|accurate|valid|holds|confirm(?:ed|s)|verified|supported|match(?:es)?|agree[sd]?|resolved|fixed|info)\b)/iu;

/** The severity that a text begins with, and the words after it. Of `LOW → HIGH`, the second counts. */
export function leadingSeverity(text: string): { severity: CriticSeverity; rest: string } | undefined {
  const [, word = "", rest = ""] = AT_START.exec(text.replace(RATED_AGAIN, "")) ?? [];
  const severity = CRITIC_SEVERITIES.find((one) => one === word.toUpperCase());
  return severity && { severity, rest };
}

/** The severities that a text has in capitals, the worst first. */
export function severitiesIn(text: string): CriticSeverity[] {
  return CRITIC_SEVERITIES.filter((severity) => new RegExp(`\\b${severity}\\b`).test(text));
}

/** Undefined where the Critic found nothing. Any other word is refused, since it could stand for a finding. */
export function severityAt(text: string, line: number, refuse: Refuse): CriticSeverity | undefined {
  const leading = leadingSeverity(plain(text))?.severity;
  if (leading || isUnfilled(text) || ALL_CLEAR.test(plain(text))) return leading;
  return (
    severitiesIn(text)[0] ??
    refuse(
      `${quoted(plain(text))} is not a severity`,
      `${SEVERITY_HELP} Write "none" where nothing was found, and \\| for a | in a table's cell.`,
      line,
    )
  );
}
