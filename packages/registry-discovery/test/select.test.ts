import { parseRegistry, selectRules } from "@proofmark/registry-discovery";
import fc from "fast-check";
import { expect, it } from "vitest";

const swift = await parseRegistry(
  `scope:
  languages: [swift]
  paths: [App]
  excludePaths: ["**/Generated/**"]
  notCovered: { objc: no ObjC rules exist here, yaml: "" }
rules:
  - { id: S-2, scope: { paths: ["**/*View.swift", "Tools/**"] } }
  - { id: S-1 }
  - { id: S-3, scope: { languages: [kotlin] } }`,
  { path: "swift.yml" },
);
const reference = await parseRegistry("rules: [{ id: R-1 }]", { path: "reference.yml" });

const file = (path, language = "swift", role = "source") => ({ path, language, role });
const FILES = [
  file("App/HomeView.swift"),
  file("App/Model.swift"),
  file("App/Generated/Api.swift", "swift", "generated"),
  file("Tools/Lint.swift"),
  file("App/Bridge.m", "objective-c"),
  file("App/Main.kt", "kotlin"),
  file("ci.yml", "yaml", "config"),
  file("README.md", "markdown", "docs"),
];

it("selects by scope, lets a rule only narrow it, and lists the code that is left", () => {
  const { selected, ...rest } = selectRules([reference, swift], FILES);
  expect(selected.map(({ rule, paths }) => [rule.id, paths])).toEqual([
    ["S-1", ["App/HomeView.swift", "App/Model.swift"]],
    ["S-2", ["App/HomeView.swift"]],
  ]);
  expect(rest).toEqual({
    droppedReasons: { "narrowed-by-rule-scope": 1, "reference-only": 1 },
    coverageGaps: [
      { language: "kotlin", paths: ["App/Main.kt"], reason: "no rules for kotlin" },
      { language: "objective-c", paths: ["App/Bridge.m"], reason: "no ObjC rules exist here" },
      { language: "swift", paths: ["Tools/Lint.swift"], reason: "outside the scope of every rule for swift" },
      { language: "yaml", paths: ["ci.yml"], reason: "no rules for yaml" },
    ],
  });
});

it.each([
  [FILES.slice(2), "path-excluded"],
  [FILES.slice(3), "path-out-of-scope"],
  [FILES.slice(4), "language-out-of-scope"],
  [[], "no-changed-files"],
])("gives the nearest miss as the reason for dropping a registry's rules (%#)", (files, reason) => {
  expect(selectRules([swift], files).droppedReasons).toEqual({ [reason]: 3 });
});

it("accounts for every rule once, whatever the files and their order", () => {
  fc.assert(
    fc.property(fc.shuffledSubarray(FILES), (files) => {
      const selection = selectRules([swift, reference], files);
      const total = Object.values(selection.droppedReasons).reduce((a, b) => a + b, selection.selected.length);
      expect(total).toBe(4);
      expect(selectRules([reference, swift], files.toReversed())).toEqual(selection);
    }),
  );
});
