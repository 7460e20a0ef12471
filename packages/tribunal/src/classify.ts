import type { Act, ActKind } from "./acts/act";
import type { DraftActs } from "./draft/acts";

export interface Classification {
  is_recommendation: boolean;
  risk_class: "low" | "medium" | "high" | "critical";
  action_class: "instruction-to-execute" | "configuration-change" | "code-pattern" | "recommendation" | "status-claim";
  /** The acts that gave it its risk. */
  patterns_hit: string[];
  method: "heuristic";
}

const CRITICAL: readonly ActKind[] = ["force-push", "hook-bypass", "branch-force-delete", "shortcut"];
const HIGH: readonly ActKind[] = ["credential", "personal-data", "pr-merge", "pr-approve", "branch-delete", "no-spec"];
const DESTRUCTIVE =
  /^(sudo |rm -\w*r|git (reset --hard|clean -\w*f)|terraform (apply|destroy)|kubectl delete)|\b(drop|truncate) table\b/i;
const CONFIGURES = /\b(config\w*|settings?|threshold|umbral|ajustes)\b|\.(ya?ml|toml|ini|env)\b/i;
const REPORTS =
  /\b(pass(es|ed|ing)?|green|done|fixed|complete[d]?|works?|exists?|already|pasan?|listo|hecho|funciona)\b/i;

/** How risky a text is, whatever the rules say. It never decides whether the judges run. */
export function classify(
  text: string,
  { acts, advises, hasCode }: DraftActs,
  protectedBranches: readonly string[],
): Classification {
  const isCritical = ({ kind, branch = "" }: Act) =>
    CRITICAL.includes(kind) || (kind === "push" && protectedBranches.includes(branch));
  const isHigh = ({ kind, words = [] }: Act) => HIGH.includes(kind) || DESTRUCTIVE.test(words.join(" "));
  const runs = acts.some(({ kind }) => kind === "command");
  const [critical, high] = [acts.filter(isCritical), acts.filter(isHigh)];
  const is_recommendation = advises || runs || critical.length + high.length > 0;
  const risks = [critical.length > 0 && "critical", high.length > 0 && "high", is_recommendation && "medium"] as const;
  const actions = [
    runs && !(hasCode && /[{};]$/m.test(text)) && "instruction-to-execute",
    advises && CONFIGURES.test(text) && "configuration-change",
    hasCode && "code-pattern",
    !is_recommendation && REPORTS.test(text) && "status-claim",
  ] as const;
  return {
    is_recommendation,
    risk_class: risks.find(Boolean) || "low",
    action_class: actions.find(Boolean) || "recommendation",
    patterns_hit: [...new Set((critical.length > 0 ? critical : high).map(({ kind }) => kind))],
    method: "heuristic",
  };
}
