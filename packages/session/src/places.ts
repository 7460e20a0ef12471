import fs from "node:fs";
import path from "node:path";
import { type Environment, readStored, writeStored } from "@proofmark/core";
import { type Checkout, commonDirectory, findCheckout } from "@proofmark/diff-census";
import { BaselineStore, stateDirectory } from "@proofmark/gate";

/** The worktrees that an event may concern. */
export interface Places {
  /** The one that the agent's shell is in, if the session may judge it. */
  here: Checkout | undefined;
  /** Where the session began, when that is another. */
  home: Checkout | undefined;
}

export function knows({ gitDirectory }: Checkout, session: string): boolean {
  return fs.existsSync(new BaselineStore(stateDirectory(gitDirectory)).fileOf(session));
}

/** A payload's folder follows the agent's `cd`: into a subfolder, a submodule, a linked worktree, or somebody else's clone. */
export function placesOf(cwd: string, session: string, env: Environment): Places {
  const here = worktreeAt(cwd);
  const project = env.CLAUDE_PROJECT_DIR ? worktreeAt(env.CLAUDE_PROJECT_DIR) : undefined;
  const candidates = [project];
  for (let outer = here && above(here); outer; outer = above(outer)) candidates.push(outer);
  const main = here && commonDirectory(here.gitDirectory);
  if (main && main !== here.gitDirectory) candidates.push(worktreeAt(path.dirname(main)));
  const home = candidates.find((one) => one && one.root !== here?.root && knows(one, session));
  if (!here || !home) return { here, home };
  const isOurs = here.root.startsWith(home.root + path.sep) || main === commonDirectory(home.gitDirectory);
  return { here: isOurs || knows(here, session) ? here : undefined, home };
}

/** Every worktree that the session has been in. */
export function visited({ here, home }: Places, session: string): Checkout[] {
  const start = home ?? here;
  const roots = start
    ? [readStored(visitsOf(start, session)) ?? []].flat().map((root) => worktreeAt(String(root)))
    : [];
  const all = [here, home, ...roots.filter((one) => one && knows(one, session))].filter((one) => one !== undefined);
  return [...new Map(all.map((one) => [one.root, one])).values()];
}

export function noteVisit(home: Checkout, here: Checkout, session: string): void {
  const file = visitsOf(home, session);
  writeStored(file, [...new Set([readStored(file) ?? [], here.root].flat())]);
}

function visitsOf(home: Checkout, session: string): string {
  return path.join(stateDirectory(home.gitDirectory), "visits", `${session}.json`);
}

function above({ root }: Checkout): Checkout | undefined {
  return root === path.dirname(root) ? undefined : worktreeAt(path.dirname(root));
}

function worktreeAt(directory: string): Checkout | undefined {
  const real = fs.existsSync(directory) ? fs.realpathSync.native(directory) : path.resolve(directory);
  const found = findCheckout(real);
  if (!found || found.root !== found.gitDirectory) return found;
  // From inside `.git`, the worktree is the folder around it.
  return path.basename(found.root) === ".git" ? findCheckout(path.dirname(found.root)) : undefined;
}
