import { proofmark } from "@test/cli";
import { repoWith, write } from "@test/sandbox";
import "@test/tools";
import { expect, it } from "vitest";

const grading = (name) => `def ${name}(score, bonus):
    total = score + bonus * 2
    if total > 90 and bonus > 0:
        return {"grade": "A", "total": total, "bonus": bonus}
    if total > 70:
        return {"grade": "B", "total": total, "bonus": bonus}
    for step in range(3):
        total = total + step * bonus
    return {"grade": "C", "total": total, "bonus": bonus}
`;

it("reads lizard's and jscpd's measures of the touched files, before and after", () => {
  const repo = repoWith({
    "app/grade.py": "def grade(score, bonus):\n    return score\n",
    "untouched.py": grading("other"),
  });
  write(repo, { "app/grade.py": grading("grade"), "app/one, two.py": `${grading("grade")}# a copy\n` });
  const { verdict, analyzers, metrics } = proofmark(repo, ["check", "--json"]).json;
  expect(verdict).toBe("pass");
  expect(analyzers.lizard).toEqual({
    status: "measured",
    before: {
      nloc: 2,
      maxComplexity: 1,
      functions: [{ path: "app/grade.py", name: "grade", line: 1, complexity: 1, nloc: 2 }],
    },
    after: {
      nloc: 18,
      maxComplexity: 5,
      functions: ["app/grade.py", "app/one, two.py"].map((path) => ({
        path,
        name: "grade",
        line: 1,
        complexity: 5,
        nloc: 9,
      })),
    },
  });
  expect(metrics.complexity.map(({ after }) => after)).toEqual([5, 5]);
  expect(analyzers.jscpd).toMatchObject({
    before: { duplicatedLines: 0, clones: [] },
    after: { duplicatedLines: 9, clones: [{ first: { path: "app/grade.py" }, second: { path: "app/one, two.py" } }] },
  });
  expect(proofmark(repo, ["check"]).stdout).toContain(
    "highest complexity by lizard 1 → 5; duplicated lines by jscpd 0 → 9",
  );
});

it("measures a language that neither of them knows as no functions and no clones", () => {
  const repo = repoWith({});
  write(repo, { "a.clj": "(def a 1)\n" });
  expect(proofmark(repo, ["check", "--json"]).json.analyzers).toMatchObject({
    lizard: { after: { functions: [] } },
    jscpd: { after: { clones: [] } },
  });
});

it("runs dependency-cruiser from an Agent OS policy, and protects its rules", () => {
  const rules = {
    forbidden: [{ name: "no-ui-in-domain", severity: "error", from: { path: "^src/domain" }, to: { path: "^src/ui" } }],
  };
  const check = { id: "architecture", command: ["depcruise", "src", "--config", "rules.json"], required: true };
  const repo = repoWith({
    ".agent-os/quality.json": JSON.stringify({ schema: 1, checks: [check], protectedFiles: ["rules.json"] }),
    "rules.json": JSON.stringify(rules),
    "src/domain/cart.js": "export const cart = [];\n",
    "src/ui/view.js": "export const view = 1;\n",
  });
  const judge = () => proofmark(repo, ["check", "--json"]).json;
  proofmark(repo, ["begin"]);
  expect(judge()).toMatchObject({ verdict: "pass", checks: [{ status: "passed" }] });
  write(repo, { "src/domain/cart.js": 'export { view } from "../ui/view.js";\n' });
  expect(judge()).toMatchObject({
    verdict: "blocked",
    checks: [{ output: expect.stringContaining("no-ui-in-domain") }],
  });
  write(repo, { "rules.json": '{"forbidden":[]}' });
  expect(judge()).toMatchObject({ verdict: "blocked", findings: [{ kind: "policy-changed", path: "rules.json" }] });
});
