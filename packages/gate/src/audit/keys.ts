import { readJson } from "@proofmark/audit-chain";
import { decodeText, type Environment, ProofmarkError } from "@proofmark/core";
import { readInputFile } from "../input-file";

const MAX_MIB = { KEY_INVALID: 1, SEAL_MISSING: 16 };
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
  const read = files.map((file) => textOf(file, { code: "KEY_INVALID", what: "the key", help }));
  const keys = files.length > 0 ? await Promise.all(read) : [env[VARIABLES[use]] ?? ""].filter(Boolean);
  if (keys.length > 0) return keys;
  throw new ProofmarkError("KEY_MISSING", `No ${use} key was given.`, { help });
}

export function hasTrustedKey(files: readonly string[], env: Environment = process.env): boolean {
  return files.length > 0 || Boolean(env[VARIABLES.trusted]);
}

/** A file that is not JSON gives a reason, in the form of those of `openEnvelope`. */
export async function readEnvelope(file: string): Promise<{ envelope: unknown } | { reason: string }> {
  const help = "Name the file that `proofmark audit seal` or `proofmark check --attest` wrote.";
  const read = readJson(await textOf(file, { code: "SEAL_MISSING", what: "the signed statement", help }));
  return "value" in read ? { envelope: read.value } : { reason: `seal-unreadable: ${read.fault}` };
}

async function textOf(file: string, role: { code: keyof typeof MAX_MIB; what: string; help: string }): Promise<string> {
  const bytes = await readInputFile(file, role);
  if (bytes.length <= MAX_MIB[role.code] * 2 ** 20) return decodeText(bytes) ?? "";
  const message = `Cannot read ${role.what} in ${file}: it is larger than ${MAX_MIB[role.code]} MiB.`;
  throw new ProofmarkError(role.code, message, { help: role.help });
}
