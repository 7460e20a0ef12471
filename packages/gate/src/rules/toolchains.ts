import path from "node:path";
import { inspectToolchains, runToolchains, type ToolchainRequest, type ToolchainResult } from "@proofmark/checks";
import { criterionOf, type ToolchainEntry, violationFinding } from "@proofmark/conformance";
import {
  createFinding,
  type Finding,
  groupBy,
  memorySource,
  type NotMeasured,
  openCache,
  readCached,
  sha256,
  writeStored,
} from "@proofmark/core";
import type { Registry, SelectedRule } from "@proofmark/registry-discovery";
import type { CommandOptions } from "../checks/judge";
import { someOf } from "../format/not-measured";
import { reviewedPart, type Subject } from "../review/binding";

export interface JudgedToolchains {
  entries: ToolchainEntry[];
  findings: Finding[];
  /** The rules that a tool answered on all of their files. */
  measured: Set<string>;
  notMeasured: NotMeasured[];
}

const RECORD = "toolchains.json";

/** Runs the tools that registries delegate rules to. A rule that a tool could not answer is never taken for kept. */
export async function judgeToolchains(
  selected: readonly SelectedRule[],
  subject: Subject,
  options: CommandOptions,
): Promise<JudgedToolchains> {
  const delegated = selected.filter(
    ({ rule, registry }) => registry.toolchain && (rule.enforcement === "lint" || rule.enforcement === "format"),
  );
  const groups = [...groupBy(delegated, ({ registry }) => registry)].map(([registry, rules]) => ({
    registry,
    rules,
    requests: requestsFor(registry, rules),
  }));
  const results =
    groups.length > 0
      ? await resultsFor(
          groups.flatMap(({ requests }) => requests),
          subject,
          options,
        )
      : [];
  const judged = groups.map(({ registry, rules, requests }) =>
    judgeRegistry(registry, rules, results.splice(0, requests.length)),
  );
  return {
    entries: judged.flatMap(({ entries }) => entries),
    findings: judged.flatMap(({ findings }) => findings),
    measured: new Set(judged.flatMap(({ measured }) => [...measured])),
    notMeasured: judged.flatMap(({ notMeasured }) => notMeasured),
  };
}

function requestsFor({ toolchain }: Registry, selected: readonly SelectedRule[]): ToolchainRequest[] {
  const rules = selected.map(({ rule: { id, enforcement, toolRule }, paths }) => ({
    id,
    enforcement: enforcement === "format" ? ("format" as const) : ("lint" as const),
    toolRules: toolRule?.split(/\s*,\s*/) ?? [],
    paths,
  }));
  return (toolchain?.name.split(", ") ?? []).map((name) => ({ name, command: toolchain?.command, rules }));
}

/** A stop runs no tool, so the last run's results are kept for it, with what they are about. */
async function resultsFor(
  requests: ToolchainRequest[],
  subject: Subject,
  options: CommandOptions,
): Promise<ToolchainResult[]> {
  const { comparison, repository } = subject;
  const unrun = () => inspectToolchains(requests, comparison.change.trees?.head ?? memorySource({}));
  if (options.static || !repository || repository.bare) return unrun();
  const { tree } = await reviewedPart(subject);
  const key = sha256(JSON.stringify([requests, comparison.base.tree, tree]));
  if (options.recorded) {
    const kept = readCached(repository.root, RECORD) as { key?: string; results?: ToolchainResult[] } | undefined;
    return kept?.key === key && kept.results?.length === requests.length ? kept.results : unrun();
  }
  if (!(await isOnDisk(subject))) return unrun();
  const results = await runToolchains(requests, { ...options, repository, comparison });
  try {
    writeStored(path.join(openCache(repository.root), RECORD), { schemaVersion: 1, key, results });
  } catch {
    // A worktree that cannot be written can still be linted.
  }
  return results;
}

/** Tools read the worktree, so it must hold the head's version of every changed file. */
async function isOnDisk({ comparison: { change, worktree }, repository }: Subject): Promise<boolean> {
  const disk = worktree ? undefined : await repository?.snapshot("worktree");
  if (!disk) return Boolean(worktree);
  for (const { newPath } of change.files) {
    const sides = [change.trees?.head, disk.source].map(
      async (source) => newPath && (await source?.read(newPath).catch(() => undefined)),
    );
    const [head, onDisk] = await Promise.all(sides);
    if (sha256(head ?? "") !== sha256(onDisk ?? "")) return false;
  }
  return true;
}

/** A registry may name several tools. Each rule needs only one of them. */
function judgeRegistry(
  registry: Registry,
  rules: readonly SelectedRule[],
  results: readonly ToolchainResult[],
): JudgedToolchains {
  const outcomes = groupBy(
    results.flatMap(({ name, rules: own }) => own.map((rule) => ({ ...rule, name }))),
    ({ id }) => id,
  );
  const unseen = (id: string, paths: readonly string[]) => {
    const seen = new Set(outcomes.get(id)?.flatMap(({ measured }) => measured));
    return paths.filter((file) => !seen.has(file));
  };
  const open = rules.filter(({ rule, paths }) => unseen(rule.id, paths).length > 0);
  const openIds = open.map(({ rule }) => rule.id);
  const failed = open.length > 0 ? results.filter(({ status }) => status !== "ran") : [];
  const gaps = open.flatMap(({ rule }) =>
    (outcomes.get(rule.id) ?? []).flatMap(({ name, unmeasured }) =>
      unmeasured
        .map((gap) => ({ ...gap, rule, name, paths: unseen(rule.id, gap.paths) }))
        .filter(({ paths }) => paths.length > 0),
    ),
  );
  const unwired = (at: { line: number; subject: string; message: string; help: string; ruleId?: string }) =>
    createFinding({ kind: "toolchain-unwired", severity: "important", path: registry.path, ...at });
  const byId = new Map(rules.map((entry) => [entry.rule.id, criterionOf(entry)]));
  const measured = new Set([...byId.keys()].filter((id) => !openIds.includes(id)));
  return {
    measured,
    entries: results.map(({ name, status, detail = "" }) => ({
      name,
      registry: registry.path,
      status: status === "not-run" ? "not-measured" : status,
      reason: detail,
      ruleIds: [...byId.keys()],
      measuredRuleIds: status === "ran" ? [...measured] : [],
    })),
    findings: [
      ...failed
        .filter(({ status }) => status !== "not-run")
        .map(({ name, status, detail = status, help = "repair it" }) =>
          unwired({
            line: open[0]?.rule.line ?? 1,
            subject: `${name} ${status}`,
            message: `${name} did not measure ${someOf(openIds)}: ${detail}`,
            help,
          }),
        ),
      ...gaps
        .filter(({ cause }) => cause === "switched-off" || cause === "unmapped")
        .map(({ rule, name, reason, paths, cause }) =>
          unwired({
            line: rule.line,
            ruleId: rule.id,
            subject: `${name} ${rule.id}`,
            message: `${name} did not measure ${rule.id} in ${someOf(paths)}: ${reason}`,
            help:
              cause === "unmapped"
                ? "give the rule a `tool_rule`"
                : `switch it on in the settings of ${name}, or correct the rule's \`tool_rule\``,
          }),
        ),
      ...results.flatMap(({ hits }) =>
        hits.flatMap(({ ruleId, path: file, line, excerpt, message }) => {
          const rule = byId.get(ruleId);
          return rule ? violationFinding(rule, { path: file, line, text: excerpt }, message) : [];
        }),
      ),
    ],
    notMeasured: [
      ...failed.map(({ name, status, detail }) => ({
        what: `toolchain ${name}`,
        reason: status === "not-run" || !detail ? "toolchains were not run" : detail,
      })),
      ...gaps.flatMap(({ name, paths, reason }) => paths.map((what) => ({ what, reason: `${name}: ${reason}` }))),
    ],
  };
}
