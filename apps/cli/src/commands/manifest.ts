import path from "node:path";
import { ProofmarkError, printable, refuseLinkOut } from "@proofmark/core";
import { buildManifest, CriteriaError, formatManifest } from "@proofmark/gate";
import { AS_OF_FLAG, COMMON_FLAGS, type Command, SKILLS_ROOT_FLAG } from "../command";
import { COMPARISON_FLAGS, changeOptions } from "../comparison";

const DEFAULT_OUT = "criteria-manifest.json";

export const manifestCommand: Command = {
  name: "manifest",
  summary: "Write the rules that a review of the change must answer",
  flags: {
    ...COMPARISON_FLAGS,
    state: { value: "FILE", help: "The agent's state, with the skills that it says it used" },
    out: { value: "FILE", help: `Where to write it. Default: ${DEFAULT_OUT}; with --json, nowhere` },
    session: { value: "KEY", help: "Compare with this session's baseline" },
    static: { help: "Run no toolchain" },
    ...SKILLS_ROOT_FLAG,
    ...AS_OF_FLAG,
    ...COMMON_FLAGS,
  },
  exitCodes: "0 written, even with findings; 1 no change, or an unreadable input; 2 a rule set could not be loaded",
  examples: [
    ["proofmark manifest", "For this branch and its uncommitted work"],
    [
      "proofmark manifest --diff .review-diff.txt --state agent-state.json --out .pipeline/criteria-manifest.json",
      "For a patch, in a review pipeline",
    ],
  ],
  async run(args, context) {
    const out = args.get("out") ?? (args.has("json") ? undefined : path.join(args.get("repo") ?? "", DEFAULT_OUT));
    if (out !== undefined && !args.has("out")) refuseLinkOut(path.dirname(out), out);
    const manifest = await buildManifest({
      ...(await changeOptions(args, context)),
      state: args.get("state"),
      skillsRoots: args.all("skills-root"),
      session: args.get("session"),
      static: args.has("static"),
      onProgress: context.progress,
      out,
    });
    return {
      exitCode: 0,
      json: manifest,
      text: () => `${formatManifest(manifest, context)}Wrote ${printable(out ?? "")}.\n`,
    };
  },
  exitCodeFor: (error) => (error instanceof ProofmarkError && !(error instanceof CriteriaError) ? 1 : 2),
};
