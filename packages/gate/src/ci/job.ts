import fs from "node:fs";
import { type Environment, ProofmarkError } from "@proofmark/core";
import type { Commit, CommitGraph, Repository } from "@proofmark/diff-census";
import { type Forge, type ForgeEvent, OBJECT_ID } from "./event";
import { github } from "./github";
import { gitlab } from "./gitlab";

/** What a job is to compare. */
export interface Sides {
  head: Commit;
  /** Undefined for the empty tree. */
  base: Commit | undefined;
  /** Where policy is read. Default: the base. */
  target?: Commit;
  ref?: string | undefined;
  reason: string;
  /** What this choice leaves unjudged. */
  gap?: { what: string; reason: string };
}

/** A CI job, and the commits that its checkout holds. */
export class Job {
  private constructor(
    readonly forge: Forge,
    readonly event: ForgeEvent,
    readonly commits: CommitGraph,
    readonly checkedOut: Commit,
  ) {}

  /** Undefined outside a forge's CI, and for another repository, such as one that the project's tests made. */
  static async of({ root, commits }: Repository, env: Environment): Promise<Job | undefined> {
    const forge = github(env) ?? gitlab(env);
    const checkedOut = forge && (await commits.find("HEAD"));
    if (!forge || !checkedOut) return undefined;
    const holds = async (id: string | undefined) => OBJECT_ID.test(id ?? "") && (await commits.find(id ?? ""));
    if (isSameFolder(forge.workspace, root) || (await holds(forge.commit)))
      return new Job(forge, forge.event(), commits, checkedOut);
    const event = readable(forge);
    return event && (await holds(event.head)) ? new Job(forge, event, commits, checkedOut) : undefined;
  }

  async find(id: string | undefined): Promise<Commit | undefined> {
    return id === undefined ? undefined : this.commits.find(id);
  }

  async contains(later: Commit, earlier: Commit): Promise<boolean> {
    return (await this.commits.mergeBase(earlier, later))?.id === earlier.id;
  }

  async remoteTip(branch: string | undefined): Promise<Commit | undefined> {
    return this.find(branch && `refs/remotes/origin/${branch}`);
  }

  /** The event's commit, with any that the job made on top of it. */
  async head(): Promise<Commit> {
    const { head: id, title } = this.event;
    if (id === undefined) return this.checkedOut;
    const head = await this.find(id);
    if (head) return (await this.contains(this.checkedOut, head)) ? this.checkedOut : head;
    throw new ProofmarkError("CI_HEAD_MISSING", `The checkout does not hold ${id.slice(0, 8)}, the head of ${title}.`, {
      help: this.startsOnTarget()
        ? TARGET_HELP
        : "Check out the commit that the job is for, or name the change with `--base REF --head REF`.",
    });
  }

  /** Undefined for a first commit. */
  async parentOf({ parents: [id] }: Commit, what: string): Promise<Commit | undefined> {
    const parent = await this.find(id);
    if (id !== undefined && !parent) throw this.lacks(what);
    return parent;
  }

  lacks(what: string): ProofmarkError {
    return this.commits.shallow
      ? new ProofmarkError("SHALLOW_CLONE", `This is a shallow clone, and ${what} was not fetched.`, {
          help: this.forge.deepen,
        })
      : new ProofmarkError("NO_MERGE_BASE", `The checkout does not hold ${what}.`, {
          help: `${this.forge.deepen} If it has that, fetch the target and name it with \`--base REF\`.`,
        });
  }

  nothingToJudge(): ProofmarkError {
    const message = `The base of ${this.event.title} is its head, so nothing would be judged.`;
    return new ProofmarkError("CI_NO_CHANGE", message, {
      help: this.startsOnTarget()
        ? TARGET_HELP
        : "Check out the change and not its target. If it has no commits yet, push one.",
    });
  }

  private startsOnTarget(): boolean {
    return this.event.kind === "request" && this.event.startsOnTarget === true;
  }
}

const TARGET_HELP =
  "`pull_request_target` checks out the target, not the change. Run Proofmark on `pull_request`: it needs no secret.";

function readable(forge: Forge): ForgeEvent | undefined {
  try {
    return forge.event();
  } catch (error) {
    if (error instanceof ProofmarkError) return undefined;
    throw error;
  }
}

function isSameFolder(one: string | undefined, other: string): boolean {
  return Boolean(one && fs.existsSync(one) && fs.realpathSync.native(one) === fs.realpathSync.native(other));
}
