import { decodeText, type Environment, ProofmarkError } from "@proofmark/core";
import { readInputFile } from "../input-file";

const VARIABLES = { signing: "PROOFMARK_SIGNING_KEY", trusted: "PROOFMARK_TRUSTED_KEY" } as const;

/** The PEM texts in the files; or, with no file, in the variable. */
export async function readKeys(
  use: keyof typeof VARIABLES,
  files: readonly string[],
  env: Environment = process.env,
): Promise<string[]> {
  const help = `Give --key the ${use === "signing" ? "private" : "public"} key's PEM file, or put its text in ${VARIABLES[use]}.`;
  if (files.some((file) => file.includes("-----")))
    throw new ProofmarkError("KEY_INVALID", "--key was given a key, and not a file's name.", { help });
  const read = files.map(
    async (file) => decodeText(await readInputFile(file, { code: "KEY_INVALID", what: "the key", help })) ?? "",
  );
  const keys = files.length > 0 ? await Promise.all(read) : [env[VARIABLES[use]] ?? ""].filter(Boolean);
  if (keys.length > 0) return keys;
  throw new ProofmarkError("KEY_MISSING", `No ${use} key was given.`, { help });
}

export function hasTrustedKey(files: readonly string[], env: Environment = process.env): boolean {
  return files.length > 0 || Boolean(env[VARIABLES.trusted]);
}

/** Undefined when the file is not JSON, which the caller reports as an unreadable seal. */
export async function readEnvelope(file: string): Promise<unknown> {
  const help = "Name the file that `proofmark audit seal` or `proofmark check --attest` wrote.";
  const text = decodeText(await readInputFile(file, { code: "SEAL_MISSING", what: "the signed statement", help }));
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}
