import os from "node:os";
import path from "node:path";
import { diskSource, type Environment, linkOutOf, ProofmarkError, readText } from "@proofmark/core";
import { type Checkout, readCheckout } from "@proofmark/diff-census";
import { findProfile, loadMemories, loadRulebook, type Memories, type Rulebook } from "@proofmark/tribunal";
import { type Policy, readPolicy } from "../policy/read";

/** What a worktree, and its user, have written down. */
export interface Written {
  policy: Policy;
  rulebook: Rulebook;
  protectedBranches: string[];
  /** On disk. */
  memoryFolders: string[];
  memories(): Promise<Memories>;
  profile(): Promise<{ path: string; text: string } | undefined>;
}

const MEMORY_FOLDERS = [
  ".claude/memory",
  ".claude/external-memory/auto",
  ".claude/rules/domain/feedback",
  "memory",
  "~/.claude/external-memory/auto",
  "~/.savia-memory/auto",
];

interface Options {
  /** The text that is to be judged. Without it, every domain's rules are read. */
  about?: string;
  /** A broken policy counts as none, so that the guides still hold. Default: it throws. */
  despiteFaults?: boolean;
}

export async function readWritten(
  checkout: Checkout,
  env: Environment,
  { about, despiteFaults }: Options = {},
): Promise<Written> {
  const { root } = checkout;
  const source = diskSource(root);
  const policy = await readPolicy(source, { root, trees: [source] });
  if (policy.problems[0] && !despiteFaults) throw policy.problems[0];
  const { bind: bindings, specs, protectedBranches, memory, profile } = policy.config.tribunal;
  const home = env.HOME ?? os.homedir();
  const onDisk = (name: string) =>
    path.resolve(
      root,
      name.replace(/^~(?=\/|$)/, () => home),
    );
  const usual = [
    ...MEMORY_FOLDERS.filter((name) => !linkOutOf(root, path.join(root, name))),
    `~/.claude/projects/${root.replace(/[^A-Za-z\d]/g, "-")}/memory`,
  ];
  const folders = [
    ...(memory ?? usual),
    ...(env.RECOMMENDATION_TRIBUNAL_MEMORY_DIR ? [env.RECOMMENDATION_TRIBUNAL_MEMORY_DIR] : []),
  ];
  return {
    policy,
    rulebook: await loadRulebook(source, { about, registries: policy.discovery.registries, bindings, specs }),
    protectedBranches: protectedBranches ?? [
      ...new Set(["main", "master", readCheckout(checkout, env).defaultBranch ?? "main"]),
    ],
    memoryFolders: folders.map(onDisk),
    memories: () =>
      loadMemories(folders.map((name) => ({ label: name.replace(/\/$/, ""), source: diskSource(onDisk(name)) }))),
    profile: () =>
      profile === undefined ? findProfile([source, diskSource(home)]) : namedProfile(profile, onDisk(profile)),
  };
}

async function namedProfile(name: string, file: string): Promise<{ path: string; text: string }> {
  const text = await readText(diskSource(path.dirname(file)), path.basename(file));
  if (text !== undefined) return { path: name, text };
  throw new ProofmarkError("PROFILE_MISSING", `The profile ${name} is not a text file.`, {
    help: "Correct `tribunal.profile`, or remove it.",
  });
}
