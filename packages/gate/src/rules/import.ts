import fs from "node:fs";
import path from "node:path";
import {
  diskSource,
  type FileSource,
  type NotMeasured,
  ProofmarkError,
  readText,
  refuseLinkOut,
  writeFileAtomic,
} from "@proofmark/core";
import { type Repository, roleOf } from "@proofmark/diff-census";
import {
  findGuides,
  type Guide,
  IMPORTED_REGISTRY_FILE,
  type ImportResult,
  importedSkill,
  importGuides,
  type LoadedGuides,
  namedGuides,
  REPOSITORY_SKILLS_ROOTS,
} from "@proofmark/registry-discovery";
import { type RepositoryOptions, withRepository } from "../open";
import { pathWithin } from "../path-within";
import { readPolicy } from "../policy/read";

export interface ImportOptions extends RepositoryOptions {
  /** Guides of any name, relative to the current folder. Default: every guide that git does not ignore. */
  files?: readonly string[];
  /** The skill's folder, relative to the current one. */
  out?: string | undefined;
  dryRun?: boolean;
}

export interface RuleImport extends Omit<ImportResult, "text"> {
  schemaVersion: 1;
  registry: string;
  dryRun: boolean;
  /** The files that were written, or would be. */
  changed: string[];
  guides: string[];
  notes: string[];
  notMeasured: NotMeasured[];
}

const SKILL_NAME = "project-rules";

/** Drafts a registry and its skill from agent guides, or brings an earlier draft up to date. */
export function importRules(options: ImportOptions = {}): Promise<RuleImport> {
  return withRepository(options, async (repository) => {
    const { root } = repository;
    const { guides, notMeasured } = await loadGuides(repository, options.files ?? []);
    const source = diskSource(root);
    const { discovery } = await readPolicy(source, { root, trees: [source] });
    const folder = options.out === undefined ? defaultFolder(root) : path.resolve(options.out);
    const nameOf = (file: string) => pathWithin(root, file) ?? file;
    const [registryFile, skillFile] = [path.join(folder, IMPORTED_REGISTRY_FILE), path.join(folder, "SKILL.md")];
    if (options.out === undefined) for (const file of [registryFile, skillFile]) refuseLinkOut(root, file);
    const [registry, existing, skill] = [
      nameOf(registryFile),
      await textIfAny(registryFile),
      await textIfAny(skillFile),
    ];
    const others = discovery.registries.filter((other) => other.path !== registry);
    const { text, rules, leftOut } = await importGuides({
      guides,
      path: registry,
      existing,
      takenIds: others.flatMap((other) => other.rules.map(({ id }) => id)),
      exists: (guide) => fs.existsSync(path.join(root, guide)),
    });

    const writes = new Map<string, string>();
    if (rules.length > 0 && text !== existing) writes.set(registryFile, text);
    if (rules.length > 0 && skill === undefined) writes.set(skillFile, importedSkill(path.basename(folder)));
    const roots = discovery.rootsSearched.map((searched) => nameOf(path.resolve(root, searched.path)));
    const isUndeclared =
      skill !== undefined && !(skill.includes("standards-registry") && skill.includes(IMPORTED_REGISTRY_FILE));
    const ignoredBy = pathWithin(root, registryFile) && (await repository.ignoreRule(registry));
    const notes = [
      !roots.some((one) => registry.startsWith(`${one}/`)) &&
        `${nameOf(folder)} is in no skills root. Add its parent to \`skillsRoots\` in proofmark.yml, or no rule applies.`,
      isUndeclared &&
        `Add \`standards-registry: ${IMPORTED_REGISTRY_FILE}\` to the frontmatter of ${nameOf(skillFile)}, or no rule applies.`,
      ignoredBy &&
        `Git ignores ${registry} (${ignoredBy}). No rule applies until you add its folder with \`git add -f\`.`,
    ].filter((note): note is string => Boolean(note) && rules.length > 0);
    const dryRun = options.dryRun ?? false;
    if (!dryRun) for (const [file, content] of writes) await writeFileAtomic(file, content);
    const [changed, read] = [[...writes.keys()].map(nameOf), [...new Set(guides.map((guide) => guide.path))]];
    return { schemaVersion: 1, registry, dryRun, changed, guides: read, rules, leftOut, notes, notMeasured };
  });
}

async function loadGuides(repository: Repository, files: readonly string[]): Promise<LoadedGuides> {
  const { root, bare } = repository;
  if (bare) {
    throw new ProofmarkError("BARE_REPOSITORY", "This is a bare repository, so there is nowhere to write rules.", {
      help: "Run the command in a checkout.",
    });
  }
  const found =
    files.length > 0
      ? await namedGuides(diskSource(root), await Promise.all(files.map((file) => readNamed(root, file))))
      : await ownGuides((await repository.snapshot("worktree")).source);
  if (found.guides.length > 0) return found;
  const [unread] = found.notMeasured;
  const cause = unread
    ? `${unread.what}: ${unread.reason}.`
    : "No agent guide, such as CLAUDE.md or AGENTS.md, was found.";
  throw new ProofmarkError("GUIDE_MISSING", cause, {
    help: "Name a Markdown file of rules, as in `proofmark rules import CONTRIBUTING.md`.",
  });
}

function ownGuides(source: FileSource): Promise<LoadedGuides> {
  const isOwn = (folder: string) =>
    !["vendored", "fixture", "snapshot", "generated"].includes(roleOf(`${folder}/AGENTS.md`));
  return findGuides(source, isOwn);
}

/** A file outside the repository goes by its name alone, so that no path of this machine is committed. */
async function readNamed(root: string, file: string): Promise<Omit<Guide, "paths">> {
  const text = await textIfAny(file);
  if (text !== undefined) return { path: pathWithin(root, file) ?? path.basename(file), text };
  throw new ProofmarkError("GUIDE_MISSING", `There is no file ${file}.`, {
    help: "Name a guide from the current folder, or name none to import them all.",
  });
}

async function textIfAny(file: string): Promise<string | undefined> {
  if (!fs.existsSync(file)) return undefined;
  const real = fs.realpathSync(file);
  const text = await readText(diskSource(path.dirname(real)), path.basename(real));
  if (text !== undefined) return text;
  throw new ProofmarkError("FILE_UNREADABLE", `${file} is not a text file.`, {
    help: "Name a file that is saved as UTF-8 or UTF-16. Nothing was changed.",
  });
}

/** Where an earlier import is; else in the first skills root that exists. */
function defaultFolder(root: string): string {
  const folders = REPOSITORY_SKILLS_ROOTS.map((name) => path.join(root, name, SKILL_NAME));
  const found =
    folders.find((folder) => fs.existsSync(folder)) ?? folders.find((folder) => fs.existsSync(path.dirname(folder)));
  return found ?? path.join(root, ".claude/skills", SKILL_NAME);
}
