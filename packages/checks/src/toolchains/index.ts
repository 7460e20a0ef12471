import { diskSource, type Environment, type FileSource, groupBy, messageOf } from "@proofmark/core";
import type { Comparison, Repository } from "@proofmark/diff-census";
import { type Adapter, FORMATTER } from "./adapter";
import { biome } from "./adapters/biome";
import { detekt } from "./adapters/detekt";
import { eslint } from "./adapters/eslint";
import { golangciLint } from "./adapters/golangci-lint";
import { ktlint } from "./adapters/ktlint";
import { ruff } from "./adapters/ruff";
import { sarifCommand } from "./adapters/sarif-command";
import { swiftlint } from "./adapters/swiftlint";
import type { Bench } from "./base";
import { remembering } from "./config";
import type { Gap, ToolchainRequest, ToolchainResult } from "./contract";
import { introducedHits } from "./introduced";
import { locate } from "./job";
import { homesOf, type Survey, survey } from "./survey";

interface ToolchainOptions {
  repository: Repository;
  comparison: Comparison;
  env?: Environment;
  signal?: AbortSignal | undefined;
  onProgress?: ((status: string) => void) | undefined;
}

type Rule = ToolchainRequest["rules"][number];

const ADAPTERS = new Map<string, Adapter>([
  ["eslint", eslint],
  ["biome", biome],
  ["biomejs", biome],
  ["@biomejs/biome", biome],
  ["ruff", ruff],
  ["golangci-lint", golangciLint],
  ["golangci", golangciLint],
  ["ktlint", ktlint],
  ["detekt", detekt],
  ["swiftlint", swiftlint],
]);

class NotInstalled extends Error {}

/** Starts no process. Each result is "unknown", "unwired", or "not-run" when the files say that it is wired. */
export function inspectToolchains(requests: readonly ToolchainRequest[], head: FileSource): Promise<ToolchainResult[]> {
  const tree = remembering(head);
  return Promise.all(requests.map((request) => inspect(request, tree)));
}

/** The worktree must hold the head's files. A tool's fault is a result; only an abort throws. */
export async function runToolchains(
  requests: readonly ToolchainRequest[],
  { repository, comparison, env = process.env, signal, onProgress = () => {} }: ToolchainOptions,
): Promise<ToolchainResult[]> {
  const bench = { root: repository.root, repository, comparison, env, signal, onProgress };
  const tree = remembering(diskSource(repository.root));
  const results: ToolchainResult[] = [];
  for (const request of requests) {
    signal?.throwIfAborted();
    const { name } = request;
    const adapter = adapterFor(request);
    try {
      const wiring = await inspect(request, tree);
      results.push(adapter && wiring.status === "not-run" ? await run(request, adapter, bench) : wiring);
    } catch (error) {
      signal?.throwIfAborted();
      results.push(
        error instanceof NotInstalled
          ? unrun(name, "missing", error.message, `install ${name} in the project, or put it on the PATH`)
          : unrun(name, "crashed", messageOf(error), `run ${name} yourself, and correct what stops it`),
      );
    }
  }
  return results;
}

function adapterFor({ name, command }: ToolchainRequest): Adapter | undefined {
  return command?.length ? sarifCommand(command) : ADAPTERS.get(name.trim().toLowerCase().replace(/[ _]/g, "-"));
}

function unrun(name: string, status: ToolchainResult["status"], detail: string, help: string): ToolchainResult {
  return { name, status, detail, help, rules: [], hits: [] };
}

function pathsOf({ rules }: ToolchainRequest): string[] {
  return [...new Set(rules.flatMap(({ paths }) => paths))];
}

async function inspect(request: ToolchainRequest, tree: FileSource): Promise<ToolchainResult> {
  const { name } = request;
  const adapter = adapterFor(request);
  if (!adapter) {
    return unrun(name, "unknown", "there is no adapter for it", "give the toolchain a `command` that prints SARIF");
  }
  const files = pathsOf(request).filter((file) => adapter.reads.test(file));
  const isUnwired = files.length > 0 && (await homesOf(adapter, files, tree)).size === 0;
  if (!isUnwired) return { name, status: "not-run", rules: [], hits: [] };
  return unrun(name, "unwired", "the repository has no config of it for the changed files", `add ${adapter.wiring}`);
}

async function run(request: ToolchainRequest, adapter: Adapter, bench: Bench): Promise<ToolchainResult> {
  const { name } = request;
  const rules = request.rules.map((rule) => ({ ...rule, wanted: wantedFor(rule, adapter) }));
  const programFor = (home: string, root: string): string => {
    // A script of the project's may lint the tree that it lies in, so a copy runs its own.
    const isScript = adapter.programs.some((program) => program.includes("/"));
    const program = locate(adapter.programs, home, isScript ? { ...bench, root } : bench);
    if (!program) throw new NotInstalled(`${adapter.programs[0]} was not found in the project or on the PATH`);
    return program;
  };
  const tool = { name, adapter, programFor, wanted: [...new Set(rules.flatMap(({ wanted }) => wanted))] };
  bench.onProgress(`${name}: the changed files`);
  const head = await survey(tool, pathsOf(request), bench);
  const hits = await introducedHits(tool, rules, head, bench);
  return { name, status: "ran", rules: rules.map((rule) => coverageOf(rule, head)), hits };
}

function wantedFor({ id, enforcement, toolRules }: Rule, adapter: Adapter): string[] {
  if (toolRules.length > 0) return toolRules.map((rule) => rule.trim());
  return [enforcement === "format" && adapter.hasFormatter ? FORMATTER : id];
}

function coverageOf(rule: Rule & { wanted: string[] }, head: Survey): ToolchainResult["rules"][number] {
  const { id, wanted, toolRules } = rule;
  const isGuess = toolRules.length === 0 && !wanted.includes(FORMATTER);
  const gapOf = (file: string): Gap | undefined => {
    const gap = wanted.map((one) => head.gap(file, one)).find(Boolean);
    if (!isGuess || gap?.cause !== "switched-off") return gap;
    return { cause: "unmapped", reason: `it has no tool_rule, and no rule named ${id} is switched on` };
  };
  const judged = [...new Set(rule.paths)].map((path) => ({ path, gap: gapOf(path) }));
  const groups = [...groupBy(judged, ({ gap }) => gap?.reason).values()];
  return {
    id,
    measured: judged.filter(({ gap }) => !gap).map(({ path }) => path),
    unmeasured: groups.flatMap((group) =>
      group[0]?.gap ? { paths: group.map(({ path }) => path), ...group[0].gap } : [],
    ),
  };
}
