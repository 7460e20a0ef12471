import {
  formatImport,
  formatRuleLint,
  formatRules,
  importRules,
  lintRules,
  listRules,
  type RulesOptions,
} from "@proofmark/gate";
import { type Arguments, COMMON_FLAGS, type Command, type Context, SKILLS_ROOT_FLAG } from "../command";

const flags = { ...SKILLS_ROOT_FLAG, ...COMMON_FLAGS };

function rulesOptions(args: Arguments, { signal }: Context): RulesOptions {
  return { repo: args.get("repo"), skillsRoots: args.all("skills-root"), signal };
}

export const rulesListCommand: Command = {
  name: "rules list",
  summary: "Show the declared and written rules, and what enforces each",
  flags,
  exitCodes: "0, or 2 when a registry cannot be read",
  examples: [
    ["proofmark rules list", "The worktree's registries"],
    ["proofmark rules list --skills-root ~/.claude/skills", "Those and your own"],
  ],
  async run(args, context) {
    const list = await listRules(rulesOptions(args, context));
    return { exitCode: 0, json: list, text: () => formatRules(list, context) };
  },
};

export const rulesLintCommand: Command = {
  name: "rules lint",
  summary: "Validate proofmark.yml and every registry",
  flags,
  exitCodes: "0 valid, 1 invalid, 2 could not judge",
  examples: [["proofmark rules lint", "Before committing a registry"]],
  async run(args, context) {
    const lint = await lintRules(rulesOptions(args, context));
    return { exitCode: lint.problems.length > 0 ? 1 : 0, json: lint, text: () => formatRuleLint(lint, context) };
  },
};

export const rulesImportCommand: Command = {
  name: "rules import",
  operand: "FILE...",
  summary: "Draft a registry from CLAUDE.md, AGENTS.md, Cursor and Copilot rules",
  flags: {
    out: { value: "DIR", help: "The skill's folder. Default: project-rules, in a skills root" },
    "dry-run": { help: "Show the rules, and write nothing" },
    ...COMMON_FLAGS,
  },
  exitCodes: "0, or 2 when there is no guide or a file cannot be read",
  examples: [
    ["proofmark rules import", "Every guide in the repository"],
    ["proofmark rules import docs/style.md --dry-run", "See what one file would give"],
  ],
  async run(args, { signal }) {
    const options = { repo: args.get("repo"), out: args.get("out"), dryRun: args.has("dry-run"), signal };
    const result = await importRules({ ...options, files: args.operands });
    return { exitCode: 0, json: result, text: () => formatImport(result) };
  },
};
