import os from "node:os";
import path from "node:path";
import { diskSource, type FileSource, ProofmarkError } from "@proofmark/core";
import { HOME_SKILLS_ROOTS, REPOSITORY_SKILLS_ROOTS, type SkillsRoot } from "@proofmark/registry-discovery";
import { pathWithin } from "../path-within";

/** What lies around the tree that a policy is read from. */
export interface Surroundings {
  /** The worktree, where a root that git does not track is looked for. */
  root: string | undefined;
  /** A root that any of these holds is tracked. */
  trees: readonly FileSource[];
  /** Searched before the repository's roots, and after them. */
  before?: readonly SkillsRoot[];
  after?: readonly SkillsRoot[];
}

/** The usual roots in `source`, and those that the policy's `skillsRoots` names. */
export async function rootsFor(
  source: FileSource,
  named: readonly string[],
  surroundings: Surroundings,
): Promise<SkillsRoot[]> {
  // A source that names no folder on disk has no link followed out of it.
  const within: FileSource = { list: (folder) => source.list(folder), read: (file) => source.read(file) };
  const roots = [
    ...(surroundings.before ?? []),
    ...REPOSITORY_SKILLS_ROOTS.map((label) => ({ label, source: within, path: label })),
    ...(await Promise.all(named.map((name) => namedRoot(rootLabel(name), within, surroundings)))),
    ...(surroundings.after ?? []),
  ];
  return roots.filter((root, index) => roots.findIndex(({ label }) => label === root.label) === index);
}

export function rootLabel(name: string): string {
  return path.posix.normalize(name.replaceAll("\\", "/")).replace(/(.)\/$/, "$1");
}

async function namedRoot(label: string, source: FileSource, { root, trees }: Surroundings): Promise<SkillsRoot> {
  const onDisk = (directory: string) => ({ label, source: diskSource(directory), path: "" });
  if (/^~(\/|$)/.test(label)) return onDisk(path.join(os.homedir(), label.slice(1)));
  if (path.isAbsolute(label)) return onDisk(label);
  const inside = label === "." ? "" : label;
  const isTracked = (await Promise.all(trees.map((tree) => tree.list(inside)))).some((entries) => entries?.length);
  return isTracked || root === undefined ? { label, source, path: inside } : onDisk(path.join(root, label));
}

export function homeRoots(): SkillsRoot[] {
  const source = diskSource(os.homedir());
  return HOME_SKILLS_ROOTS.map((name) => ({ label: `~/${name}`, source, path: name }));
}

/** Folders that the caller named, relative to the current one. Each must exist. */
export function explicitRoots(names: readonly string[], root: string | undefined): Promise<SkillsRoot[]> {
  return Promise.all(
    names.map(async (name) => {
      const source = diskSource(name);
      if (await source.list("")) return { label: pathWithin(root, name) ?? source.directory, source, path: "" };
      throw new ProofmarkError("SKILLS_ROOT_MISSING", `The skills root ${name} is not a folder.`, {
        help: "Give --skills-root a folder that holds skills, or leave it out.",
      });
    }),
  );
}
