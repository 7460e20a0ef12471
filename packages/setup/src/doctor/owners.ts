import type { Project } from "@proofmark/gate";
import ignore from "ignore";
import { findJobs } from "../ci/forges";
import { PIPELINE_FILE } from "../ci/include";
import { ACCEPTED, SAMPLE_IN } from "../ignored";
import { textIn } from "../project-file";
import { ok, type Verdict, warning } from "./diagnosis";

/** In the order in which the forges look. */
const PLACES = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"];

export function examineOwners({ root, policyFiles }: Project): Verdict {
  const file = PLACES.find((place) => textIn(root, place) !== "");
  const isOwned = ownership(file ? textIn(root, file) : "");
  const jobs = findJobs(root).flatMap(({ forge, name }) => (forge === "gitlab" ? [PIPELINE_FILE, name] : [name]));
  const wanted = [...new Set(["proofmark.yml", ...policyFiles, ...jobs, ACCEPTED, file ?? PLACES[0] ?? ""])];
  const bare = wanted.filter((one) => !isOwned(SAMPLE_IN[one] ?? one));
  if (bare.length === 0) return ok(`${file} covers the policy and acceptances`);
  return warning(
    `nobody must approve a change to ${bare.join(", ")}`,
    `Add ${bare.map((one) => `\`/${one} @OWNER\``).join(", ")} to ${file ?? PLACES[0]}, and require code owners' review on the default branch.`,
  );
}

/** The last matching line decides, and one that names nobody takes ownership away. */
function ownership(text: string): (file: string) => boolean {
  let sectionHasOwners = false;
  const rules = text.split("\n").flatMap((line) => {
    const [pattern = "", ...owners] = line
      .replace(/(^|\s)#.*/, "")
      .trim()
      .split(/(?<!\\)\s+/);
    // GitLab gives a section's owners to the lines in it.
    if (/^\^?\[/.test(pattern)) sectionHasOwners = line.includes("@");
    else if (pattern !== "")
      return [
        { pattern, matcher: ignore({ ignorecase: false }).add(pattern), owned: owners.length > 0 || sectionHasOwners },
      ];
    return [];
  });
  // Unlike in .gitignore, `dir/*` does not reach into the folders below.
  const reaches = (pattern: string, file: string) =>
    !pattern.endsWith("/*") || file.split("/").length === pattern.replace(/^\//, "").split("/").length;
  return (file) =>
    !/^(\.\.|~)?\//.test(file) &&
    rules.findLast(({ pattern, matcher }) => matcher.ignores(file) && reaches(pattern, file))?.owned === true;
}
