import { read } from "@test/workspace";
import { describe, expect, it } from "vitest";
import { folderWith, skill } from "./runner";

/** research-runner crashed on the first three, and read outside `okrs` on the last. */
const MENDED = {
  "numeric-tier": "bad-tier",
  "actions-is-a-map": "action-not-found",
  "null-action": "action-not-found",
  "dot-dot-okr-id": "bad-input",
};
const OWN_WORDS = ["bad-input", "bad-stdin-json", "phase-runid-mismatch"];

describe.each(["self-review", "self-review-no-pack", "chain-basic"])("%s", (scenario) => {
  const { files, calls } = JSON.parse(read(`apps/runner/test/recorded/${scenario}.json`));
  const mesh = folderWith(files);

  it.each(calls)("$name", ({ name, command, stdin, stdout }) => {
    const ours = skill(mesh, command.replace("skill-", ""), stdin, { MESH_PATH: ".", REPO_PATH: "." });
    const prefix = MENDED[name] ?? OWN_WORDS.find((word) => stdout.includes(`"reason":"${word}:`));
    if (prefix) expect(ours.prefix).toBe(prefix);
    else expect(ours.stdout).toBe(stdout);
  });
});
