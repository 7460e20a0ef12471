import { listDirectory } from "@proofmark/core";
import { HOST_IDS, SETTINGS } from "@proofmark/hosts";
import { python } from "./python";
import { swift } from "./swift";
import { typescript } from "./typescript";

const STARTERS = { typescript, python, swift };

export type StarterName = keyof typeof STARTERS;

export const STARTER_NAMES = Object.keys(STARTERS) as StarterName[];

/** Where a starter may have been written. */
export const STARTER_ROOTS = [...new Set(HOST_IDS.map((host) => SETTINGS[host].skillsRoot))];

const GUIDE_SIGNS = /^(?:(?:agents|claude|gemini)\.md|\.cursorrules)$/i;
const NESTED_GUIDE_SIGNS = {
  ".claude": /^(?:rules|CLAUDE\.md)$/,
  ".cursor": /^rules$/,
  ".github": /^(?:copilot-)?instructions/,
};

/** A starter's files, by their paths inside a skills root. */
export function starterFiles(name: StarterName): Record<string, string> {
  const { title, registry } = STARTERS[name];
  const skill = `---
name: ${name}-rules
description: Coding rules for ${title}. Use when writing or reviewing ${title} in this project.
standards-registry: rules.yml
---

The rules are in [rules.yml](rules.yml). Follow them in the code that you change, and cite them by ID.
`;
  const header =
    "# A starting point from `proofmark init`, and yours to edit. No rule blocks until you raise its severity.\n";
  return { [`${name}-rules/SKILL.md`]: skill, [`${name}-rules/rules.yml`]: header + registry };
}

/** Ways to a first registry, by the files at the root. */
export function offersOfRules(root: string): string[] {
  const has = (folder: string, signs: RegExp) => listDirectory(`${root}/${folder}`).some((name) => signs.test(name));
  const hasGuides =
    has("", GUIDE_SIGNS) || Object.entries(NESTED_GUIDE_SIGNS).some(([folder, signs]) => has(folder, signs));
  return [
    ...(hasGuides ? ["`proofmark rules import` drafts rules from this project's agent guides."] : []),
    ...STARTER_NAMES.filter((name) => has("", STARTERS[name].signs)).map(
      (name) => `\`proofmark init --starter ${name}\` adds a short list of rules for ${STARTERS[name].title}.`,
    ),
  ];
}
