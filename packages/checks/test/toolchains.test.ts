import fs from "node:fs";
import path from "node:path";
import { inspectToolchains, parseSarif } from "@proofmark/checks";
import { memorySource } from "@proofmark/core";
import { cleanEnv, tempDir } from "@test/sandbox";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { delegate } from "./delegate";

/** A small linter that prints SARIF: each TODO is a hit. */
const TODO_LINTER = `
const results = process.argv.slice(2).flatMap((uri) => {
  const lines = require("fs").readFileSync(uri, "utf8").split("\\n");
  if (lines[0] === "crash") process.exit(9);
  const at = (index) => [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: index + 1 } } }];
  return lines.flatMap((line, index) => line.includes("TODO") ? { ruleId: "todo", message: { text: "a TODO" }, locations: at(index) } : []);
});
console.log(JSON.stringify({ runs: [{ tool: { driver: { rules: JSON.parse(process.env.RULES ?? "[]") } }, results }] }));`;

function todos(base, head, more = {}) {
  const command = [process.execPath, "lint.cjs", "{files}"];
  return delegate({
    name: "todo",
    command,
    base: { "lint.cjs": TODO_LINTER, ...base },
    head,
    rules: { T: ["todo"] },
    ...more,
  });
}

function envWith(program, source) {
  const bin = tempDir();
  fs.writeFileSync(path.join(bin, program), `#!${process.execPath}\nconst args = process.argv.slice(2);\n${source}`, {
    mode: 0o755,
  });
  return { ...cleanEnv, PATH: bin };
}

it.each([
  ["ESLint", { "web/eslint.config.js": "x" }, "web/src/a.ts", "not-run"],
  ["eslint", { "web/eslint.config.js": "x", "package.json": "{}" }, "api/a.ts", "unwired"],
  ["ruff", { "pyproject.toml": "[project]" }, "a.py", "unwired"],
  ["ruff", { "pyproject.toml": "\ufeff[tool.ruff.lint]\r\n" }, "a.py", "not-run"],
  ["golangci-lint", { "go.mod": "module x" }, "a.go", "unwired"],
  ["ktlint", { ".editorconfig": "[*]\nindent_size = 2" }, "A.kt", "unwired"],
  ["ktlint", { "build.gradle.kts": 'plugins { id("org.jlleitschuh.gradle.ktlint") }' }, "src/A.kt", "not-run"],
  ["constructor", {}, "a.py", "unknown"],
])("%s with %j for %s is %s", async (name, files, file, status) => {
  const rules = [{ id: "A", enforcement: "lint", toolRules: [], paths: [file] }];
  expect(await inspectToolchains([{ name, rules }], memorySource(files))).toMatchObject([{ name, status }]);
});

describe("a command that prints SARIF", () => {
  it.each([
    ["one swapped for another", "TODO a\n", "TODO b\n", ["T a.txt:1"]],
    ["a second of the same", "TODO a\nx\n", "TODO a\nx\nTODO a\n", ["T a.txt:3"]],
    ["moved and indented", "TODO a\nx\ny\n", "x\ny\n  TODO a\n", []],
    ["a base that cannot be linted", "crash\nTODO a\n", "TODO b\nTODO a\n", ["T a.txt:1"]],
  ])("%s", async (_, before, after, hits) => {
    expect(await todos({ "a.txt": before }, { "a.txt": after })).toEqual({ status: "ran", hits, gaps: { T: [] } });
  });

  it.each([
    [[{ id: "todo" }], []],
    [[{ id: "todo", defaultConfiguration: { enabled: false } }], ["a.txt switched-off"]],
    [[{ id: "other" }], ["a.txt switched-off"]],
    [[], ["a.txt unmapped"]],
  ])("declaring %j leaves %j", async (rules, gaps) => {
    const env = { ...cleanEnv, RULES: JSON.stringify(rules) };
    expect((await todos({}, { "a.txt": "x\n" }, { env })).gaps).toEqual({ T: gaps });
  });

  it("is never clean when it crashes or is missing", async () => {
    expect((await todos({}, { "a.txt": "crash\n" })).status).toBe("crashed: it exited with 9 and printed no SARIF");
    expect((await todos({}, { "a.txt": "x\n" }, { command: ["no-such-linter"] })).status).toMatch(/^missing/);
  });
});

describe("on documented output, not the real tool", () => {
  it("detekt", async () => {
    const env = envWith(
      "detekt",
      `
      const after = (flag) => args[args.indexOf(flag) + 1];
      const location = { artifactLocation: { uri: "file://" + after("--input").split(",")[0] }, region: { startLine: 1 } };
      const results = [{ ruleId: "detekt.style.MagicNumber", message: { text: "magic" }, locations: [{ physicalLocation: location }] }];
      require("fs").writeFileSync(after("--report").slice(6), JSON.stringify({ runs: [{ tool: { driver: {} }, results }] }));
      process.exit(2);`,
    );
    const config =
      "style:\n  MagicNumber: { active: true, excludes: ['**/test/**'] }\n  ReturnCount: { active: false }\n";
    const base = { "config/detekt/detekt.yml": config };
    const head = { "A.kt": "f(7)\n", "test/B.kt": "g(8)\n" };
    expect(
      await delegate({ name: "detekt", env, base, head, rules: { M: ["style:MagicNumber"], R: ["ReturnCount"] } }),
    ).toEqual({
      status: "ran",
      hits: ["M A.kt:1"],
      gaps: { M: ["test/B.kt ignored"], R: ["A.kt switched-off", "test/B.kt switched-off"] },
    });
  });

  it("SwiftLint", async () => {
    const env = envWith(
      "swiftlint",
      `
      const table = ["| identifier | opt-in | enabled in your config | analyzer |", "| force_cast | no | yes | no |", "| todo | no | no | no |"];
      const found = [{ file: args.at(-1), line: 1, rule_id: "force_cast", reason: "Force casts should be avoided" }];
      console.log(args[0] === "rules" ? table.join("\\n") : JSON.stringify(found));`,
    );
    const base = { ".swiftlint.yml": "excluded: [Pods]\n" };
    const head = { "A.swift": "a as! B\n", "Pods/P.swift": "c as! D\n" };
    expect(await delegate({ name: "SwiftLint", env, base, head, rules: { C: ["force_cast"], T: ["todo"] } })).toEqual({
      status: "ran",
      hits: ["C A.swift:1"],
      gaps: { C: ["Pods/P.swift ignored"], T: ["A.swift switched-off", "Pods/P.swift ignored"] },
    });
  });
});

describe("parseSarif", () => {
  it("finds any file by its encoded URI, under a base", () => {
    const name = fc.string({ unit: fc.constantFrom(..."ab %#?[]é-"), minLength: 1 });
    const property = fc.property(name, (file) => {
      const artifactLocation = { uri: encodeURIComponent(file), uriBaseId: "SRC" };
      const result = { ruleIndex: 0, suppressions: [{}], locations: [{ physicalLocation: { artifactLocation } }] };
      const run = {
        tool: { driver: { rules: [{ id: "R" }] } },
        originalUriBaseIds: { SRC: { uri: "file:///repo/src/" } },
        results: [result, { kind: "pass" }],
      };
      expect(parseSarif(JSON.stringify({ runs: [run] }), "a.sarif", "/repo").results).toEqual([
        { ruleId: "R", level: "warning", path: `src/${file}`, message: "", suppressed: true },
      ]);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it.each(["", "[]", '{"runs":[]}'])("refuses %j", (text) => {
    expect(() => parseSarif(text, "a.sarif")).toThrow(/^a.sarif is not SARIF/);
  });
});
