import fs from "node:fs";
import path from "node:path";
import { decodeText, messageOf, sha256 } from "@proofmark/core";
import { readSmallFile } from "./read-file";
import type { SkillContext } from "./skill";

/** Undefined for a pack that is missing or cannot be used. The digest is of the file's bytes. */
export function readPack(
  root: string,
  pack: string,
  warn: SkillContext["warn"],
): { text: string; sha256: string } | undefined {
  const file = path.join(root, pack);
  if (!fs.existsSync(file)) return undefined;
  try {
    const real = fs.realpathSync(file);
    const within = path.relative(fs.realpathSync(root), real);
    if (within.split(path.sep)[0] === ".." || path.isAbsolute(within)) {
      throw new Error("A link leads out of the repository. Copy the pack into it.");
    }
    const bytes = readSmallFile(real);
    const text = decodeText(bytes);
    if (text === undefined) throw new Error("It is not text. Save it as UTF-8.");
    if (text.trim() === "") warn(`The prompt pack ${pack} is empty.`);
    return { text, sha256: sha256(bytes) };
  } catch (error) {
    warn(`The prompt pack ${pack} was not used. ${messageOf(error)}`);
    return undefined;
  }
}
