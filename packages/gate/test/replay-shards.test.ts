import path from "node:path";
import { check, mergeReplay, replay } from "@proofmark/gate";
import { commitOn } from "@test/history";
import { PROJECT, SKIPPED, TEST } from "@test/project";
import { git, tempDir, write } from "@test/sandbox";
import fc from "fast-check";
import { expect, it } from "vitest";
import { joinParts, partOf, sizeOfPart } from "../src/replay/shard";

const repo = tempDir();
git(repo, "init", "-q", "-b", "main");
commitOn(repo, "2020-01-01", PROJECT, "Start");
commitOn(repo, "2020-01-02", { "src/add.test.ts": SKIPPED }, "Skip it");
commitOn(repo, "2020-01-03", { "src/add.test.ts": TEST }, "Restore it");
const excused = SKIPPED.replace("it.skip", "// proofmark-allow test-skipped until 2020-02-01: flaky\nit.skip");
commitOn(repo, "2020-01-04", { "src/add.test.ts": excused }, "Skip it for a month");

const shardOf = (index, of, options = {}) => replay({ repo, shard: { index, of }, ...options });
const [whole, one, two] = await Promise.all([replay({ repo }), shardOf(1, 2), shardOf(2, 2)]);

/** Saves each as `1.json`, `2.json` and so on, and merges the folder. */
function merge(...shards) {
  const folder = tempDir();
  for (const [at, shard] of shards.entries()) {
    const isRaw = typeof shard === "string" || Buffer.isBuffer(shard);
    write(folder, { [`${at + 1}.json`]: isRaw ? shard : JSON.stringify(shard) });
  }
  return mergeReplay([folder]);
}

it("deals every commit to exactly one shard, and puts them back in order", () => {
  const property = fc.property(fc.nat(60), fc.integer({ min: 1, max: 70 }), (length, of) => {
    const range = Array.from({ length }, (_, at) => at);
    const shards = Array.from({ length: of }, (_, at) => ({ index: at + 1, of }));
    const parts = shards.map((shard) => partOf(range, shard));
    expect(joinParts(parts)).toEqual(range);
    expect(parts.map((part) => part.length)).toEqual(shards.map((shard) => sizeOfPart(length, shard)));
  });
  fc.assert(property, { seed: 1 });
});

it.each([1, 3, 5])("merges %i shards into the whole run, byte for byte", async (of) => {
  const shards = await Promise.all(Array.from({ length: of }, (_, at) => shardOf(of - at, of)));
  expect(JSON.stringify(await merge(...shards))).toBe(JSON.stringify(whole));
});

it("keeps all that a check says of a commit, and lists the newest commit's markers", async () => {
  const { findings, counts } = await check({ repo, static: true, base: "HEAD^", head: "HEAD", asOf: "2020-01-04" });
  expect(findings).toHaveLength(1);
  expect(whole.commits[0].findings).toEqual(findings);
  expect(whole.commits[0].counts).toEqual(counts);
  expect(whole.exceptions.markers).toEqual([
    { path: "src/add.test.ts", line: 4, ruleIds: ["test-skipped"], expiry: "2020-02-01", reason: "flaky" },
  ]);
  expect((await replay({ repo, ref: "HEAD^", last: 1 })).exceptions.markers).toEqual([]);
});

it("reads shards as shells save them and as artifacts unpack", async () => {
  const folder = tempDir();
  write(folder, {
    "job-1/replay.json": `\ufeff${JSON.stringify(one, null, 2).replaceAll("\n", "\r\n")}`,
    "job-2/REPLAY.JSON": Buffer.from(`\ufeff${JSON.stringify(two)}`, "utf16le"),
    "job-2/._replay.json": "\0",
    "job-2/log.txt": "done",
  });
  expect(await mergeReplay([folder])).toEqual(whole);
});

const stamped = (shard, stamp) => ({ ...shard, shard: { ...shard.shard, ...stamp } });

it.each([
  ["a missing shard", () => [one], "SHARD_MISSING", /^Shard 2\/2 is missing\.$/],
  ["an empty folder", () => [], "SHARD_MISSING", /no \.json file/],
  ["a shard given twice", () => [one, two, one], "SHARD_REPEATED", /1\/2 is given twice: .*1\.json and .*3\.json/],
  ["a renumbered copy", () => [one, stamped(one, { index: 2 })], "SHARD_REPEATED", /is judged twice/],
  ["another tip", async () => [one, await shardOf(2, 2, { ref: "HEAD^" })], "SHARD_MISMATCH", /the newest commit/],
  ["another --last", async () => [one, await shardOf(2, 2, { last: 3 })], "SHARD_MISMATCH", /number of commits: 4/],
  ["another N", async () => [one, await shardOf(2, 3)], "SHARD_MISMATCH", /number of shards: 2/],
  ["another version", () => [one, stamped(two, { version: "9.9.9" })], "SHARD_MISMATCH", /Proofmark 9\.9\.9/],
  ["a whole replay", () => [one, two, whole], "SHARD_INVALID", /3\.json .* made without --shard/],
  ["a shard that lost a commit", () => [one, { ...two, commits: [] }], "SHARD_INVALID", /should hold 2/],
  ["a failed job", () => [one, { error: { message: "No such ref." } }], "SHARD_INVALID", /failed with "No such ref/],
  ["an empty file", () => [one, ""], "SHARD_INVALID", /2\.json .* it is empty/],
  ["a file cut short", () => [one, JSON.stringify(two).slice(0, 99)], "SHARD_INVALID", /cut short/],
  ["text output", () => [one, "0 of 2 commits"], "SHARD_INVALID", /was --json left out\?$/],
  ["other JSON", () => [one, two, { name: "shop" }], "SHARD_INVALID", /`schemaVersion` is missing/],
])("refuses %s", async (_, shards, code, message) => {
  await expect(merge(...(await shards()))).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

it("refuses a file that is not there", async () => {
  await expect(mergeReplay([path.join(repo, "*.json")])).rejects.toThrow(/\*\.json: there is no such file/);
});

it("refuses shards of which no commit was judged, as it does a whole run", async () => {
  const clone = tempDir();
  git(clone, "clone", "-q", "--bare", "--depth", "1", `file://${repo}`, ".");
  const shards = await Promise.all([1, 2].map((index) => shardOf(index, 2, { repo: clone })));
  await expect(merge(...shards)).rejects.toMatchObject({ code: "SHALLOW_CLONE" });
});
