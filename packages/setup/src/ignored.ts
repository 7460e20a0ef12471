import { groupBy } from "@proofmark/core";
import type { Project } from "@proofmark/gate";

export const ACCEPTED = ".proofmark/accepted/";
const REPORTS = ".proofmark/verification/";
/** A folder that is filled later is judged by a file such as it will hold. */
export const SAMPLE_IN: Readonly<Record<string, string>> = {
  [ACCEPTED]: `${ACCEPTED}00000000-00000000.yml`,
  [REPORTS]: `${REPORTS}design-0001-000000.md`,
};
const NAMES_SHOWN = 3;

/** For each ignore rule that hides one of `files`, the policy or the acceptances: what is wrong, and the way out. */
export async function ignoredFiles(
  project: Project,
  files: readonly string[],
): Promise<{ message: string; fix: string }[]> {
  const wanted = [
    ...new Set([...project.filesToCommit, ...files, ACCEPTED, ...(project.needsDesignReviews ? [REPORTS] : [])]),
  ];
  const rules = await project.ignoreRules(wanted.map((name) => SAMPLE_IN[name] ?? name));
  const hidden = wanted.flatMap((name, at) => (rules[at] === undefined ? [] : { name, rule: rules[at] }));
  return [...groupBy(hidden, ({ rule }) => rule)].map(([rule, group]) => {
    const names = group.slice(0, NAMES_SHOWN).map(({ name }) => name);
    const more = group.length > names.length ? ` and ${group.length - names.length} more` : "";
    return {
      message: `${rule} hides ${names.join(", ")}${more}, which must be committed for CI and your team`,
      fix: "Remove that rule, or narrow it to personal files such as .claude/settings.local.json.",
    };
  });
}
