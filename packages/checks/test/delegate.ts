import { runToolchains } from "@proofmark/checks";
import { openRepository, pathOf } from "@proofmark/diff-census";
import { cleanEnv, git, repoWith, write } from "@test/sandbox";
import { expect } from "vitest";

/** Runs one toolchain on a change. `rules` maps an ID to its tool rules; the ID "FMT" is a format rule. */
export async function delegate({ name, command, base, head, rules, env = cleanEnv }) {
  const root = repoWith(base);
  write(root, head);
  const state = () => [git(root, "status", "--porcelain", "--ignored", "-uall"), git(root, "diff")];
  const before = state();
  const repository = await openRepository(root, { env: cleanEnv });
  try {
    const comparison = await repository.compare({});
    const paths = comparison.change.files.filter(({ newPath }) => newPath).map(pathOf);
    const asked = Object.entries(rules).map(([id, toolRules]) => {
      return { id, toolRules, paths, enforcement: id === "FMT" ? "format" : "lint" };
    });
    const [result] = await runToolchains([{ name, command, rules: asked }], { repository, comparison, env });
    expect(state()).toEqual(before);
    return {
      status: [result.status, result.detail].filter(Boolean).join(": "),
      hits: result.hits.map(({ ruleId, path, line }) => `${ruleId} ${path}:${line}`),
      gaps: Object.fromEntries(
        result.rules.map(({ id, unmeasured }) => [
          id,
          unmeasured.flatMap(({ cause, paths }) => paths.map((path) => `${path} ${cause}`)).sort(),
        ]),
      ),
    };
  } finally {
    await repository.close();
  }
}
