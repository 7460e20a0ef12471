import fs from "node:fs";
import path from "node:path";
import { type Environment, ProofmarkError, printable } from "@proofmark/core";
import { EMPTY_TREES } from "./backend";
import { gitFailed, runGit } from "./process";

export interface Location {
  root: string;
  bare: boolean;
  gitDirectory: string;
  shallow: boolean;
  emptyTree: string;
}

const QUESTIONS = "--is-inside-work-tree --show-object-format --is-shallow-repository --show-cdup --absolute-git-dir";

export function realDirectory(directory: string): string {
  try {
    const real = fs.realpathSync(directory);
    if (fs.statSync(real).isDirectory()) return real;
  } catch {
    // Reported below, like a file.
  }
  throw new ProofmarkError("DIRECTORY_MISSING", `${printable(directory)} is not a directory that can be read.`, {
    help: "Give `--repo` a directory inside a git repository.",
  });
}

export function notARepository(directory: string): ProofmarkError {
  return new ProofmarkError("NOT_A_REPOSITORY", `${printable(directory)} is not inside a git repository.`, {
    help: "Run the command in a repository, name one with `--repo DIR`, or judge a patch with `--diff FILE`.",
  });
}

/** Undefined when there is no repository at or above the directory. */
export async function locate(cwd: string, env: Environment): Promise<Location | undefined> {
  const { code, records, stderr } = await runGit({ cwd, env }, ["rev-parse", ...QUESTIONS.split(" ")], {
    accept: [0, 128],
  });
  if (code !== 0) return refuse(cwd, stderr);
  const [inside, format, shallow, ...rest] = (records[0] ?? "").slice(0, -1).split("\n");
  const bare = inside !== "true";
  const gitDirectory = path.resolve(bare ? (rest.at(-1) ?? "") : rest.slice(1).join("\n"));
  if (bare && path.basename(gitDirectory) === ".git" && cwd.startsWith(gitDirectory)) {
    return locate(path.dirname(gitDirectory), env);
  }
  return {
    root: bare ? gitDirectory : path.resolve(cwd, rest[0] ?? ""),
    bare,
    gitDirectory,
    shallow: shallow === "true",
    emptyTree: format === "sha256" ? EMPTY_TREES.sha256 : EMPTY_TREES.sha1,
  };
}

/** An inherited path, such as the index that `git commit -a` hands to its hook, when it belongs to this repository. */
export function inheritedPath(value: string | undefined, root: string, owner: string): string | undefined {
  const given = value && path.resolve(root, value);
  if (!given || !fs.existsSync(given)) return undefined;
  const real = fs.realpathSync(given);
  return path.dirname(real) === owner ? real : undefined;
}

function refuse(cwd: string, stderr: string): undefined {
  if (stderr.includes("not a git repository")) return undefined;
  if (!/dubious ownership|unsafe repository/.test(stderr)) throw gitFailed("rev-parse", stderr);
  throw new ProofmarkError("REPOSITORY_UNTRUSTED", `Git refuses ${printable(cwd)}, because another user owns it.`, {
    help: "If you trust it, run `git config --global --add safe.directory PATH` with the repository's root.",
  });
}
