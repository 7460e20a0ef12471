import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import { ProofmarkError, sha256 } from "@proofmark/core";
import { readJson } from "./json";
import { plainPem } from "./keys";

/** An in-toto statement, version 1. */
export interface Statement<Predicate = unknown> {
  _type: typeof STATEMENT_TYPE;
  subject: { name: string; digest: Record<string, string> }[];
  predicateType: string;
  predicate: Predicate;
}

/** A DSSE envelope. */
export interface Envelope {
  payloadType: string;
  payload: string;
  signatures: { keyid: string; sig: string }[];
}

const STATEMENT_TYPE = "https://in-toto.io/Statement/v1";
const PAYLOAD_TYPE = "application/vnd.in-toto+json";
const MAX_SIGNATURES = 20;

/** `privatePem` is an Ed25519, ECDSA or RSA key. Throws `KEY_INVALID`. */
export function signStatement(statement: Omit<Statement, "_type">, privatePem: string): Envelope {
  const key = readKey(privatePem, "private");
  const payload = Buffer.from(JSON.stringify({ _type: STATEMENT_TYPE, ...statement }));
  const keyid = sha256(createPublicKey(key).export({ type: "spki", format: "der" }));
  const sig = sign(digestFor(key), toSign(payload), key).toString("base64");
  return { payloadType: PAYLOAD_TYPE, payload: payload.toString("base64"), signatures: [{ keyid, sig }] };
}

/** The statement, if one of the trusted keys signed it. Otherwise a reason. Throws `KEY_INVALID`. */
export function openEnvelope(
  envelope: unknown,
  trustedPems: readonly string[],
): { statement: Statement } | { reason: string } {
  const keys = trustedPems.map((pem) => readKey(pem, "public"));
  const { payloadType, payload, signatures } = (envelope ?? {}) as Partial<Envelope>;
  if (payloadType !== PAYLOAD_TYPE || typeof payload !== "string" || !Array.isArray(signatures)) {
    return { reason: "seal-unreadable: it is not a DSSE envelope of an in-toto statement" };
  }
  const bytes = Buffer.from(payload, "base64");
  const signed = toSign(bytes);
  const given = signatures
    .slice(0, MAX_SIGNATURES)
    .flatMap((one) => (typeof one?.sig === "string" ? [Buffer.from(one.sig, "base64")] : []));
  if (!keys.some((key) => given.some((sig) => verify(digestFor(key), signed, key, sig)))) {
    return { reason: "seal-untrusted: no trusted key signed it, or it was edited since" };
  }
  const read = readJson(bytes.toString());
  if ("fault" in read) return { reason: `seal-unreadable: its statement cannot be read, as ${read.fault}` };
  return isStatement(read.value)
    ? { statement: read.value }
    : { reason: "seal-unreadable: it holds another type of statement" };
}

function isStatement(value: unknown): value is Statement {
  const { _type: type, subject, predicate } = (value ?? {}) as Partial<Statement>;
  return type === STATEMENT_TYPE && Array.isArray(subject) && subject.every((one) => one?.digest) && Boolean(predicate);
}

/** DSSE's pre-authentication encoding. */
function toSign(payload: Buffer): Buffer {
  return Buffer.concat([Buffer.from(`DSSEv1 ${PAYLOAD_TYPE.length} ${PAYLOAD_TYPE} ${payload.length} `), payload]);
}

function digestFor({ asymmetricKeyType }: KeyObject): string | null {
  return asymmetricKeyType?.startsWith("ed") ? null : "sha256";
}

function readKey(pem: string, half: "private" | "public"): KeyObject {
  const text = plainPem(pem);
  try {
    const key = half === "private" ? createPrivateKey(text) : createPublicKey(text);
    if (/^(ed25519|ed448|ec|rsa)$/.test(key.asymmetricKeyType ?? "")) return key;
  } catch {
    // Reported below, without the library's words, which might quote the key.
  }
  throw new ProofmarkError(
    "KEY_INVALID",
    `The key is not a ${half} Ed25519, ECDSA or RSA key in PEM form, without a passphrase.`,
    {
      help: "Make a pair with `openssl genpkey -algorithm ed25519 -out seal.key` and `openssl pkey -in seal.key -pubout -out seal.pub`.",
    },
  );
}
