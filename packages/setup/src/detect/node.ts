import { type Found, type Look, REPORT } from "./found";

const LOCKFILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };
const SCRIPTS = {
  types: ["typecheck", "type-check", "check-types", "check:types", "test:types", "types", "tsc"],
  lint: ["lint:check", "lint"],
  test: ["test", "test:unit"],
};
/** A script that never ends, rewrites files, or is npm's placeholder. */
const UNUSABLE = /--watch(All)?(?![\w=])|\bvitest (watch|dev)\b|--(fix|write|apply)\b|no test specified/;
const NODE_REPORTERS = "--test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit".split(" ");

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
  return script.trim() === "node --test" ? [...NODE_REPORTERS, `--test-reporter-destination=${REPORT}`] : [];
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
