import { FINDING_KINDS } from "@proofmark/core";
import { proofmark } from "@test/cli";
import { PROJECT, REGISTRY_PATH, skill } from "@test/project";
import { repoWith, tempDir } from "@test/sandbox";
import { read } from "@test/workspace";
import { describe, expect, it } from "vitest";

const repo = repoWith({ ...PROJECT, ...skill() });

describe("a mistake", () => {
  it.each([
    [["chekc"], "USAGE", "Did you mean `check`?"],
    [["rules", "lsit"], "USAGE", "Did you mean `rules list`?"],
    [["review"], "USAGE", "Write one of: review prompt, review run, review validate, review triage."],
    [["validate"], "USAGE", "Did you mean `review validate`?"],
    [["--repo", ".", "check"], "USAGE", "The command comes before its flags."],
    [["judge", "--command", "git push"], "USAGE", "| proofmark judge --command"],
    [["explain", "f3a9c1d2"], "KIND_UNKNOWN", "a finding's id"],
    [["check", "--stagd"], "USAGE", "Did you mean `--staged`?"],
    [["check", "--base"], "USAGE", "Write --base REF."],
    [["check", "--base", ""], "USAGE", "Write --base REF."],
    [["check", "--static=no"], "USAGE", "Write --static alone."],
    [["check", "main"], "USAGE", "proofmark check --help"],
    [["check", "--head", "HEAD", "--staged"], "USAGE", "Give one of them."],
    [["check", "--format", "xml"], "USAGE", "text, json"],
    [["check", "--as-of", "2026-02-30"], "DATE_INVALID", "YYYY-MM-DD"],
    [["check", "--diff", "missing.patch"], "PATCH_UNREADABLE", "git diff"],
    [["explain", "test-skip"], "KIND_UNKNOWN", "Did you mean `test-skipped`?"],
  ])("%j is exit 2 with the way out", (args, code, help) => {
    const error = { code, message: expect.any(String), help: expect.stringContaining(help) };
    expect(proofmark(repo, [...args, "--json"])).toMatchObject({ status: 2, stderr: "", json: { error } });
  });

  it.each([
    ["outside a repository", tempDir(), []],
    ["for a missing folder", repo, ["--repo", "nowhere"]],
    ["for an unknown ref", repo, ["--base", "nowhere"]],
  ])("is two lines on stderr %s", (_, cwd, args) => {
    const stderr = expect.stringMatching(/^error\[(?!INTERNAL)[A-Z_]+\]: .+\nhelp: .+\n$/);
    expect(proofmark(cwd, ["check", ...args])).toMatchObject({ status: 2, stdout: "", stderr });
  });
});

it.each([
  "check",
  "manifest",
  "exceptions",
  "rules list",
  "rules lint",
  "explain",
  "begin",
  "clear",
  "accept",
  "handoff",
  "init",
  "doctor",
  "uninstall",
])("%s has help with examples", (name) => {
  const { status, stdout } = proofmark(repo, [...name.split(" "), "--help"]);
  expect(status).toBe(0);
  expect(stdout.split("Examples:")[1]).toContain(`proofmark ${name}`);
});

it.each([
  [["judge"], "--model"],
  [["verify", "run", "design", "src/add.ts"], "--critic"],
])("%j takes --reviewer for %s", (command, flag) => {
  const cwd = repoWith({ ...PROJECT, ".claude/verification.yml": "design: { enabled: true }\n" });
  const named = (name) => proofmark(cwd, [...command, name, "nobody", "--json"], { input: "Done." });
  expect(named("--reviewer").json.error.message).toContain("nobody");
  expect(named("--reviewer")).toEqual(named(flag));
  expect(proofmark(repo, [...command, "--help"]).stdout).toContain(`${flag}, --reviewer NAME`);
});

it("prints its version", () => {
  expect(proofmark(repo, ["--version"]).stdout).toBe(`${JSON.parse(read("apps/cli/package.json")).version}\n`);
});

it.each(FINDING_KINDS)("explains %s with its page, anywhere", (kind) => {
  const { stdout } = proofmark(tempDir(), ["explain", kind]);
  expect(stdout).toBe(read(`docs/findings/${kind}.md`));
  expect(stdout.split("\n")[0]).toBe(`# ${kind}`);
});

describe("rules", () => {
  it("lists them", () => {
    expect(proofmark(repo, ["rules", "list"]).stdout).toMatchInlineSnapshot(`
      ".claude/skills/house/rules.yml (typescript, src/**)
        LOG-01  blocking   scan       No console output
        ERR-01  important  judgement  A catch block reports or rethrows

      2 rules in 1 registry.
      "
    `);
  });

  it("lints every file at once, where list gives up", () => {
    expect(proofmark(repo, ["rules", "lint"]).status).toBe(0);
    const broken = repoWith({ ...skill("rules: [\n"), "proofmark.yml": "mod: report\n" });
    const { status, json } = proofmark(broken, ["rules", "lint", "--json"]);
    expect(status).toBe(1);
    expect(json.problems.map(({ message }) => message)).toEqual([
      expect.stringContaining("proofmark.yml:1"),
      expect.stringContaining(`${REGISTRY_PATH}:`),
    ]);
    expect(proofmark(broken, ["rules", "list"]).status).toBe(2);
  });
});

it("lists exceptions, and fails the day after one ends, in every time zone", () => {
  const cwd = repoWith({ "a.ts": "// proofmark-allow type-escape until 2026-12-31: no types yet\nlet a: any;\n" });
  const on = (date, TZ) => proofmark(cwd, ["exceptions", "--as-of", date], { env: { TZ } });
  expect(on("2026-12-31", "Pacific/Auckland").status).toBe(0);
  expect(on("2027-01-01", "America/Los_Angeles").status).toBe(1);
  expect(on("2026-12-01", "UTC").stdout).toMatchInlineSnapshot(`
    "2026-12-31  30 days left  type-escape  a.ts:1  no types yet

    1 exception as of 2026-12-01: 0 expired, 0 invalid.
    "
  `);
});
