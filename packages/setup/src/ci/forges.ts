import fs from "node:fs";
import path from "node:path";
import { linkOutOf, listDirectory } from "@proofmark/core";
import type { Project } from "@proofmark/gate";
import { textOfFile } from "@proofmark/hosts";
import { textIn } from "../project-file";
import { PIPELINE_FILE } from "./include";

export const FORGE_IDS = ["github", "gitlab"] as const;
export type ForgeId = (typeof FORGE_IDS)[number];

export const JOB_FILES: Readonly<Record<ForgeId, string>> = {
  github: ".github/workflows/proofmark.yml",
  gitlab: ".gitlab/proofmark.gitlab-ci.yml",
};

const WORKFLOWS = ".github/workflows";
const RUNS_CHECK = /\bproofmark(@\S+)?"? +check\b|\buses: *["']?[\w.-]+\/proofmark@/;

export interface CiJob {
  forge: ForgeId;
  name: string;
  /** Without its comments. */
  text: string;
}

/** By the host of `origin`; else by the one forge that has CI files here. */
export function detectForge({ root, sharedStateDirectory }: Project): ForgeId | undefined {
  const config = textOfFile(path.join(sharedStateDirectory, "../config"));
  const host = /^\[remote "origin"\][^[]*?^\s*url *= *"?(?:[\w+]+:\/\/)?(?:[^@/\s]*@)?([^:/\s]*)[:/]/m.exec(
    config,
  )?.[1];
  const hosted = FORGE_IDS.find((forge) => host?.toLowerCase().split(/[.-]/).includes(forge));
  const signs = { github: WORKFLOWS, gitlab: PIPELINE_FILE };
  const shown = FORGE_IDS.filter((forge) => fs.existsSync(path.join(root, signs[forge])));
  return hosted ?? (shown.length === 1 ? shown[0] : undefined);
}

/** The CI files that run `proofmark check`, whoever wrote them. */
export function findJobs(root: string): CiJob[] {
  const yamlIn = (folder: string) =>
    (linkOutOf(root, path.join(root, folder)) ? [] : listDirectory(path.join(root, folder)))
      .filter((name) => /\.ya?ml$/.test(name))
      .map((name) => `${folder}/${name}`);
  const names = { github: yamlIn(WORKFLOWS), gitlab: [PIPELINE_FILE, ...yamlIn(".gitlab"), ...yamlIn(".gitlab/ci")] };
  return FORGE_IDS.flatMap((forge) =>
    names[forge].map((name) => ({ forge, name, text: textIn(root, name).replace(/(^|\s)#.*/g, "$1") })),
  ).filter(({ text }) => RUNS_CHECK.test(text));
}
