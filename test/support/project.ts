/** A small project, and the pieces that tests vary. */
export const SOURCE = "export const add = (a: number, b: number) => a + b;\n";

export const TEST = `import { expect, it } from "vitest";
import { add } from "./add";

it("adds", () => {
  expect(add(1, 2)).toBe(3);
});
`;

export const SKIPPED = TEST.replace('it("adds', 'it.skip("adds');
export const PROJECT = { "src/add.ts": SOURCE, "src/add.test.ts": TEST };

export const TODAY = "2026-06-01";
export const REGISTRY_PATH = ".claude/skills/house/rules.yml";

export const RULES = `scope: { languages: [typescript], paths: ["src/**"] }
exception_marker: "// exception(<id>): <reason> until <expiry>"
rules:
  - { id: LOG-01, title: No console output, severity: blocking, enforcement: scan, pattern: 'console\\.log\\(' }
  - { id: ERR-01, title: A catch block reports or rethrows, severity: important, enforcement: judgement }
`;

export function skill(rules = RULES, folder = ".claude/skills/house") {
  return {
    [`${folder}/SKILL.md`]: "---\nname: house\nstandards-registry: rules.yml\n---\n",
    [`${folder}/rules.yml`]: rules,
  };
}

/** One line for each finding. */
export function summary({ findings }) {
  return findings.map(
    ({ severity, kind, path, line, excusedBy }) => `${excusedBy ? "excused" : severity} ${kind} ${path}:${line}`,
  );
}
