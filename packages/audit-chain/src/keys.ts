import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { decodeText, listDirectory, ProofmarkError, sha256 } from "@proofmark/core";
import type { Chain } from "./chain";

const MAX_KEY_BYTES = 64 * 1024;

export interface Signer {
  epoch: number;
  key: KeyObject;
  publicPem: string;
  isNew: boolean;
}

/** By epoch, in order. */
export function publicKeyFiles({ directory, runId }: Chain): Map<number, string> {
  const folder = path.join(directory, "keys");
  const found = listDirectory(folder).flatMap((name): [number, string][] => {
    const epoch = name.startsWith(runId)
      ? /^\.epoch-([1-9]\d{0,8})\.pub\.pem$/.exec(name.slice(runId.length))?.[1]
      : undefined;
    return epoch ? [[Number(epoch), path.join(folder, name)]] : [];
  });
  return new Map(found.sort(([a], [b]) => a - b));
}

/** An epoch's key, with its text. A fault says why the file holds none. */
export type PublicKey = { pem: string; key: KeyObject } | { fault: string };

export function readPublicKey(file: string): PublicKey {
  const stats = fs.statSync(file);
  const pem = stats.isFile() && stats.size <= MAX_KEY_BYTES ? plainPem(decodeText(fs.readFileSync(file)) ?? "") : "";
  try {
    const key = createPublicKey(pem);
    if (key.asymmetricKeyType === "ed25519") return { pem, key };
  } catch {
    // Reported below.
  }
  return { fault: `${path.basename(file)} is not an Ed25519 key in PEM form, of up to 64 KiB` };
}

/** A key as OpenSSL wants it, from one that was indented, or whose line ends a CI secret wrote out or turned to spaces. */
export function plainPem(text: string): string {
  const blocks = [...text.matchAll(/-----BEGIN ([A-Z ]{1,40})-----([^-]*)/g)].map(([, label, body = ""]) => {
    const lines = body.replace(/\\[nr]|\s/g, "").match(/.{1,64}/g) ?? [];
    return `-----BEGIN ${label}-----\n${lines.join("\n")}\n-----END ${label}-----\n`;
  });
  return blocks.join("");
}

/** The newest epoch's key while this machine has its private half; else a new epoch. The caller holds the chain's lock. */
export function signerFor(chain: Chain, keysDirectory: string | undefined): Signer {
  const [latest = 0, publicFile] = [...publicKeyFiles(chain)].at(-1) ?? [];
  const folder = privateFolder(keysDirectory);
  // By the chain's real place, so that two checkouts of one run never share a key.
  const name = sha256(`${fs.realpathSync(chain.directory)}\0${chain.runId}`).slice(0, 32);
  const privateFile = (epoch: number) => path.join(folder, `${name}.epoch-${epoch}.priv.pem`);
  const held = publicFile ? heldKey(privateFile(latest), publicFile) : undefined;
  if (held) return { ...held, epoch: latest, isNew: false };

  const epoch = latest + 1;
  const { privateKey: key, publicKey } = generateKeyPairSync("ed25519");
  const publicPem = publicKey.export({ type: "spki", format: "pem" }).toString();
  writeWhole(privateFile(epoch), key.export({ type: "pkcs8", format: "pem" }).toString(), 0o600);
  writeWhole(path.join(chain.directory, "keys", `${chain.runId}.epoch-${epoch}.pub.pem`), publicPem, 0o644);
  return { epoch, key, publicPem, isNew: true };
}

function heldKey(privateFile: string, publicFile: string): Pick<Signer, "key" | "publicPem"> | undefined {
  try {
    const key = createPrivateKey(fs.readFileSync(privateFile));
    const publicPem = createPublicKey(key).export({ type: "spki", format: "pem" }).toString();
    const published = readPublicKey(publicFile);
    return "pem" in published && isSamePem(publicPem, published.pem) ? { key, publicPem } : undefined;
  } catch {
    return undefined;
  }
}

export function isSamePem(a: string, b: string): boolean {
  return a.replace(/\s/g, "") === b.replace(/\s/g, "");
}

/** In the temporary folder, where even a sandboxed agent can write, and where a key does not outlive the machine's session. */
function privateFolder(given: string | undefined): string {
  const user = process.getuid?.();
  const folder = given ?? path.join(os.tmpdir(), `.proofmark-keys-${user ?? "user"}`);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = fs.lstatSync(folder);
  if (
    given !== undefined ||
    user === undefined ||
    (stats.isDirectory() && stats.uid === user && (stats.mode & 0o077) === 0)
  )
    return folder;
  throw new ProofmarkError("KEYS_UNSAFE", `${folder} is not a folder that only you can use, so no key was put there.`, {
    help: "Remove it, or set TMPDIR to another folder.",
  });
}

function writeWhole(file: string, text: string, mode: number): void {
  const draft = `${file}.draft`;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.rmSync(draft, { force: true });
  fs.writeFileSync(draft, text, { mode, flag: "wx", flush: true });
  fs.renameSync(draft, file);
}
