import { readdir, stat } from "node:fs/promises";
import path from "node:path";
import { compareText, counted, decodeText, messageOf, ProofmarkError, shorten } from "@proofmark/core";
import * as z from "zod";
import { readInputFile } from "../input-file";
import { type Replay, replaySchema } from "../replay-report";
import { isValidShard, sizeOfPart } from "./shard";

export type SavedShard = Replay & { file: string; shard: NonNullable<Replay["shard"]> };

const FOLDER_DEPTH = 3;
const QUOTED_LENGTH = 200;
const HELP = "Give --merge only what `proofmark replay --shard I/N --json` printed, one file for each shard.";

const failureSchema = z.object({ error: z.object({ message: z.string() }) });
const stampSchema = z.object({ shard: z.object({ version: z.string() }) });

/** A folder stands for the `.json` files in it and in its subfolders. */
export async function readShards(names: readonly string[], version: string): Promise<SavedShard[]> {
  const shards: SavedShard[] = [];
  for (const name of names) {
    const isFolder = (await stat(name).catch(() => undefined))?.isDirectory();
    const files = isFolder ? await jsonFilesIn(name, FOLDER_DEPTH) : [name];
    if (files.length === 0) {
      throw new ProofmarkError("SHARD_MISSING", `There is no .json file within ${FOLDER_DEPTH} folders of ${name}.`, {
        help: HELP,
      });
    }
    for (const file of files) {
      const bytes = await readInputFile(file, { code: "SHARD_INVALID", what: "the shard", help: HELP });
      shards.push(parseShard(file, bytes, version));
    }
  }
  return shards;
}

async function jsonFilesIn(folder: string, depth: number): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((cause: unknown) => {
    throw new ProofmarkError("SHARD_INVALID", `Cannot read ${folder}: ${messageOf(cause)}.`, { help: HELP, cause });
  });
  const files: string[] = [];
  // Archivers on macOS leave a hidden twin beside each file.
  for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
    const inside = path.join(folder, entry.name);
    if (entry.isDirectory()) files.push(...(depth > 0 ? await jsonFilesIn(inside, depth - 1) : []));
    else if (/\.json$/i.test(entry.name)) files.push(inside);
  }
  return files.sort(compareText);
}

function parseShard(file: string, bytes: Uint8Array, version: string): SavedShard {
  const value = parseJson(file, bytes);
  const failure = failureSchema.safeParse(value).data?.error.message;
  if (failure !== undefined) throw notAShard(file, `its run failed with "${shorten(failure, QUOTED_LENGTH)}"`);
  // Before the schema, since another version may know other kinds of finding.
  const stamp = stampSchema.safeParse(value).data?.shard.version ?? version;
  if (stamp !== version) {
    const message = `${file} was judged by Proofmark ${shorten(stamp, QUOTED_LENGTH)}, and this is ${version}.`;
    throw new ProofmarkError("SHARD_MISMATCH", message, { help: "Pin one version for every shard and for the merge." });
  }
  const { data, error } = replaySchema.safeParse(value);
  if (!data) {
    const key = shorten(error.issues[0]?.path.join(".") ?? "", QUOTED_LENGTH);
    throw notAShard(file, key ? `its \`${key}\` is missing or not as a replay has it` : "it is not a JSON object");
  }
  const { shard, commits } = data;
  if (!shard) throw notAShard(file, "it is a whole replay, made without --shard");
  if (!isValidShard(shard)) throw notAShard(file, `there is no shard ${shard.index}/${shard.of}`);
  const expected = sizeOfPart(shard.range, shard);
  if (commits.length !== expected)
    throw notAShard(file, `it holds ${counted(commits.length, "commit")}, and should hold ${expected}`);
  return { ...data, shard, file };
}

function parseJson(file: string, bytes: Uint8Array): unknown {
  const text = decodeText(bytes)?.trim();
  if (text === undefined) throw notAShard(file, "it is not text; if it is an archive, unpack it first");
  if (text === "") throw notAShard(file, "it is empty");
  try {
    return JSON.parse(text);
  } catch {
    const cause = text.startsWith("{") ? "its JSON is cut short or broken" : "it is not JSON; was --json left out?";
    throw notAShard(file, cause);
  }
}

function notAShard(file: string, cause: string): ProofmarkError {
  const message = `${file} is not a shard of a replay: ${cause}${cause.endsWith("?") ? "" : "."}`;
  return new ProofmarkError("SHARD_INVALID", message, { help: HELP });
}
