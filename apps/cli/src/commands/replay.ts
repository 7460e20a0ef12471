import { setFlagsFromString } from "node:v8";
import { parseDate, printable, shorten, writeFileAtomic } from "@proofmark/core";
import { formatReplay, formatReplayHtml, mergeReplay, type Replay, replay, type Shard } from "@proofmark/gate";
import { version } from "../../package.json";
import { usageError, wholeNumber } from "../arguments";
import { type Arguments, COMMON_FLAGS, type Command, type Context } from "../command";
import { requireWritable } from "../writable";

export const replayCommand: Command = {
  name: "replay",
  operand: "REF | FILE...",
  summary: "Show what it would have said about past commits",
  flags: {
    last: { value: "N", help: "How many first-parent commits, back from REF or HEAD. Default: 100" },
    shard: { value: "I/N", help: "Judge only part I of N. Save it with --json, for --merge" },
    merge: { value: "FILE", help: "Join the shards in these files or folders, instead of judging commits" },
    html: { value: "FILE", help: "Also write the result as one self-contained page" },
    title: { value: "TEXT", help: "The name at the top of the page, such as the project's" },
    "as-of": { value: "DATE", help: "Today's date, for the page's exceptions. Default: today in UTC" },
    ...COMMON_FLAGS,
  },
  exitCodes: "0 replayed, whatever it found; 2 could not judge any commit, or the shards do not make a whole",
  examples: [
    ["proofmark replay", "The last 100 commits of this branch"],
    ["proofmark replay origin/main --last 500 --json", "Every finding of 500 commits"],
    ["proofmark replay --shard 1/4 --json > shards/1.json", "A quarter of the work"],
    ["proofmark replay --merge shards --html replay.html", "All the shards, as a page to pass on"],
  ],
  async run(args, context) {
    refuseConflicts(args);
    const [file, title, date] = [args.get("html"), args.get("title"), args.get("as-of")];
    const asOf = date && parseDate(date, "--as-of");
    if (file) requireWritable(file, "html");
    const result = args.has("merge")
      ? await mergeReplay([...args.all("merge"), ...args.operands], { version })
      : await judge(args, context);
    if (file) await writeFileAtomic(file, formatReplayHtml(result, { title, asOf }));
    const written = file ? `\nWrote the page to ${printable(file)}.\n` : "";
    return { exitCode: 0, json: result, text: () => formatReplay(result, context) + written };
  },
};

function judge(args: Arguments, context: Context): Promise<Replay> {
  // On a machine with memory to spare, V8 would otherwise let garbage pile up to several times what is in use.
  setFlagsFromString("--heap-growing-percent=25");
  return replay({
    repo: args.get("repo"),
    ref: args.operands[0],
    last: wholeNumber(args, "last"),
    shard: shardOf(args.get("shard")),
    version,
    signal: context.signal,
    onProgress: (done, total) => context.progress(`Judged ${done} of ${total} commits`),
  });
}

function shardOf(given: string | undefined): Shard | undefined {
  if (given === undefined) return undefined;
  const [, index, of] = /^\s*(\d{1,9})\s*\/\s*(\d{1,9})\s*$/.exec(given) ?? [];
  if (index && of) return { index: Number(index), of: Number(of) };
  throw usageError(`"${shorten(given, 60)}" is not a shard.`, "Write --shard I/N, such as 2/4 for the second of four.");
}

const CONFLICTS = [
  ["merge", "shard", "Run each shard first, then merge them."],
  ["merge", "last", "The shards already say which commits they cover."],
  ["shard", "html", "A page shows the whole replay: give --html to --merge."],
] as const;

function refuseConflicts(args: Arguments): void {
  for (const [one, other, help] of CONFLICTS)
    if (args.has(one) && args.has(other)) throw usageError(`--${one} does not go with --${other}.`, help);
  const idle = !args.has("html") && ["title", "as-of"].find((flag) => args.has(flag));
  if (idle) throw usageError(`--${idle} changes only the page.`, "Add --html FILE, or leave it out.");
  if (!args.has("merge") && args.operands.length > 1)
    throw usageError("`proofmark replay` takes one REF.", "To join shards, write --merge before their files.");
  if (/\.json$/i.test(args.get("html") ?? ""))
    throw usageError("--html names a .json file, which the page would overwrite.", "Write --html replay.html.");
}
