import { posix } from "node:path";
import { compareText, groupBy, shorten } from "@proofmark/core";
import type { SelectedRule } from "@proofmark/registry-discovery";
import type { SkillCall } from "./agent-state";
import type { CriteriaManifest } from "./manifest-schema";

type Ledger = CriteriaManifest["ledger"];

export function selfReportOf(calls: readonly SkillCall[] | undefined): CriteriaManifest["selfReport"] {
  if (calls === undefined) return "absent";
  return calls.length === 0 ? "empty" : "declared";
}

/** Which skills apply is derived from the change. What the agent declares is only compared with it. */
export function ledgerOf(selected: readonly SelectedRule[], changed: string[], calls: readonly SkillCall[]): Ledger {
  const entries = [...groupBy(selected, ({ registry }) => registry.skill)]
    .map(([skill, rules]) => ({
      skill,
      ruleIds: rules.map(({ rule }) => rule.id),
      paths: [...new Set(rules.flatMap(({ paths }) => paths))].sort(compareText),
    }))
    .sort((a, b) => compareText(a.skill, b.skill));
  return { source: "derived", entries, declared: calls.map((call) => bind(call, entries, changed)) };
}

function bind(call: SkillCall, entries: Ledger["entries"], changed: string[]): Ledger["declared"][number] {
  const skill = call.skill === undefined ? null : shorten(call.skill, 200);
  const flagged = (reason: string) => ({ skill, status: "flagged" as const, paths: [], reason });
  if (skill === null) return flagged("it names no skill");
  if (call.files.length > 0) {
    const claimed = new Set(call.files.flatMap(spellingsOf));
    const paths = changed.filter((path) => claimed.has(path));
    return paths.length > 0 ? { skill, status: "bound", paths } : flagged("none of the files that it names changed");
  }
  // Hosts write a plugin's skill as `plugin:skill`.
  const name = skill.split(":").at(-1)?.toLowerCase();
  const paths = entries.find((entry) => entry.skill.toLowerCase() === name)?.paths;
  return paths ? { skill, status: "bound", paths } : flagged("it names no file, and none of its rules was selected");
}

/** An absolute path may come from another checkout, so each of its endings could be the repository's path. */
function spellingsOf(file: string): string[] {
  const path = posix.normalize(file.replaceAll("\\", "/"));
  if (!/^(?:[a-z]:)?\//i.test(path)) return [path];
  const names = path.split("/").slice(-100);
  return names.map((_, index) => names.slice(index).join("/"));
}
