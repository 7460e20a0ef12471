import fs from "node:fs";
import path from "node:path";
import { type Check, isStartable } from "@proofmark/checks";
import { diskSource, globMatcher, type NotMeasured, ProofmarkError } from "@proofmark/core";
import { commonDirectory, type Repository, type Snapshot } from "@proofmark/diff-census";
import { ADR_FOLDERS } from "@proofmark/verification";
import { stateDirectory } from "./baseline/store";
import { type RepositoryOptions, withRepository } from "./open";
import { readPolicy } from "./policy/read";
import { rootLabel } from "./rules/roots";

/** What a tool that sets Proofmark up must know about a checkout. */
export interface Project {
  root: string;
  /** This worktree's state, and the state that all worktrees share. */
  stateDirectory: string;
  sharedStateDirectory: string;
  gitHooksDirectory: string;
  /** The files of the worktree's policy that could be read, and why the others could not. */
  policyFiles: string[];
  problems: ProofmarkError[];
  /** Files that look like a part of the policy, and are not read. */
  unread: NotMeasured[];
  /** Those of `policyFiles` that `check` sees only through git. */
  filesToCommit: string[];
  needsDesignReviews: boolean;
  checks: (Check & { startable: boolean })[];
  /** For each list of globs or folders, whether it matches a file that git sees. */
  matchesFiles(lists: readonly (readonly string[])[]): Promise<boolean[]>;
  hasAdrs(): Promise<boolean>;
  /** For each file, the rule that keeps it from being committed. A tracked file has none. */
  ignoreRules(files: readonly string[]): Promise<(string | undefined)[]>;
}

export function describeProject(options: RepositoryOptions = {}): Promise<Project> {
  return withRepository(options, async (repository) => {
    const { root, gitDirectory, bare } = repository;
    if (bare) {
      throw new ProofmarkError("BARE_REPOSITORY", "This is a bare repository, so no agent works in it.", {
        help: "Run the command in a checkout.",
      });
    }
    const source = diskSource(root);
    const policy = await readPolicy(source, { root, trees: [source] });
    const { files, verificationFile, discovery, problems, unread, config } = policy;
    const policyFiles = [...files, verificationFile ?? [], ...discovery.registries].flat().map(({ path }) => path);
    const readFromDisk = config.skillsRoots.map((folder) => `${rootLabel(folder)}/`);
    const matchesFiles: Project["matchesFiles"] = (lists) => withRepository(options, (again) => matching(again, lists));
    return {
      root,
      stateDirectory: stateDirectory(gitDirectory),
      sharedStateDirectory: stateDirectory(commonDirectory(gitDirectory)),
      gitHooksDirectory: await repository.hooksDirectory(),
      policyFiles,
      problems,
      unread,
      filesToCommit: policyFiles.filter((file) => !readFromDisk.some((folder) => file.startsWith(folder))),
      needsDesignReviews: policy.verification.design.enabled,
      checks: config.checks.map((check) => ({ ...check, startable: isStartable(check, root) })),
      matchesFiles,
      hasAdrs: async () => (await matchesFiles([ADR_FOLDERS.map((folder) => `${folder}**/*.{md,mdx}`)])).includes(true),
      ignoreRules: (names) => withRepository(options, (again) => ignoreRules(again, names)),
    };
  });
}

async function matching(repository: Repository, lists: readonly (readonly string[])[]): Promise<boolean[]> {
  if (lists.length === 0) return [];
  const matchers = lists.map((globs) => globMatcher(globs.flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`])));
  const unmatched = new Set(matchers);
  for await (const file of repository.listFiles((await repository.snapshot("worktree")).tree)) {
    for (const matches of unmatched) if (matches(file.path)) unmatched.delete(matches);
  }
  return matchers.map((matches) => !unmatched.has(matches));
}

async function ignoreRules(repository: Repository, files: readonly string[]): Promise<(string | undefined)[]> {
  const root = fs.realpathSync(repository.root);
  const rules: (string | undefined)[] = [];
  let worktree: Snapshot | undefined;
  for (const file of files) {
    // Git refuses a path that leads through a link.
    const name = path.relative(root, realPlace(path.resolve(root, file))).replaceAll(path.sep, "/");
    const isInside = !path.isAbsolute(name) && !name.startsWith("../");
    const rule = isInside ? await repository.ignoreRule(name) : undefined;
    if (rule !== undefined) worktree ??= await repository.snapshot("worktree");
    rules.push(rule !== undefined && (await worktree?.source.read(name)) === undefined ? rule : undefined);
  }
  return rules;
}

/** With the links among its folders followed. It need not exist. */
function realPlace(file: string): string {
  const folder = path.dirname(file);
  return path.join(fs.existsSync(folder) ? fs.realpathSync(folder) : realPlace(folder), path.basename(file));
}
