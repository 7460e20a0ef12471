import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { openRepository } from "@proofmark/diff-census";
import { git, tempDir } from "@test/sandbox";
import { onTestFinished } from "vitest";

export async function open(dir, options?) {
  const repository = await openRepository(dir, options);
  onTestFinished(() => repository.close());
  return repository;
}

export const compare = async (dir, request = {}, options?) => (await open(dir, options)).compare(request);

/** One line a file: "renamed a.ts -> b.ts +1 -0". */
export function summary({ files }) {
  return files.map(({ status, oldPath, newPath, added, deleted, binary }) => {
    const paths = [...new Set([oldPath, newPath])].filter((name) => name !== null).join(" -> ");
    return `${status} ${paths} ${binary ? "binary" : `+${added} -${deleted}`}`;
  });
}

export const changed = async (dir, request?, options?) => summary((await compare(dir, request, options)).change);

export const numbered = (word, count = 20) => Array.from({ length: count }, (_, at) => `${word} ${at + 1}\n`).join("");

export const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

export function clone(origin, ...flags) {
  const dir = tempDir();
  git(dir, "clone", "-q", ...flags, `file://${origin}`, ".");
  return dir;
}

/** Every file under a folder, with a digest of its content. */
export function fingerprint(dir) {
  return fs
    .readdirSync(dir, { recursive: true })
    .filter((name) => fs.lstatSync(path.join(dir, name)).isFile())
    .map(
      (name) =>
        `${name} ${createHash("sha1")
          .update(fs.readFileSync(path.join(dir, name)))
          .digest("hex")}`,
    )
    .sort();
}
