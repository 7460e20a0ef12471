import fs from "node:fs";
import { decodeText, type Environment, messageOf, printable } from "@proofmark/core";
import { branchName, commitId, type Forge, type ForgeEvent, unusableEvent } from "./event";

/** GitHub sends none over 25 MB. */
const MAX_PAYLOAD_BYTES = 32 * 2 ** 20;
/** The lowest limit that GitHub has documented: a push's list of this length may have been cut. */
const MAX_LISTED_COMMITS = 20;
const BRANCHES = "refs/heads/";

export function github(env: Environment): Forge | undefined {
  if (env.GITHUB_ACTIONS !== "true" || !env.GITHUB_EVENT_NAME) return undefined;
  return {
    name: "GitHub",
    workspace: env.GITHUB_WORKSPACE,
    commit: env.GITHUB_SHA,
    deepen: "Give actions/checkout `fetch-depth: 0`.",
    event: () => eventOf(env, readPayload(env.GITHUB_EVENT_PATH)),
  };
}

function eventOf(env: Environment, payload: unknown): ForgeEvent {
  const field = (name: string) => name.split(".").reduce((value, key) => Object(value)[key], payload);
  const id = (name: string) => commitId(field(name), `The event's ${name}`);
  const branch = (name: string) => branchName(field(name), `The event's ${name}`);
  const name = env.GITHUB_EVENT_NAME ?? "";
  const commit = commitId(env.GITHUB_SHA, "GITHUB_SHA");

  if (name.startsWith("pull_request")) {
    const startsOnTarget = name === "pull_request_target";
    return {
      kind: "request",
      title: "the pull request",
      head: id("pull_request.head.sha"),
      branch: branch("pull_request.base.ref") ?? branchName(env.GITHUB_BASE_REF, "GITHUB_BASE_REF"),
      isFork: field("pull_request.head.repo.full_name") !== field("pull_request.base.repo.full_name"),
      tip: id("pull_request.base.sha"),
      merge: startsOnTarget ? undefined : commit,
      startsOnTarget,
    };
  }
  if (name === "merge_group") {
    return {
      kind: "queue",
      title: "the merge queue's entry",
      head: id("merge_group.head_sha") ?? commit,
      branch: branch("merge_group.base_ref")?.replace(/^refs\/heads\//, ""),
      isFork: false,
      onto: id("merge_group.base_sha"),
      isOwnMerge: false,
    };
  }
  const defaultBranch = branch("repository.default_branch");
  if (name !== "push" || field("deleted") === true)
    return { kind: "run", title: `the ${printable(name)} run`, head: commit, defaultBranch };
  if (field("before") === undefined) throw unusableEvent("GITHUB_EVENT_PATH names no payload of a push.");
  const ref = branch("ref") ?? branchName(env.GITHUB_REF, "GITHUB_REF");
  return {
    kind: "push",
    title: "the push",
    // For an annotated tag, `after` is the tag's own id.
    head: commit ?? id("after"),
    branch: ref?.startsWith(BRANCHES) ? ref.slice(BRANCHES.length) : undefined,
    defaultBranch,
    before: id("before"),
    oldest: field(`commits.${MAX_LISTED_COMMITS - 1}`) === undefined ? id("commits.0.id") : undefined,
  };
}

/** A container may be given the variables without the file. */
function readPayload(file: string | undefined): unknown {
  const stats = file ? fs.statSync(file, { throwIfNoEntry: false }) : undefined;
  if (!file || !stats) return {};
  try {
    if (!stats.isFile() || stats.size > MAX_PAYLOAD_BYTES) throw new Error("it is not a file of up to 32 MiB");
    return JSON.parse(decodeText(fs.readFileSync(file)) ?? "");
  } catch (error) {
    const cause = error instanceof SyntaxError ? "it is not JSON" : messageOf(error);
    throw unusableEvent(printable(`Cannot read the event in ${file} (GITHUB_EVENT_PATH): ${cause}.`));
  }
}
