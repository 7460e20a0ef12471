#!/usr/bin/env node
import { printable } from "@proofmark/core";
import { refusalOf, type SkillResult } from "@proofmark/verification";
import { version } from "../package.json";
import { runCommand, SKILLS } from "./skills";
import { writeLine } from "./stdio";

function usage(): string {
  return [
    "Usage: proofmark-runner skill-NAME < input.json",
    "\nReads one JSON object and prints one JSON line. Exits with 0 when its `ok` is true, and else with 1.\n",
    ...[...SKILLS.keys()].map((name) => `  skill-${name}`),
    "\nMESH_PATH and REPO_PATH name the repositories. With OKR_ID, RUN_ID, INTENT_THREAD_UUID and PHASE, calls are recorded.",
  ].join("\n");
}

function finish(result: SkillResult): never {
  writeLine(1, JSON.stringify(result));
  process.exit(result.ok ? 0 : 1);
}

const [command = "help"] = process.argv.slice(2);
if (["help", "--help", "-h"].includes(command)) {
  writeLine(1, usage());
} else if (["--version", "-v"].includes(command)) {
  writeLine(1, version);
} else {
  process.on("uncaughtException", (error) => finish(refusalOf(error)));
  void runCommand(command, {
    roots: { mesh: process.env.MESH_PATH || process.cwd(), repo: process.env.REPO_PATH || process.cwd() },
    warn: (message) => writeLine(2, `::warning::${printable(message)}`),
  })
    .catch(refusalOf)
    .then(finish);
}
