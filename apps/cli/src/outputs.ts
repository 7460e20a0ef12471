import fs from "node:fs";
import path from "node:path";
import { type ProofmarkError, shorten } from "@proofmark/core";
import { FORMATS, type Format } from "@proofmark/gate";
import { oneOf, usageError } from "./arguments";
import type { Arguments } from "./command";

interface Outputs {
  /** What goes to stdout. */
  format: Format;
  outputs: { format: Format; file: string }[];
  attestation: string | undefined;
  /** The first mistake. The sound outputs are still listed, so that none is left as an earlier run wrote it. */
  mistake: ProofmarkError | undefined;
}

/** What `check` is asked to print and to write. */
export function outputsOf(args: Arguments): Outputs {
  const inputs = [
    ...["diff", "key", "manifest", "review"].flatMap((flag) => args.all(flag)),
    ...args.all("results").map((given) => given.slice(given.indexOf("=") + 1)),
  ];
  const taken = new Set(inputs.map(identityOf));
  const claim = (file: string) => {
    if (file === "-") throw usageError('"-" is not a file to write.', "What goes to stdout is chosen with --format.");
    if (taken.has(identityOf(file)))
      throw usageError(`${shorten(file, 200)} is named twice.`, "Give each output a file that no other flag names.");
    taken.add(identityOf(file));
    return file;
  };
  const found: Outputs = { format: "text", outputs: [], attestation: undefined, mistake: undefined };
  const attempt = (step: () => void) => {
    try {
      step();
    } catch (error) {
      found.mistake ??= error as ProofmarkError;
    }
  };
  attempt(() => {
    found.format = formatOf(args);
  });
  for (const given of args.all("output")) {
    attempt(() => {
      const [, name, file] = /^([^=]+)=(.*\S.*)$/s.exec(given) ?? [];
      const format = oneOf(name, FORMATS, "format");
      if (!format || !file)
        throw usageError(`"${shorten(given, 60)}" is not FORMAT=FILE.`, "Write, say, --output sarif=proofmark.sarif.");
      found.outputs.push({ format, file: claim(file) });
    });
  }
  attempt(() => {
    const file = args.get("attest");
    if (!file && args.has("key")) throw usageError("--key has nothing to sign.", "Add --attest FILE.");
    if (file && holdsKey(file))
      throw usageError(`${shorten(file, 200)} holds a key, which --attest would overwrite.`, "Give the key to --key.");
    found.attestation = file && claim(file);
  });
  return found;
}

function formatOf(args: Arguments): Format {
  const [format = "text", other] = new Set([
    ...args.all("format").map((given) => oneOf(given, FORMATS, "format")),
    ...(args.has("json") ? (["json"] as const) : []),
  ]);
  if (!other) return format;
  throw usageError(`Both ${format} and ${other} cannot go to stdout.`, `Write --output ${other}=FILE for the second.`);
}

function holdsKey(file: string): boolean {
  try {
    return fs.statSync(file).isFile() && /^\W*-----BEGIN /.test(fs.readFileSync(file, "utf8"));
  } catch {
    return false;
  }
}

function identityOf(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch {
    return path.resolve(file);
  }
}
