import fs from "node:fs";
import path from "node:path";
import { changeBetween } from "@proofmark/diff-census";
import { measureChange } from "@proofmark/quality-delta";
import { tempDir } from "@test/sandbox";
import { describe, expect, it } from "vitest";

const measure = async (base, head, options = {}) =>
  measureChange(await changeBetween(base, head), { env: { PATH: "" }, ...options });

it("counts touched source files and their lines of code", async () => {
  const moved = "export const a = 1;\nexport const b = 2;\nexport const c = 3;\n";
  const { metrics } = await measure(
    {
      "edit.mts": "// note\n\nlet a;\n",
      "gone.py": "#!/usr/bin/python\n# note\nx = 1\n",
      "old.ts": moved,
      "same.ts": "1;",
    },
    {
      "edit.mts": "/**\n * note\n *\n */\nlet a;\nlet b;\n",
      "src/build/new.sql": "-- note\nselect 1;\n",
      "new.ts": moved,
      "same.ts": "1;",
      "README.md": "text\n",
      "vendor/lib.js": "1;\n",
    },
  );
  expect(metrics).toEqual({
    sourceFiles: { added: ["src/build/new.sql"], changed: ["edit.mts", "new.ts"], deleted: ["gone.py"] },
    sourceNloc: { before: 5, after: 6, delta: 1 },
    touchedLegacy: {
      before: { status: "touched", files: ["edit.mts", "gone.py", "old.ts"] },
      after: { status: "touched", files: ["edit.mts", "new.ts"] },
    },
    complexity: [],
  });
});

describe("complexity", () => {
  it("is given for the functions that were touched, and no others", async () => {
    const same = "function same(a) { if (a) return 1; }\n";
    const { metrics } = await measure(
      { "a.ts": `${same}class Cart { total(a) { return a; } }\nfunction gone() {}` },
      { "a.ts": `${same}class Cart { total(a) { return a ? 1 : 2; } }\n\nconst fresh = (a) => a && a.b;` },
    );
    expect(metrics.complexity).toEqual([
      { path: "a.ts", name: "Cart.total", line: 2, before: 1, after: 2 },
      { path: "a.ts", name: "gone", line: 3, before: 1, after: null },
      { path: "a.ts", name: "fresh", line: 4, before: null, after: 2 },
    ]);
  });

  // Each has a loop, an `if` with an `and`, and two cases besides the default.
  it.each(
    Object.entries({
      "a.js": "function f(x) { for (;;) { if (x && y) switch (x) { case 1: a(); case 2: b(); default: c(); } } }",
      "a.py": "def f(x):\n  for i in x:\n    if x and y:\n      a()\n    elif x:\n      b()\n  return 1 if x else 2\n",
      "a.go":
        "package a\nfunc f(x int) {\nfor {\nif x > 0 && y {\nswitch x {\ncase 1: a()\ncase 2: b()\ndefault: c()\n}\n}\n}\n}",
      "a.rs": "fn f(x: u8) { while z { if x > 0 && y { match x { 1 => a(), 2 => b(), _ => c() } } } }",
      "A.java":
        "class A { void f(int x) { while (z) { if (z && y) switch (x) { case 1: a(); case 2: b(); default: c(); } } } }",
      "a.kt": "fun f(x: Int) {\n while (z) {\n if (z && y) when (x) {\n 1 -> a()\n 2 -> b()\n else -> c()\n }\n }\n}\n",
      "a.swift":
        "func f(x: Int) {\n while z {\n if z && y {\n switch x {\n case 1: a()\n case 2: b()\n default: c()\n }\n }\n }\n}",
      "A.cs":
        "class A { void F(int x) { while (z) { if (z && y) switch (x) { case 1: break; case 2: break; default: break; } } } }",
      "a.rb":
        "def f(x)\n while z\n if z && y\n case x\n when 1 then a\n when 2 then b\n else c\n end\n end\n end\nend\n",
      "a.php":
        "<?php function f($x) { while ($z) { if ($z && $y) switch ($x) { case 1: a(); case 2: b(); default: c(); } } }",
      "a.c": "void f(int x) { while (z) { if (z && y) switch (x) { case 1: a(); case 2: b(); default: c(); } } }",
    }),
  )("counts each decision in %s", async (name, text) => {
    expect((await measure({}, { [name]: text })).metrics.complexity.map(({ after }) => after)).toEqual([6]);
  });
});

describe("dependencies", () => {
  async function changes(name, before, after) {
    const { added, removed, updated } = (await measure({ [name]: before }, { [name]: after })).dependencies;
    return [
      ...added.map(({ section, name, version }) => `+ ${section} ${name} ${version}`.trim()),
      ...removed.map(({ section, name }) => `- ${section} ${name}`),
      ...updated.map(({ name, before, after }) => `~ ${name} ${before} > ${after}`),
    ];
  }
  const pom = (version, more = "") => `<project><properties><v>${version}</v></properties><dependencies>
    <dependency><groupId>g</groupId><artifactId>a</artifactId><version>\${v}</version></dependency>${more}</dependencies></project>`;
  const catalog = (version) =>
    `[versions]\nk = "${version}"\n[libraries]\na = { module = "g:a", version.ref = "k" }\nb = "g:b:1"`;

  it.each([
    [
      "packages/api/package.json",
      '{"dependencies":{"a":"1","b":"1"},"scripts":{}}',
      '\ufeff{\r\n"dependencies":{"a":"2"},"devDependencies":{"c":"workspace:^"}}',
      ["+ devDependencies c workspace:^", "- dependencies b", "~ a 1 > 2"],
    ],
    ["pnpm-workspace.yaml", "catalog: { a: ^1 }", "catalog: { a: ^2 }", ["~ a ^1 > ^2"]],
    [
      "pyproject.toml",
      '[project]\ndependencies = ["Py_YAML >= 5", "idna"]',
      '[project]\ndependencies = ["py-yaml>=5"]\n[dependency-groups]\ndev = ["ruff[x]==1", {include-group = "a"}]\n[tool.poetry.group.t.dependencies]\nPytest = "^8"',
      [
        "+ dependency-groups.dev ruff [x]==1",
        "+ tool.poetry.group.t.dependencies pytest ^8",
        "- project.dependencies idna",
      ],
    ],
    [
      "requirements/dev.txt",
      "-r base.txt\nflask==2 \\\n  --hash=sha256:aa\n",
      "flask==3  # web\n-e git+https://me:hunter22@example.com/a.git#egg=a\n",
      ["+ requirements a git+https://me:[masked]@example.com/a.git#egg=a", "~ flask ==2 > ==3"],
    ],
    [
      "go.mod",
      "module m\ngo 1.22\nrequire a.dev/x v1.0.0\n",
      "module m\ngo 1.23\nrequire (\n\ta.dev/x v1.1.0\n\tb.dev/y v0.1.0 // indirect\n)\nreplace a.dev/x => ../x\n",
      ["+ require b.dev/y v0.1.0", "+ replace a.dev/x => ../x", "~ a.dev/x v1.0.0 > v1.1.0"],
    ],
    [
      "crates/a/Cargo.toml",
      '[dependencies]\nserde = "1"\nlog = "0.4"',
      '[dependencies]\nserde = { version = "1" }\n[target.wasm.dev-dependencies.log]\nversion = "0.4"\noptional = true',
      ["+ target.wasm.dev-dependencies log 0.4 optional=true", "- dependencies log"],
    ],
    [
      "pom.xml",
      pom("1"),
      pom("2", "<dependency><groupId>g</groupId><artifactId>t</artifactId><scope>test</scope></dependency>"),
      ["+ test g:t", "~ g:a 1 > 2"],
    ],
    [
      "app/build.gradle.kts",
      'val v = "1.0"\ndependencies {\n  implementation("g:a:$v")\n  // api("g:old:1")\n}',
      'val v = "1.1"\ndependencies {\n  implementation(\n "g:a:$v")\n  testImplementation(libs.junit)\n}',
      ["+ testImplementation libs.junit", "~ g:a 1.0 > 1.1"],
    ],
    [
      "build.gradle",
      "",
      "api group: 'g', name: 'a', version: '1'\nruntimeOnly 'g:b'",
      ["+ api g:a 1", "+ runtimeOnly g:b"],
    ],
    [
      "build.gradle.kts",
      'val v = "2"',
      `val v = "2"\ndependencies { implementation("g:a:1"); api("g:b:\${v}") { exclude("g:c") } }`,
      ["+ implementation g:a 1", "+ api g:b 2"],
    ],
    ["gradle/libs.versions.toml", catalog("1"), catalog("2"), ["~ g:a 1 > 2"]],
    [
      "Gemfile",
      "gem 'rack', '~> 2'\n# gem 'old'",
      'group :test do\n  gem "rspec"\nend\ngem("rack", "~> 3") # web',
      ["+ test rspec", "~ rack ~> 2 > ~> 3"],
    ],
    [
      "Package.swift",
      '.package(url: "https://example.com/a.git", from: "1.0.0"),',
      '.package(\n url: "https://example.com/a", .upToNextMinor(from: "2.0.0")),\n// .package(path: "b")',
      ["~ https://example.com/a from: 1.0.0 > .upToNextMinor(from: 2.0.0)"],
    ],
    ["test/fixtures/package.json", "{}", '{"dependencies":{"a":"1"}}', []],
  ])("in %s", async (name, before, after, expected) => {
    expect(await changes(name, before, after)).toEqual(expected);
  });

  it("are not guessed from a manifest that does not parse", async () => {
    const result = await measure({ "package.json": '{"dependencies":{"a":"1"}}' }, { "package.json": '{\n"depend' });
    expect(result.dependencies).toEqual({ status: "incomplete", added: [], removed: [], updated: [] });
    expect(result.notMeasured).toEqual([
      { what: "the dependencies in package.json", reason: expect.stringContaining("package.json:2") },
    ]);
  });
});

describe("analyzers", () => {
  async function withLizard(script, options = { runAnalyzers: true }) {
    const bin = tempDir();
    fs.writeFileSync(path.join(bin, "lizard"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    return (await measure({}, { "a.py": "x = 1\n" }, { env: { PATH: bin }, ...options })).analyzers;
  }

  it("are unavailable when they are not installed, and not run unless asked", async () => {
    expect(await withLizard("exit 3", {})).toEqual({
      lizard: { status: "not-run", reason: "a static check runs no program" },
      jscpd: { status: "unavailable", reason: "jscpd is not installed" },
    });
  });

  it.each([
    ["echo broken; exit 3", "it exited with 3. broken"],
    ["exit 0", "it wrote no report"],
    ['echo "not, a, table" > "$5"', "a row has no counts"],
  ])("are never clean after `%s`", async (script, reason) => {
    expect((await withLizard(script)).lizard).toEqual({ status: "error", reason });
  });
});
