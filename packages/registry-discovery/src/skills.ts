import type { NotMeasured } from "@proofmark/core";
import { joinPath, type Place, resolve, UNREACHABLE } from "./resolve";
import type { SkillsRoot } from "./skills-root";
import { type Folder, walk } from "./walk";

export interface Skill {
  name: string;
  folder: Folder;
  /** "SKILL.md", in the case that it was saved in. */
  fileName: string;
  /** How to report a file that was reached from the skill's folder by `relative`. */
  labelOf(place: Place, relative: string): string;
}

/** A SKILL.md in one of these, inside a skill, is that skill's sample and not an installed skill. */
const RESOURCE_FOLDER = /^(?:assets|references?|scripts|templates?|examples?|fixtures|tests?|evals)$/i;

export async function findSkills(
  root: SkillsRoot,
): Promise<{ existed: boolean; skills: Skill[]; notMeasured: NotMeasured[] }> {
  const top = await resolve({ source: root.source, path: "" }, root.path);
  if (top.kind === "missing" || top.kind === "file") return { existed: false, skills: [], notMeasured: [] };
  if (top.kind !== "directory") {
    const reason = `not searched: ${UNREACHABLE[top.kind]}`;
    return { existed: false, skills: [], notMeasured: [{ what: root.label, reason }] };
  }
  const { files, notMeasured } = await walk(top, root.label.replace(/\/$/, ""), {
    wants: (name) => name.toLowerCase() === "skill.md",
    skips: (name, skillFiles) => skillFiles.length > 0 && RESOURCE_FOLDER.test(name),
  });
  const skills = files.map(({ folder, name }) => ({
    name: folder.label.split("/").at(-1) ?? "",
    folder,
    fileName: name,
    labelOf: (place: Place, relative: string) => realLabel(root, place) ?? joinPath(folder.label, relative),
  }));
  return { existed: true, skills, notMeasured };
}

/** A label such as `~/.claude/skills` for the path `.claude/skills` tells how to spell any path in that source. */
function realLabel({ label, path, source }: SkillsRoot, place: Place): string | undefined {
  if (place.source !== source || path === "" || !`/${label}`.endsWith(`/${path}`)) return undefined;
  return label.slice(0, -path.length) + place.path;
}
