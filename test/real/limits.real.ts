import fs from "node:fs";
import path from "node:path";
import { MAIN } from "@test/cli";
import { skill } from "@test/project";
import { repoWith, run, tempDir, write } from "@test/sandbox";
import { describe, expect, it } from "vitest";

const MIB = 2 ** 20;
const HEAP_MIB = 256;
/** Processor time, so that a busy machine does not fail a case. */
const CPU_SECONDS = 10;

/** The built command, which dies if it outgrows either cap. With `endless`, its stdin never ends. */
function capped(cwd, args, { env, endless = false } = {}) {
  const script = `ulimit -t ${CPU_SECONDS}; ${endless ? "yes |" : ""} "$@"`;
  const command = [process.execPath, `--max-old-space-size=${HEAP_MIB}`, MAIN, ...args];
  const { status, stdout, stderr } = run("sh", ["-c", script, "sh", ...command], { cwd, env, timeout: 120_000 });
  return { status, said: (stdout + stderr).replace(/\s+/g, " ") };
}

function changed(after, before = {}) {
  const repo = repoWith({ "a.txt": "a\n", ...before });
  write(repo, after);
  return repo;
}

const answer = (status, words) => ({ status, said: expect.stringContaining(words) });
const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join("");
const bomb = (seed) => `a0: &a0 ${seed}\n${lines(60, (at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`)}`;
const protecting = (glob) => `protectedFiles: [${JSON.stringify(glob)}]\n`;
const check = (repo, ...args) => capped(repo, ["check", "--static", ...args]);

describe("a policy file", () => {
  it.each([
    ["size", "proofmark.yml", "#".repeat(MIB + 1), "it is larger than 1 MiB"],
    ["YAML nesting", "proofmark.yml", "- ".repeat(400_000), "proofmark.yml:1: it is nested too deeply"],
    ["JSON nesting", ".agent-os/quality.json", '{"a":'.repeat(100_000), "quality.json:1: it is nested too deeply"],
    ["tokens", "proofmark.yml", `[${"a,".repeat(500_000)}]`, "it has over 400000 keys, values and marks"],
    ["keys", "proofmark.yml", `${lines(50_000, (at) => `k${at}: 1`)}k0: 2\n`, ':50001: the key "k0" is there twice'],
    ["aliases", "proofmark.yml", lines(20_000, (at) => `- &a${at} 1\n- *a${at}`), "it has over 1000 aliases"],
    ["an alias bomb", ".claude/verification.yml", bomb("lol"), "its aliases expand to too much"],
    ["an alias bomb of empty lists", "proofmark.yml", bomb("[]"), "its aliases expand to too much"],
    ["an alias of itself", "proofmark.yml", "mode: &a [*a]\n", "it is nested too deeply"],
    ["a brace bomb", "proofmark.yml", protecting("{a,a}".repeat(60)), "it has over 10000 alternatives"],
    ["stars", "proofmark.yml", protecting("*a".repeat(30)), "it has over 5 `*` in one name"],
    ["globstars", "proofmark.yml", protecting("**/a/".repeat(30)), "it has over 5 `**`"],
  ])("past the limit on %s is refused", (_, file, text, words) => {
    expect(check(changed({ [file]: text }))).toEqual(answer(2, words));
  });

  it.each(["(a|aa)+b", "*a*a*a*a*a?b"])("with the glob %s gives up on a path that makes it backtrack", (glob) => {
    const repo = changed({ ["a".repeat(250)]: "a\n" }, { "proofmark.yml": protecting(glob) });
    expect(check(repo)).toEqual(answer(2, "took over 2 seconds"));
  });
});

it("lists an uncommitted file that is too large for the snapshot as not measured", () => {
  expect(check(changed({ "dump.sql": "#".repeat(33 * MIB) }))).toEqual(answer(0, "dump.sql (it is too large to read"));
});

it("lists an acceptance that is an alias bomb as excusing nothing", () => {
  const repo = changed({ ".proofmark/accepted/a.yml": bomb("[]") });
  expect(check(repo)).toEqual(answer(0, "its aliases expand to too much"));
});

describe("a registry", () => {
  const scanning = (pattern) =>
    skill(
      `scope: { languages: [typescript] }\nrules: [{ id: A-1, title: None, severity: blocking, enforcement: scan, pattern: "${pattern}" }]\n`,
    );

  it("with a pattern past the limit is refused", () => {
    expect(check(changed(scanning("a".repeat(2001))))).toEqual(answer(2, "must have 1 to 2000 characters"));
  });

  it("with a pattern that would backtrack is simply run", () => {
    const source = `export const ${"a".repeat(5000)} = 1;\nexport const aab = 2;\n`;
    expect(check(changed({ "a.ts": source }, scanning("(a+)+b")))).toEqual(answer(1, "a.ts:2"));
  });

  it("is not searched for past the depth of the walk", () => {
    const repo = changed({ "a.ts": "export {};\n" }, { [`.claude/skills/${"a/".repeat(200)}SKILL.md`]: "# A\n" });
    expect(check(repo)).toEqual(answer(0, "6 folders deep"));
  });
});

it.each([
  ["size", `// ${"a".repeat(3 * MIB)}\n`, "larger than 2 MiB"],
  ["nesting", `it("a", () => ${"[".repeat(5000)}${"]".repeat(5000)});\n`, "nested more than 400 levels deep"],
])("lists a source file past the limit on %s as not measured", (_, text, words) => {
  expect(check(changed({ "a.test.ts": text }))).toEqual(answer(0, words));
});

describe("a check's results", () => {
  const POLICY = { "proofmark.yml": "checks: [{ id: test, resultFiles: 1, required: true }]\n" };
  const SUITE = '<testsuite><testcase name="a"/></testsuite>';
  const entities = lines(30, (at) => `<!ENTITY e${at + 1} "&e${at};&e${at};">`);
  const importing = (folder) => check(changed({ "b.txt": "b\n" }, POLICY), "--results", `test=${folder}`);

  it.each([
    ["XML nesting", "r.xml", "<testsuites>".repeat(100_000), "it is nested too deeply"],
    ["JSON nesting", "r.sarif", `{"runs":${"[".repeat(100_000)}${"]".repeat(100_000)}}`, "is not SARIF"],
    ["folder depth", `${"a/".repeat(101)}r.xml`, SUITE, "its folders are nested over 100 deep"],
  ])("past the limit on %s fail it", (_, file, text, words) => {
    const folder = tempDir();
    write(folder, { [file]: text });
    expect(importing(folder)).toEqual(answer(1, words));
  });

  it("past the limit on size fail it", () => {
    const folder = tempDir();
    write(folder, { "r.xml": SUITE });
    fs.truncateSync(path.join(folder, "r.xml"), 1024 * MIB);
    expect(importing(folder)).toEqual(answer(1, "it is over 64 MiB"));
  });

  it("have no entity expanded", () => {
    const folder = tempDir();
    const suite = '<testsuite><testcase name="&e30;"><failure/></testcase></testsuite>';
    write(folder, { "r.xml": `<!DOCTYPE testsuite [<!ENTITY e0 "lol">${entities}]>${suite}` });
    expect(importing(folder)).toEqual(answer(1, "&e30;"));
  });
});

it.each([
  ["size", `{"a":"${"a".repeat(MIB)}"}`, "it is not a file of up to 1 MiB"],
  ["nesting", `{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}`, "it is nested too deeply"],
])("leaves a host's settings past the limit on %s alone", (_, text, words) => {
  const repo = changed({ ".claude/settings.json": text });
  expect(capped(repo, ["init", "--yes", "--host", "claude"])).toEqual(answer(2, words));
  expect(fs.readFileSync(path.join(repo, ".claude/settings.json"), "utf8")).toBe(text);
});

it.each([
  ["size", " ".repeat(32 * MIB + 1), "it is not a file of up to 32 MiB"],
  ["nesting", `{"before":${"[".repeat(100_000)}${"]".repeat(100_000)}}`, "before is a list or an object"],
])("refuses a CI event of too great a %s", (_, text, words) => {
  const [repo, folder] = [changed({}), tempDir()];
  write(folder, { "event.json": text });
  const env = {
    GITHUB_ACTIONS: "true",
    GITHUB_EVENT_NAME: "push",
    GITHUB_EVENT_PATH: path.join(folder, "event.json"),
    GITHUB_WORKSPACE: repo,
  };
  expect(capped(repo, ["check", "--static"], { env })).toEqual(answer(2, words));
});

it.each([
  ["check --static --diff -", "it is larger than 32 MiB"],
  ["judge", "it is larger than 1 MiB"],
])("stops reading an endless stdin for `%s`", (command, words) => {
  expect(capped(changed({}), command.split(" "), { endless: true })).toEqual(answer(2, words));
});
