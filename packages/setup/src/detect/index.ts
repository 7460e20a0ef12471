import fs from "node:fs";
import path from "node:path";
import { type Environment, findExecutable, listDirectory } from "@proofmark/core";
import { HOST_IDS, type HostId, SETTINGS } from "@proofmark/hosts";
import { textIn } from "../project-file";
import type { Found, Look } from "./found";
import { nodeChecks } from "./node";
import { buildToolChecks, pythonChecks } from "./others";

/** Hosts that the project has files for, or that are installed. No host is started to find out. */
export function detectHosts(root: string | undefined, env: Environment): HostId[] {
  return HOST_IDS.filter((host) => {
    const { signs, program, userFile } = SETTINGS[host];
    const isUsedHere = root !== undefined && signs.some((sign) => fs.existsSync(path.join(root, sign)));
    return (
      isUsedHere ||
      fs.existsSync(path.dirname(userFile(env))) ||
      findExecutable(program, root ?? ".", env) !== undefined
    );
  });
}

/** By the files at the root. None of the commands is run. */
export function detectChecks(root: string): Found[] {
  const look: Look = (name) => (fs.existsSync(path.join(root, name)) ? textIn(root, name) : undefined);
  const hasSolution = listDirectory(root).some((name) => /\.(slnx?|csproj)$/.test(name));
  const dotnet = hasSolution ? [{ id: "test", command: ["dotnet", "test"] }] : [];
  const ecosystems = Object.entries({
    node: nodeChecks(look),
    python: pythonChecks(look),
    ...buildToolChecks(look),
    dotnet,
  });
  const all = ecosystems.flatMap(([, checks]) => checks);
  const found = ecosystems.flatMap(([name, checks]) =>
    checks.map((check) =>
      all.filter(({ id }) => id === check.id).length > 1 ? { ...check, id: `${check.id}-${name}` } : check,
    ),
  );
  const needsMake = !all.some(({ id }) => id === "test") && /^test\s*:(?!=)/m.test(look("Makefile") ?? "");
  return needsMake ? [...found, { id: "test", command: ["make", "test"] }] : found;
}

/** Lint only advises at first, since old lint debt would otherwise hold up every turn. */
export function policyWith(checks: readonly Found[]): string {
  const word = (text: string) =>
    /^(-{0,2}[A-Za-z]|\.\.?\/|\.[a-z])[\w./=-]*$/.test(text) ? text : JSON.stringify(text);
  const entries = checks.map(({ id, command, env, junit }) =>
    [
      `  - id: ${id}`,
      `    command: [${command.map(word).join(", ")}]`,
      env &&
        `    env: { ${Object.entries(env)
          .map(([name, value]) => `${name}: ${word(value)}`)
          .join(", ")} }`,
      junit && `    junit: ${word(junit)}`,
      `    required: ${!id.startsWith("lint")}`,
    ]
      .filter(Boolean)
      .join("\n"),
  );
  const example = "  # - { id: test, command: [make, test], required: true }";
  return `# A required check must pass on the exact files before an agent's turn is done.\nchecks:\n${entries.join("\n") || example}\n`;
}
