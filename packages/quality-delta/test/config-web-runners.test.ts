import { describe, expect, it } from "vitest";
import { editsOf, judge, verdictOf } from "./judge";

const BLOCKS = "blocking config-weakened";
const NOTED = "important config-weakened";
const test = (name) => `it("${name}", () => { expect(run()).toBe(1); });\n`;
const FILES = {
  "src/cart.ts": "export const a = 1;\n",
  "src/tax.ts": "export const b = 1;\n",
  "test/cart.test.ts": test("adds"),
  "test/e2e/shop.test.ts": test("buys @slow"),
  "test/__tests__/helper.ts": "export const c = 1;\n",
};
const vitest = (settings) =>
  `import { configDefaults, defineConfig } from "vitest/config";\nexport default defineConfig({ test: { ${settings} } });\n`;
const floors = (settings) => `coverage: { thresholds: { ${settings} } }`;

describe("Vitest", () => {
  editsOf(
    "vitest.config.ts",
    vitest,
    [
      ["a floor falls", floors("lines: 90"), floors("lines: 80"), BLOCKS],
      ["a floor rises", floors("lines: 90"), floors("lines: 95")],
      ["a floor goes", floors("lines: 90"), "", BLOCKS],
      ["a floor for a path falls", floors('"src/**": { lines: 90 }'), floors('"src/**": { lines: 9 }'), BLOCKS],
      ["a floor for a path becomes everyone's", floors('"src/**": { lines: 90 }'), floors("lines: 90")],
      ["more lines may be uncovered", floors("lines: -5"), floors("lines: -50"), BLOCKS],
      ["floors take the newer spelling", "coverage: { lines: 100 }", floors("100: true")],
      [
        "a floor becomes computed",
        floors("lines: 90"),
        floors("lines: floor()"),
        expect.stringMatching(/^not measured .*thresholds\.lines/),
      ],
      [
        "coverage is switched off",
        "coverage: { enabled: true, thresholds: { lines: 9 } }",
        "coverage: { enabled: false, thresholds: { lines: 9 } }",
        BLOCKS,
      ],
      ["a source leaves coverage", "", 'coverage: { exclude: ["src/tax.ts"] }', NOTED],
      ["tests leave coverage", "", 'coverage: { exclude: ["test/**", "dist"] }'],
      ["a test is excluded", "", 'exclude: [...configDefaults.exclude, "**/e2e/**"]', BLOCKS],
      ["a test is negated", "", 'include: ["test/**/*.test.ts", "!test/cart.test.ts"]', BLOCKS],
      ["the included set narrows", 'include: ["test/**/*.test.ts"]', 'include: ["test/*.test.ts"]', BLOCKS],
      ["an exclusion is respelt", 'exclude: ["test/e2e"]', 'exclude: ["**/e2e/**", "dist/**"]'],
      [
        "tests are split into projects",
        "",
        'projects: [{ test: { exclude: ["**/e2e/**"] } }, { test: { include: ["test/e2e/**"] } }]',
      ],
      ["a project is dropped", 'projects: ["test", "src"]', 'projects: ["src"]', BLOCKS],
      ["an exclusion is computed", "", "exclude: slow()", expect.stringMatching(/^not measured .*`slow\(\)`/)],
      [
        "the root is computed",
        "",
        'root: top(), include: ["a/**"]',
        expect.stringMatching(/^not measured .*`top\(\)`/),
      ],
      ["names are filtered", "", "testNamePattern: /adds/", BLOCKS],
      ["no tests is a pass", "", "passWithNoTests: true", NOTED],
      ["failures are retried", "", "retry: 3", NOTED],
      ["a timeout grows", "testTimeout: 10", "testTimeout: 99"],
    ],
    FILES,
  );

  it("says which pattern drops which test", async () => {
    const edit = { "vitest.config.ts": vitest('exclude: [\n"dist",\n"test/cart.*"]') };
    const { findings } = await judge({ ...FILES, "vitest.config.ts": vitest("") }, edit);
    expect(findings.map(({ line, message }) => [line, message])).toEqual([
      [4, "Vitest: `exclude` now leaves out `test/cart.*`, so `test/cart.test.ts` is no longer run"],
    ]);
  });

  const manifest = (scripts) => JSON.stringify({ scripts }, null, 2);
  const bare = { "package.json": manifest({ test: "vitest run" }) };
  const excluding = vitest('exclude: ["test/e2e/**"]');
  it.each([
    [
      "tests move to another configuration",
      { "vitest.config.ts": vitest("") },
      { "vitest.config.ts": excluding, "vitest.e2e.config.ts": vitest('include: ["test/e2e/**"]') },
    ],
    [
      "tests move to Playwright",
      { "vitest.config.ts": vitest("") },
      { "vitest.config.ts": excluding, "playwright.config.ts": 'export default { testDir: "./test/e2e" };' },
    ],
    ["a first configuration excludes tests that ran", bare, { "vitest.config.ts": excluding }, BLOCKS],
    ["a first configuration of a new runner", {}, { "vitest.config.ts": excluding }],
    [
      "the floors are deleted",
      { ...bare, "vitest.config.ts": vitest(floors("lines: 9")) },
      { "vitest.config.ts": null },
      BLOCKS,
    ],
    [
      "settings move out of Vite's file",
      { "vite.config.ts": vitest(floors("lines: 9")) },
      { "vite.config.ts": "export default {};", "vitest.config.ts": vitest(floors("lines: 9")) },
    ],
    [
      "a floor moves into an imported base",
      { "vitest.config.ts": vitest(floors("lines: 9")), "base.ts": vitest(floors("lines: 9")) },
      { "vitest.config.ts": 'import base from "./base";\nexport default mergeConfig(base, {});' },
    ],
    [
      "a workspace becomes projects",
      { "vitest.config.ts": vitest(""), "vitest.workspace.ts": 'export default ["test/e2e"];' },
      { "vitest.config.ts": vitest('projects: ["test/e2e"]'), "vitest.workspace.ts": null },
    ],
  ])("%s", async (_title, before, edits, ...expected) => {
    expect(await verdictOf({ ...FILES, ...before }, edits)).toEqual(expected);
  });
});

describe("Jest", () => {
  const rows = [
    [
      "a floor falls",
      '"coverageThreshold": { "global": { "lines": 90 } }',
      '"coverageThreshold": { "global": { "lines": 1 } }',
      BLOCKS,
    ],
    ["a test is ignored", "", String.raw`"testPathIgnorePatterns": ["<rootDir>/test/cart\\.test"]`, BLOCKS],
    ["a helper is ignored", "", '"testPathIgnorePatterns": ["/node_modules/", "helper"]'],
    ["the roots narrow", "", '"roots": ["<rootDir>/test/e2e"]', BLOCKS],
    ["a regex becomes a glob", '"testRegex": "test.ts$"', '"testMatch": ["<rootDir>/test/**/*.test.ts"]'],
    [
      "a source leaves coverage",
      '"collectCoverageFrom": ["src/**"]',
      '"collectCoverageFrom": ["src/**", "!src/tax.ts"]',
      NOTED,
    ],
  ];
  describe("in a script", () => editsOf("jest.config.js", (text) => `module.exports = { ${text} };`, rows, FILES));
  describe("in package.json", () => editsOf("package.json", (text) => `{ "jest": { ${text} } }`, rows, FILES));
});

describe("Playwright", () => {
  editsOf(
    "playwright.config.ts",
    (text) => `export default defineConfig({ testDir: "./test", ${text} });`,
    [
      ["a test is ignored", "", 'testIgnore: "shop.test.ts"', BLOCKS],
      ["one of two browsers ignores it", "projects: [{}, {}]", "projects: [{}, { testIgnore: /shop/ }]"],
      ["a tag is left out", "", "grepInvert: /@slow/", BLOCKS],
      ["a tag that no test has is left out", "", "grepInvert: /@manual/", NOTED],
      ["snapshots are ignored", "", "ignoreSnapshots: true", NOTED],
      ["`only` is allowed", "forbidOnly: true", "", NOTED],
      ["fewer retries", "retries: 2", "retries: 1"],
    ],
    FILES,
  );
});

describe("Mocha", () => {
  editsOf(
    ".mocharc.yml",
    (text) => `ui: bdd\n${text}\n`,
    [
      ["a test is ignored", "", "ignore: [test/cart.test.ts]", BLOCKS],
      ["the files narrow", "spec: test/**/*.ts", "spec: test/e2e/*.ts", BLOCKS],
      ["the files are named for the first time", "", "spec: test/*.ts"],
      ["a filter is inverted", "", "fgrep: adds\ninvert: true", BLOCKS],
      ["nothing runs", "", "dryRun: true", BLOCKS],
      ["a key is respelt", "forbid-only: true", "forbidOnly: true"],
    ],
    FILES,
  );
});

describe("nyc and c8", () => {
  const rows = [
    ["a floor falls", '"lines": 90', '"lines": 70', BLOCKS],
    ["floors are not checked", '"check-coverage": true, "lines": 90', '"check-coverage": false, "lines": 90', BLOCKS],
    ["a floor becomes all four", '"checkCoverage": true, "lines": 90', '"100": true'],
    ["a source is excluded", "", '"exclude": ["src/tax.ts"]', NOTED],
  ];
  describe.each([".nycrc", ".c8rc.json"])("%s", (path) => editsOf(path, (text) => `{ ${text} }`, rows, FILES));
});

describe("Codecov", () => {
  const project = (text) => `coverage: { status: { project: { default: { ${text} } } } }`;
  editsOf(
    ".github/codecov.yml",
    (text) => `comment: false\n${text}\n`,
    [
      ["the target falls", project("target: 80%"), project("target: 70%"), BLOCKS],
      ["the target rises", project("target: 80%"), project("target: 90")],
      ["the target follows the base", project("target: 80%"), project("target: auto"), NOTED],
      ["a target only informs", project("target: 80%"), project("target: 80%, informational: true"), BLOCKS],
      ["the allowed drop grows", project("threshold: 1%"), project("threshold: 5%"), NOTED],
      ["the patch status is off", "", "coverage: { status: { patch: off } }", NOTED],
      ["a source is ignored", "", "ignore: [src/tax.ts]", NOTED],
      ["tests are ignored", "", "ignore: [test]"],
    ],
    FILES,
  );
});
