import path from "node:path";
import { lintersEnv } from "@test/tools";
import { expect, it } from "vitest";
import { delegate } from "../../packages/checks/test/delegate";

const workspaceBin = path.resolve(import.meta.dirname, "../../node_modules/.bin");
const env = { ...lintersEnv, PATH: lintersEnv.PATH + path.delimiter + workspaceBin };
const filler = (name) => Array.from({ length: 8 }, (_, n) => `export const ${name}${n} = ${n};\n`).join("");

it("ESLint: tells new hits from moved, renamed and rewrapped ones", async () => {
  const result = await delegate({
    name: "ESLint",
    env,
    base: {
      "web/eslint.config.mjs": `export default [{ ignores: ["gen/"] }, { rules: { "no-console": 1, "no-unused-vars": 2 } },
        { files: ["cli.js"], rules: { "no-console": "off" } }];`,
      "web/a.js": `import x from "x";\nconsole.log('old', 1);\nconsole.log("moves");\nx();\n`,
      "web/old.js": `${filler("a")}console.log(0);\n`,
    },
    head: {
      "web/a.js": `import x from "x";\nconsole.log(\n  "old",\n  1,\n);\nconsole.log("new");\n`,
      "web/old.js": null,
      "web/new.js": `${filler("a")}console.log(0);\n`,
      "web/-[id] b.js": `console.log("moves");\nconsole.log("fresh");\n`,
      "web/cli.js": "console.log(1);\n",
      "web/gen/g.js": "console.log(1);\n",
      "web/bad.js": "let (\n",
    },
    rules: { LOG: ["no-console"], "no-unused-vars": [] },
  });
  expect(result).toEqual({
    status: "ran",
    hits: ["LOG web/-[id] b.js:2", "LOG web/a.js:6", "no-unused-vars web/a.js:1"],
    gaps: {
      LOG: ["web/bad.js unparsed", "web/cli.js switched-off", "web/gen/g.js ignored"],
      "no-unused-vars": ["web/bad.js unparsed", "web/gen/g.js ignored"],
    },
  });
});

it.each([
  ["eslint", "eslint.config.js", "throw new Error('no such plugin');", "a.js"],
  ["biome", "biome.json", '{ "lintr": 1 }', "a.js"],
  ["ruff", "ruff.toml", "lint.select = 3", "a.py"],
])("%s: a broken config is a crash", async (name, config, text, file) => {
  const { status } = await delegate({
    name,
    env,
    base: { [config]: text },
    head: { [file]: "a\n" },
    rules: { A: ["F"] },
  });
  expect(status).toMatch(/^crashed: it exited with/);
});

it("Biome: follows overrides and nested configs, and checks the format", async () => {
  const suspicious = (rules) => ({ linter: { rules: { suspicious: rules } } });
  const result = await delegate({
    name: "biome",
    env,
    base: {
      ".gitignore": "dist\n",
      "biome.json": JSON.stringify({
        vcs: { enabled: true, clientKind: "git", useIgnoreFile: true },
        files: { includes: ["**", "!gen"] },
        ...suspicious({ noConsole: "info" }),
        overrides: [{ includes: ["cli/**"], ...suspicious({ noConsole: "off" }) }],
      }),
      "sub/biome.json": JSON.stringify({ root: false, extends: "//", ...suspicious({ noDebugger: "off" }) }),
      "a.js": "console.log( 1);\n",
    },
    head: {
      "a.js": "console.log(1 );\nconsole.log(2);\n",
      "-[b], c.js": "debugger ;\n",
      "cli/c.js": "console.log(1);\n",
      "sub/d.js": "console.log(1);\n",
      "gen/g.js": "debugger;\n",
      "bad.js": "let (\n",
    },
    rules: { LOG: ["lint/suspicious/noConsole"], DBG: ["noDebugger"], FMT: [] },
  });
  expect(result).toEqual({
    status: "ran",
    hits: ["LOG a.js:2", "LOG sub/d.js:1", "DBG -[b], c.js:1", "FMT -[b], c.js:1"],
    gaps: {
      LOG: ["bad.js unparsed", "cli/c.js switched-off", "gen/g.js ignored"],
      DBG: ["bad.js unparsed", "gen/g.js ignored", "sub/d.js switched-off"],
      FMT: ["bad.js unparsed", "gen/g.js ignored"],
    },
  });
});

it("Biome: knows the rules that a dependency switches on", async () => {
  const result = await delegate({
    name: "biome",
    env,
    base: { "biome.json": "{}", "package.json": '{ "dependencies": { "react": "19.0.0" } }' },
    head: { "a.jsx": "export const A = () => <p>{f()}</p>;\n" },
    rules: { HOOK: ["correctness/useHookAtTopLevel"], NONE: ["noSuchRule"] },
  });
  expect(result.gaps).toEqual({ HOOK: [], NONE: ["a.jsx switched-off"] });
});

it("ruff: reads codes, prefixes and names, and fixes nothing", async () => {
  const result = await delegate({
    name: "ruff",
    env,
    base: {
      "pyproject.toml": `[tool.ruff]\nfix = true\nexclude = ["gen"]\n[tool.ruff.lint]\nselect = ["F", "T20"]
per-file-ignores = { "tests/*" = ["T201", "T203"] }\n`,
      "a.py": "import os\nimport sys\n\nprint(sys)\n",
    },
    head: {
      "a.py": "import os\nimport sys\n\nprint( 1)\n",
      "-b [1].py": "import re\n",
      "tests/deep/t.py": "print(1)\n",
      "gen/g.py": "print(1)\n",
      "bad.py": "def (\n",
    },
    rules: { IMP: ["unused-import"], OUT: ["T2"], FMT: [] },
  });
  const always = ["bad.py unparsed", "gen/g.py ignored"];
  expect(result).toEqual({
    status: "ran",
    hits: ["IMP -b [1].py:1", "IMP a.py:2", "OUT a.py:4", "FMT a.py:1"],
    gaps: { IMP: always, OUT: [...always, "tests/deep/t.py switched-off"], FMT: always },
  });
});

it("golangci-lint: runs in the module, past a package that does not compile", { timeout: 120_000 }, async () => {
  const go = (body) => `package x\n\nfunc f(int) error { return nil }\n\nfunc G() {\n${body}}\n`;
  const result = await delegate({
    name: "golangci-lint",
    env,
    base: {
      ".golangci.yml": `version: "2"\nissues: { fix: true }\noutput: { formats: { html: { path: out.html } } }
formatters: { enable: [gofmt] }
linters: { default: none, enable: [errcheck], exclusions: { rules: [{ path: svc/lax, linters: [errcheck] }] } }\n`,
      "svc/go.mod": "module x\n\ngo 1.21\n",
      "svc/a.go": go("\tf(1)\n"),
    },
    head: {
      "svc/a.go": go("\tf(2)\n\tf(1)\n"),
      "svc/lax.go": "package x\n\nfunc H()  { f(3) }\n",
      "svc/b_plan9.go": "package x\n",
      "svc/bad/b.go": "package bad\n\nvar A = b\n",
    },
    rules: { ERR: ["errcheck"], FMT: [] },
  });
  const always = ["svc/b_plan9.go ignored", "svc/bad/b.go unparsed"];
  expect(result).toEqual({
    status: "ran",
    hits: ["ERR svc/a.go:6", "FMT svc/lax.go:1"],
    gaps: { ERR: [...always, "svc/lax.go switched-off"], FMT: always },
  });
});

it("ktlint: follows each file's .editorconfig", { timeout: 120_000 }, async () => {
  const result = await delegate({
    name: "ktlint",
    env,
    base: {
      ".editorconfig": "root = true\n[*.{kt,kts}]\nindent_size = 4\n",
      "lax/.editorconfig": "[*.kt]\nktlint_standard_no-semi = disabled\n",
      "A.kt": "val a = 1;\n",
    },
    head: { "A.kt": "val b = 2;\nval a = 1;\n", "lax/B [1].kt": "import a.*\n\nval c = 3;\n", "Bad.kt": "fun (\n" },
    rules: { SEMI: ["standard:no-semi"], STAR: ["no-wildcard-imports"] },
  });
  expect(result).toEqual({
    status: "ran",
    hits: ["SEMI A.kt:1", "STAR lax/B [1].kt:1"],
    gaps: { SEMI: ["Bad.kt unparsed", "lax/B [1].kt switched-off"], STAR: ["Bad.kt unparsed"] },
  });
});
