import { shellCommands } from "@proofmark/core";
import { type Found, type Look, REPORT } from "./found";

const LOCKFILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };
const SCRIPTS = {
  types: ["typecheck", "type-check", "check-types", "check:types", "test:types", "types", "tsc"],
  lint: ["lint:check", "lint"],
  test: ["test", "test:unit"],
};
/** A script that never ends, rewrites files, or is npm's placeholder. */
const UNUSABLE = /--watch(All)?(?![\w=])|\bvitest (watch|dev)\b|--(fix|write|apply)\b|no test specified/;
const NODE_REPORTERS = [
  "--test-reporter=spec",
  "--test-reporter-destination=stdout",
  "--test-reporter=junit",
  `--test-reporter-destination=${REPORT}`,
];

export function nodeChecks(look: Look): Found[] {
  const manifest = manifestOf(look("package.json"));
  if (!manifest) return [];
  const scripts = { ...manifest.scripts };
  const locked = Object.entries(LOCKFILES).find(([file]) => look(file) !== undefined)?.[1];
  const manager = /^(npm|pnpm|yarn|bun)@/.exec(String(manifest.packageManager))?.[1] ?? locked ?? "npm";
  const found = Object.entries(SCRIPTS).flatMap(([id, names]): Found[] => {
    const name = names.find((one) => typeof scripts[one] === "string" && !UNUSABLE.test(scripts[one]));
    if (name === undefined) return [];
    const command = name === "test" && manager !== "bun" ? [manager, name] : [manager, "run", name];
    const reporting = id === "test" ? reportFlags(String(scripts[name])) : [];
    // After a path, Node would take a flag for one more path.
    if (id === "test" && reporting.length === 0 && runsNodeTestOnce(String(scripts[name])))
      return [{ id, command, env: { NODE_OPTIONS: NODE_REPORTERS.join(" ") }, junit: REPORT }];
    return [
      reporting.length === 0
        ? { id, command }
        : { id, command: [...command, ...(manager === "npm" ? ["--"] : []), ...reporting], junit: REPORT },
    ];
  });
  const checksTypes = found.some(({ id }) => id === "types") || /\btsc\b/.test(`${scripts.test} ${scripts.lint}`);
  // With references, `--noEmit` at the root would check no file at all.
  const isPlain = /"references"/.test(look("tsconfig.json") ?? '"references"') === false;
  const hasCompiler = "typescript" in { ...manifest.dependencies, ...manifest.devDependencies };
  const runner = manager === "npm" ? ["npx"] : manager === "bun" ? ["bunx"] : [manager];
  return checksTypes || !isPlain || !hasCompiler
    ? found
    : [{ id: "types", command: [...runner, "tsc", "--noEmit"] }, ...found];
}

/** Only where the script is the runner alone, so that flags added at its end reach it. */
function reportFlags(script: string): string[] {
  if (/^vitest( [\w./= -]*)?$/.test(script) && !/reporter|outputFile/.test(script)) {
    return ["--reporter=default", "--reporter=junit", `--outputFile.junit=${REPORT}`];
  }
  return script.trim() === "node --test" ? NODE_REPORTERS : [];
}

/**
 * Whether node:test runs once, at the root, with no reporter of the script's own. A second run would overwrite the
 * report, and another script that it starts may be one.
 */
function runsNodeTestOnce(script: string): boolean {
  if (/--test-reporter|NODE_OPTIONS/.test(script)) return false;
  const commands = shellCommands(script).map(({ words }) => words);
  const isRunner = ([program, ...rest]: readonly string[]) =>
    ["node", "tsx"].includes(program ?? "") && rest.includes("--test");
  const isRisky = (words: readonly string[]) => words[0] === "cd" || words.some((word) => /^test(:|$)/.test(word));
  return commands.filter(isRunner).length === 1 && !commands.some((words) => !isRunner(words) && isRisky(words));
}

type Manifest = Partial<Record<"scripts" | "dependencies" | "devDependencies", Record<string, unknown>>> & {
  packageManager?: unknown;
};

function manifestOf(text: string | undefined): Manifest | undefined {
  try {
    return JSON.parse(text ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}
