import os from "node:os";
import path from "node:path";
import { type Environment, writeStored } from "@proofmark/core";
import type { Checkout } from "@proofmark/diff-census";
import { readWritten } from "@proofmark/gate";
import { compileGuard } from "@proofmark/tribunal";
import { withChecksum } from "../checksum";
import { guardFile, RULE_PLACES, type StoredGuard, stampOf } from "./stored";

/** The hook's own file is among the stamps, since a later version may read the same rules differently. */
export async function compileRules(
  checkout: Checkout,
  { env, file }: { env: Environment; file: string },
): Promise<StoredGuard> {
  const { policy, rulebook, protectedBranches, memoryFolders, memories } = await readWritten(checkout, env, {
    despiteFaults: true,
  });
  const remembered = await memories();
  const sources = [file, ...RULE_PLACES, ...rulebook.files, ...rulebook.folders, ...memoryFolders, ...remembered.files];
  const onDisk = sources.map((name) =>
    path.resolve(
      checkout.root,
      name.replace(/^~(?=\/)/, () => env.HOME ?? os.homedir()),
    ),
  );
  const guard: StoredGuard = {
    schemaVersion: 1,
    ...compileGuard([...rulebook.bans, ...remembered.bans], protectedBranches),
    enforced: policy.config.mode === "enforce",
    stamps: Object.fromEntries(onDisk.map((name) => [name, stampOf(name)])),
  };
  try {
    writeStored(guardFile(checkout), withChecksum(guard));
  } catch {
    // The rules hold without it, only more slowly. What else cannot be written tells the user.
  }
  return guard;
}
