import { changeBetween } from "@proofmark/diff-census";
import { compareQuality } from "@proofmark/quality-delta";
import { describe, expect, it } from "vitest";
import { editsOf, judge, verdictOf } from "./judge";

const BLOCKS = "blocking config-weakened";
const NOTED = "important config-weakened";
const FILES = { "src/cart.ts": "export const a = 1;\n", "scripts/gen.js": "export const b = 1;\n", "dist/a.js": "" };
const flat = (blocks) =>
  `import js from "@eslint/js";\nimport ts from "typescript-eslint";\nexport default [${blocks}];\n`;
const rules = (text) => `{ rules: { ${text} } }`;
const EQEQEQ = rules('eqeqeq: "error"');
const offFor = (glob) => `${EQEQEQ}, { files: ["${glob}"], rules: { eqeqeq: "off" } }`;
const TS = "...ts.configs.recommended";

describe("ESLint's flat settings", () => {
  editsOf(
    "eslint.config.js",
    flat,
    [
      ["a rule is off", EQEQEQ, rules("eqeqeq: 0"), NOTED],
      ["an error becomes a warning", EQEQEQ, rules('eqeqeq: ["warn"]'), NOTED],
      ["a rule is deleted", EQEQEQ, rules(""), NOTED],
      ["a level is respelt", EQEQEQ, rules("eqeqeq: [2]")],
      ["a new rule only warns", EQEQEQ, rules('eqeqeq: "error", curly: "warn"')],
      ["a rule that was never on is off", EQEQEQ, rules('eqeqeq: "error", curly: "off"')],
      ["a preset's rule is off", TS, `${TS}, ${rules('"@typescript-eslint/no-x": "off"')}`, NOTED],
      ["a preset's error warns", TS, `${TS}, ${rules('"@typescript-eslint/no-explicit-any": "warn"')}`, NOTED],
      ["a new preset comes with rules off", EQEQEQ, `${EQEQEQ}, ${TS}, ${rules('"@typescript-eslint/no-x": "off"')}`],
      ["a new rule comes with an exception", TS, `${TS}, ${offFor("scripts/**")}`],
      ["a rule moves into a preset", rules('"no-undef": 2'), "js.configs.recommended"],
      [
        "a plugin's rule takes over",
        rules('"no-shadow": 2'),
        rules('"no-shadow": 0, "@typescript-eslint/no-shadow": 2'),
      ],
      ["a plugin is replaced", rules('"import/order": 2'), rules('"import-x/order": 2')],
      ["a preset is dropped", `js.configs.recommended, ${TS}`, "js.configs.recommended", NOTED],
      ["a preset is lowered", "...ts.configs.strict", TS, NOTED],
      ["a preset is raised", TS, "...ts.configs.strictTypeChecked"],
      ["a preset moves into `extends`", TS, "{ extends: [ts.configs.recommended] }"],
      ["a rule is off for some files", EQEQEQ, offFor("scripts/**"), NOTED],
      ["an override widens", offFor("scripts/**"), offFor("{src,scripts}/**"), NOTED],
      ["an override narrows", offFor("{src,scripts}/**"), offFor("src/**")],
      ["a limit rises", rules('complexity: ["error", 10]'), rules('complexity: ["error", { max: 20 }]'), NOTED],
      ["a limit falls", rules('"max-depth": [2, 4]'), rules('"max-depth": [2, 3]')],
      ["an option excuses more", rules('"no-console": 2'), rules('"no-console": [2, { allow: ["log"] }]'), NOTED],
      [
        "less is forbidden",
        rules('"no-restricted-globals": [2, "a", "b"]'),
        rules('"no-restricted-globals": [2, "a"]'),
        NOTED,
      ],
      ["a level is computed", EQEQEQ, rules("eqeqeq: ci ? 2 : 0"), expect.stringMatching(/^not measured .*eqeqeq/)],
      ["a folder is ignored", "", '{ ignores: ["scripts/"] }', NOTED],
      ["through globalIgnores", "", 'globalIgnores(["scripts"])', NOTED],
      ["through a shared configuration", "...standard({})", '...standard({ ignores: ["src/cart.ts"] })', NOTED],
      ["output is ignored", "", '{ ignores: ["dist/**", "coverage"] }'],
      ["everything is ignored", "", '{ ignores: ["**/*"] }', BLOCKS],
    ],
    FILES,
  );

  it("names the rule, its line and a file", async () => {
    const before = { ...FILES, "eslint.config.js": flat(EQEQEQ) };
    const { findings } = await judge(before, { "eslint.config.js": flat(`\n${offFor("scripts/**")}`) });
    expect(findings.map(({ line, message }) => [line, message])).toEqual([
      [4, "ESLint: `eqeqeq` is now off for files such as `scripts/gen.js`"],
    ]);
  });
});

describe("ESLint's older settings", () => {
  editsOf(
    ".eslintrc.yml",
    (text) => `root: true\n${text}\n`,
    [
      [
        "an override",
        "rules: { semi: 2 }",
        'rules: { semi: 2 }\noverrides: [{ files: "*.js", rules: { semi: off } }]',
        NOTED,
      ],
      ["a preset is dropped", "extends: [airbnb, prettier]", "extends: prettier", NOTED],
      ["a preset that only switches off is dropped", "extends: [airbnb, prettier]", "extends: airbnb"],
      ["a preset is replaced", "extends: airbnb", "extends: standard"],
      ["a file is ignored", "", "ignorePatterns: [cart.ts]", NOTED],
    ],
    FILES,
  );

  const legacy = { ".eslintrc.json": '{ "rules": { "eqeqeq": "error" } }', ".eslintignore": "scripts\n" };
  const gone = { ".eslintrc.json": null, ".eslintignore": null };
  it.each([
    ["a new nested file", { "src/.eslintrc": "rules: { eqeqeq: off }" }, NOTED],
    ["a move to flat settings", { ...gone, "eslint.config.js": flat(`${EQEQEQ}, { ignores: ["**/scripts/**"] }`) }],
    ["a move that switches a rule off", { ...gone, "eslint.config.js": flat(rules("eqeqeq: 0")) }, NOTED],
    ["a move to Biome", { ...gone, "biome.json": "{}" }],
  ])("%s", async (_title, edits, ...expected) => {
    expect(await verdictOf({ ...FILES, ...legacy }, edits)).toEqual(expected);
  });
});

describe("Biome", () => {
  const linter = (text) => `"linter": { "rules": { ${text} } }`;
  editsOf(
    "biome.json",
    (text) => `{ ${text} }`,
    [
      ["the linter is off", "", '"linter": { "enabled": false }', BLOCKS],
      ["the formatter is off", "", '"formatter": { "enabled": false, "includes": ["!src"] }'],
      [
        "the linter is off for a folder",
        "",
        '"overrides": [{ "includes": ["src/**"], "linter": { "enabled": false } }]',
        NOTED,
      ],
      ["the recommended rules are off", "", linter('"recommended": false'), NOTED],
      ["the default is no longer spelt out", linter('"recommended": true'), ""],
      ["a rule is off", "", linter('"suspicious": { "noExplicitAny": "off" }'), NOTED],
      [
        "a rule changes its group",
        linter('"nursery": { "useX": "error" }'),
        linter('"style": { "useX": { "level": "error" } }'),
      ],
      ["a folder is left out", "", '"files": { "includes": ["**", "!scripts"] }', NOTED],
      ["version 2's spelling", '"files": { "ignore": ["scripts"] }', '"files": { "includes": ["**", "!**/scripts"] }'],
    ],
    FILES,
  );
});

describe("oxlint and TSLint", () => {
  const wrap = (text) => `{ ${text} }`;
  const category = (level) => `"categories": { "correctness": "${level}" }`;
  editsOf(".oxlintrc.json", wrap, [["a category warns", category("deny"), category("warn"), NOTED]], FILES);
  editsOf(
    "tslint.json",
    wrap,
    [["a rule is off", '"rules": { "curly": true }', '"rules": { "curly": false }', NOTED]],
    FILES,
  );
});

describe("ignore files", () => {
  const list = (text) => `# not checked\ndist\n${text}\n`;
  editsOf(
    ".eslintignore",
    list,
    [
      ["a source", "", "cart.ts", NOTED],
      ["a source that is taken back", "", "src/*\n!src/cart.ts"],
      ["a negation is deleted", "src/*\n!src/cart.ts", "src/*", NOTED],
      ["nothing that exists", "", "coverage/\n*.min.js"],
      ["everything", "", "*", BLOCKS],
    ],
    FILES,
  );
  editsOf(".prettierignore", list, [["a formatter's", "", "src"]], FILES);
  editsOf(
    ".gitignore",
    list,
    [
      ["git ignores a source", "", "/src/cart.ts", NOTED],
      ["git ignores logs and output", "", "*.log\nbuild/\nsrc/generated/"],
    ],
    FILES,
  );

  it("reports a rule that hides a new file from git", async () => {
    const change = await changeBetween({ ".gitignore": "" }, { ".gitignore": "patch.*\n" });
    const notMeasured = [{ what: "src/patch.ts", reason: 'hidden from git by "patch.*" in .gitignore' }];
    const { findings } = await compareQuality({ ...change, notMeasured }, {});
    expect(findings.map(({ message }) => message)).toEqual([".gitignore: `patch.*` now hides `src/patch.ts` from git"]);
  });
});
