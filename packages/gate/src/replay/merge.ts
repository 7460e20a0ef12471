import { ProofmarkError } from "@proofmark/core";
import { version as ownVersion } from "../../package.json";
import { someOf } from "../format/not-measured";
import type { Replay } from "../replay-report";
import { readShards, type SavedShard } from "./read-shards";
import { joinParts } from "./shard";
import { refuseIfNoneJudged, totalsOf } from "./totals";

/** What one unsharded replay gives, from the files or folders that hold every shard's JSON. Needs no repository. */
export async function mergeReplay(files: readonly string[], options: { version?: string } = {}): Promise<Replay> {
  const shards = await readShards(files, options.version ?? ownVersion);
  const [first] = shards.sort((a, b) => a.shard.index - b.shard.index);
  if (!first) throw new ProofmarkError("SHARD_MISSING", "No shard was given.", { help: "Name every shard's file." });
  for (const other of shards) requireSameRun(first, other);
  requireEachOnce(shards, first.shard.of);
  requireDistinctCommits(shards);
  const commits = joinParts(shards.map((shard) => shard.commits));
  refuseIfNoneJudged(commits);
  return { schemaVersion: 1, ref: first.ref, commits, totals: totalsOf(commits), exceptions: first.exceptions };
}

const AGREEMENTS = [
  { key: "tip", what: "the newest commit", help: "Give every shard the same commit as REF: a branch can move." },
  { key: "range", what: "the number of commits", help: "Give every shard the same --last, and a full clone." },
  { key: "of", what: "the number of shards", help: "Give every shard the same N in --shard I/N." },
] as const;

function requireSameRun(first: SavedShard, other: SavedShard): void {
  const broken = AGREEMENTS.find(({ key }) => first.shard[key] !== other.shard[key]);
  if (!broken) return;
  const [a, b] = [first, other].map(({ file, shard }) => `${String(shard[broken.key]).slice(0, 10)} in ${file}`);
  throw new ProofmarkError("SHARD_MISMATCH", `The shards differ in ${broken.what}: ${a}, and ${b}.`, broken);
}

function requireEachOnce(shards: readonly SavedShard[], of: number): void {
  const files = new Map<number, string>();
  for (const { file, shard } of shards) {
    const twin = files.get(shard.index);
    if (twin !== undefined) {
      throw new ProofmarkError("SHARD_REPEATED", `Shard ${shard.index}/${of} is given twice: ${twin} and ${file}.`, {
        help: "Give each job its own I in --shard I/N, and name each file once.",
      });
    }
    files.set(shard.index, file);
  }
  const missing = Array.from({ length: of }, (_, at) => at + 1).filter((index) => !files.has(index));
  if (missing.length === 0) return;
  const names = someOf(missing.map((index) => `${index}/${of}`));
  const message = missing.length === 1 ? `Shard ${names} is missing.` : `Shards ${names} are missing.`;
  throw new ProofmarkError("SHARD_MISSING", message, {
    help: "Run what is missing, and save each shard under a name of its own, so that none overwrites another.",
  });
}

/** A copy of one shard under another's number would count some commits twice, and leave others out. */
function requireDistinctCommits(shards: readonly SavedShard[]): void {
  const files = new Map<string, string>();
  for (const { file, commits } of shards) {
    for (const { commit } of commits) {
      const twin = files.get(commit);
      if (twin !== undefined) {
        const message = `Commit ${commit.slice(0, 10)} is judged twice: in ${twin} and in ${file}.`;
        throw new ProofmarkError("SHARD_REPEATED", message, {
          help: "Run these shards again, and merge them unedited.",
        });
      }
      files.set(commit, file);
    }
  }
}
