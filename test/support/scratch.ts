import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** One folder for all that the tests write, removed when they end. */
export default function setup({ provide }) {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "proofmark-test-")));
  provide("scratch", scratch);
  return () => {
    // Where it exists, `rm` is several times quicker on this many files.
    spawnSync("rm", ["-rf", scratch]);
    fs.rmSync(scratch, { recursive: true, force: true });
  };
}
