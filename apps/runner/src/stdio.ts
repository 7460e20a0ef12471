import fs from "node:fs";
import { readJson } from "@proofmark/audit-chain";
import { decodeText, ProofmarkError, readPipe, writePipe } from "@proofmark/core";

const MAX_INPUT_MIB = 8;

function readBytes(): Buffer {
  const bytes = readPipe(0, MAX_INPUT_MIB * 2 ** 20);
  if (bytes) return bytes;
  throw badInput(`it is larger than ${MAX_INPUT_MIB} MiB`);
}

/** A terminal, or blank input, counts as `{}`. Throws `BAD_STDIN_JSON`. */
export function readJsonInput(): unknown {
  const text = fs.fstatSync(0).isCharacterDevice() ? "" : decodeText(readBytes());
  if (text === undefined) throw badInput("it is not text");
  const read = readJson(text.trim() || "{}");
  if ("fault" in read) throw badInput(read.fault);
  return read.value;
}

function badInput(cause: string): ProofmarkError {
  return new ProofmarkError("BAD_STDIN_JSON", `${cause}.`, { help: "Put one JSON object on stdin." });
}

export function writeLine(descriptor: number, text: string): void {
  writePipe(descriptor, `${text}\n`);
}
