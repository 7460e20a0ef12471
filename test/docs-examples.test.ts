// What the manual shows and no walkthrough runs is still put to the real argument parser and the real readers.
import path from "node:path";
import { reviewSchema } from "@proofmark/conformance";
import { memorySource, parseYaml, shellCommands } from "@proofmark/core";
import { exchangesIn, fileFor, PAGES, partsOf } from "@test/manual";
import { filesUnder, ROOT } from "@test/workspace";
import { describe, expect, it } from "vitest";
import { findCommand, parseArguments } from "../apps/cli/src/arguments";
import { readPolicy } from "../packages/gate/src/policy/read";

const modules = await Promise.all(
  filesUnder("apps/cli/src/commands", ".ts").map((file) => import(path.join(ROOT, file))),
);
const COMMANDS = modules.flatMap((exported) => Object.values(exported).flat()).filter((one) => one.flags && one.run);
const FIRST_WORDS = new Set(COMMANDS.map(({ name }) => name.split(" ")[0]));
const SKILLS = filesUnder("apps/runner/skills", "SKILL.md").map((file) => `skill-${path.basename(path.dirname(file))}`);

const parsed = (text) => parseYaml(text, "the example", "EXAMPLE").value;

/** Why the command line would be refused, if it would. */
function refusalOf(argv) {
  if (/^([A-Z]+|--help|--version)$/.test(argv[0] ?? "--help")) return undefined;
  const command = findCommand(COMMANDS, argv);
  const namesFamily = FIRST_WORDS.has(argv[0]) && argv.slice(1).every((word) => word === "--help");
  if (!command) return namesFamily ? undefined : "there is no such command";
  try {
    parseArguments(command, argv.slice(command.name.split(" ").length));
  } catch (error) {
    return error.message;
  }
}

/** The arguments of each call of the command in a script. */
function callsIn(script) {
  return shellCommands(script).flatMap(({ words }) => {
    const start = /^(?:(?:npx |pnpm exec )?proofmark(?:@\S+)?|npm start(?: --silent)? --)(?= |$)/.exec(words.join(" "));
    return start ? [words.slice(start[0].split(" ").length)] : [];
  });
}

/** Prose may leave out the program's name, and the value of the last flag. */
function callsInSpan(span) {
  // What a user says to an agent, and no command.
  if (span.startsWith("proofmark allow ")) return [];
  const isBare = FIRST_WORDS.has(span.split(" ")[0]) && / (--)?[a-z]/.test(span);
  return callsIn(`${isBare ? "proofmark " : ""}${span.replace(/\[(--[^\]]+)\]/g, "$1")}`).map((argv) =>
    refusalOf(argv) === `${argv.at(-1)} needs a value.` ? [...argv, "VALUE"] : argv,
  );
}

function callsInWorkflow(text) {
  const steps = Object.values(parsed(text).jobs ?? {}).flatMap(({ steps }) => steps);
  return steps.flatMap(({ run = "", uses = "", with: { command = "check", args = "" } = {} }) =>
    callsIn((uses.includes("/proofmark@") ? `proofmark ${command} ${args}` : run).replace(/\$\{\{.*?\}\}/g, "VALUE")),
  );
}

function callsInBlock(block) {
  if (block.language === "console") return exchangesIn(block).flatMap(({ command }) => callsIn(command));
  if (block.language === "yaml") return /^jobs:/m.test(block.text) ? callsInWorkflow(block.text) : [];
  return ["sh", "bash", "shell", ""].includes(block.language) ? callsIn(block.text) : [];
}

const refused = (calls) => calls.filter(refusalOf).map((argv) => `proofmark ${argv.join(" ")}: ${refusalOf(argv)}`);

describe("command lines", () => {
  const callsOn = (page) => {
    const { blocks, spans } = partsOf(page);
    return [...blocks.flatMap(callsInBlock), ...spans.flatMap(callsInSpan)];
  };

  it("in the manual are ones that the command takes", () => {
    expect(PAGES.flatMap((page) => refused(callsOn(page)).map((fault) => `${page}: ${fault}`))).toEqual([]);
  });

  it("in the help are too", () => {
    expect(refused(COMMANDS.flatMap(({ examples }) => examples.flatMap(([line]) => callsIn(line))))).toEqual([]);
  });

  it("name only skills that the runner has", () => {
    const text = PAGES.flatMap((page) => partsOf(page).blocks.map(({ text }) => text)).join("");
    expect(SKILLS).toEqual(expect.arrayContaining(text.match(/(?<=runner\S* )skill-[a-z-]+/g)));
  });

  it.each([
    ["sh", "git diff | npx proofmark check --dif -"],
    ["sh", "npm start -- check --base"],
    ["console", "$ proofmark rules lnit\n"],
    ["yaml", "jobs: { a: { steps: [{ uses: OWNER/proofmark@COMMIT, with: { args: --statik } }] } }"],
    ["span", "audit verify --sealed"],
  ])("are caught when wrong, in %s: %s", (language, text) => {
    expect(refused(language === "span" ? callsInSpan(text) : callsInBlock({ language, text }))).toHaveLength(1);
  });
});

const SKILL = ".claude/skills/example";
const DECLARATION = "---\nname: example\nstandards-registry: rules.yml\n---\n";
const RULES = "scope: { languages: [typescript] }\nrules: [{ id: A-1 }]\n";

/** The files of a project that uses the example, told by its keys. What is nothing else must be a policy. */
function projectWith({ language, text }) {
  if (text.startsWith("---\n")) {
    const [, registry] = /^\s*standards-registry: (.+)/m.exec(text);
    return { [`${SKILL}/SKILL.md`]: text, [`${SKILL}/${registry}`]: RULES };
  }
  const has = (...keys) => keys.some((key) => key in parsed(text));
  if (language === "json") return { ".agent-os/quality.json": text };
  if (has("research", "implementation", "design", "citation_discipline")) return { ".claude/verification.yml": text };
  if (!has("rules", "scope", "exception_marker", "toolchain")) return { "proofmark.yml": text };
  const rest = RULES.split(/^/m).filter((line) => !has(line.split(":")[0]));
  return { [`${SKILL}/SKILL.md`]: DECLARATION, [`${SKILL}/rules.yml`]: text + rest.join("") };
}

async function faultsIn(block) {
  if (block.language === "json" && "verdicts" in JSON.parse(block.text))
    return reviewSchema.safeParse(JSON.parse(block.text)).error?.issues ?? [];
  const files = projectWith(block);
  const { problems, discovery } = await readPolicy(memorySource(files), { root: undefined, trees: [] });
  const warnings = discovery.registries.flatMap(({ warnings }) => warnings);
  const isUnread = `${SKILL}/SKILL.md` in files && discovery.registries.length === 0;
  return [...problems, ...warnings, ...(isUnread ? ["no registry was loaded"] : [])];
}

describe("the example of a file", () => {
  // Workflows go to actionlint, in test/real.
  const isOurs = (block) => !/^jobs:/m.test(block.text) && fileFor(block) !== "package.json";
  const examples = PAGES.flatMap((page) =>
    partsOf(page)
      .blocks.filter((block) => /^(ya?ml|json)$/.test(block.language) && isOurs(block))
      .map((block) => [`${page}:${block.line}`, block]),
  );

  it.each(examples)("at %s is read without a fault", async (_, block) => {
    expect(await faultsIn(block)).toEqual([]);
  });

  it.each([
    ["yaml", "checks: [{ id: test, comand: [npm, test] }]\n"],
    ["yaml", "rules: [{ id: A-1, severty: blocking }]\n"],
    ["yaml", "research: { enabled: yes }\n"],
    ["json", '{ "schema": 2, "checks": [] }'],
    ["json", '{ "verdicts": [{}] }'],
  ])("is caught when wrong, in %s: %s", async (language, text) => {
    expect(await faultsIn({ language, text })).not.toEqual([]);
  });
});
