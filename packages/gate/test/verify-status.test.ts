import fs from "node:fs";
import path from "node:path";
import { formatVerifyStatus, verifyStatus } from "@proofmark/gate";
import { repoWith, write } from "@test/sandbox";
import { describe, expect, it } from "vitest";

const FILE = ".claude/verification.yml";
function statusOf(committed, laidOver = {}) {
  const repo = repoWith(committed);
  write(repo, laidOver);
  return verifyStatus({ repo });
}

describe.each([
  ["research", false, true],
  ["implementation", false, false],
  ["design", false, false],
  ["citation_discipline", true, true],
])("%s", (section, withoutFile, withoutKey) => {
  it(`is ${withoutFile} without the file`, async () => {
    expect((await statusOf({}))[section]).toMatchObject({ enabled: withoutFile, why: "file-absent" });
  });

  it(`is ${withoutKey} without the key`, async () => {
    const status = await statusOf({ [FILE]: `${section}:\n` });
    expect(status[section]).toMatchObject({ enabled: withoutKey, why: "key-absent" });
  });

  it.each([true, false])("is %s when that is written", async (enabled) => {
    const status = await statusOf({ [FILE]: `# Why.\n${section}:\n  enabled: ${enabled}\n` });
    expect(status[section]).toMatchObject({ enabled, why: "written", line: 3 });
  });
});

describe("the file as people save it", () => {
  const ON = "design:\n  enabled: true\n";
  it.each([
    ["True", ON.replace("true", "True")],
    ["a trailing comment", ON.replace("true", "true # since May")],
    ["a BOM and CRLF", `\ufeff${ON.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\ufeff${ON}`, "utf16le")],
    ["lists and sections with nothing in them", `${ON}  paths:\n    # - adr\nresearch:\n  tier_overrides:\n    T1:\n`],
  ])("is read with %s", async (_, content) => {
    expect((await statusOf({ [FILE]: content })).design).toMatchObject({ enabled: true, line: 2, usualPaths: true });
  });

  it.each(["", "# Nothing yet.\n", "---\n"])("is there when it holds %j", async (content) => {
    expect((await statusOf({ [FILE]: content })).research).toMatchObject({ enabled: true, why: "key-absent" });
  });

  it.each([
    ["\ndesing:\n", 'unknown key "desing"', "Did you mean `design`?"],
    ["design:\n  enable: true", 'unknown key "enable"', "Did you mean `enabled`?"],
    ["\ncitation-discipline: {}", 'unknown key "citation-discipline"', "Did you mean `citation_discipline`?"],
    ["design:\n  enabled: yes", '`design.enabled` cannot be "yes"', "Did you mean `true`?"],
    ["design:\n  enabled: on", '`design.enabled` cannot be "on"', "Did you mean `true`?"],
    ["design:\n  enabled: Off", '`design.enabled` cannot be "Off"', "Did you mean `false`?"],
    ['design:\n  enabled: "true"', '`design.enabled` cannot be "true"', "Did you mean `true`, without quotes?"],
    ["design:\n  enabled:", "`design.enabled` has no value", "Write true or false."],
    ["\ndesign: true", "`design` cannot be true", "a map"],
    ["design:\n  max_iterations: '2'", '`design.max_iterations` cannot be "2"', "Did you mean `2`, without quotes?"],
    ["design:\n  max_iterations: 0", "`design.max_iterations` cannot be 0", "from 1 to 10"],
    ["research:\n  default_tier: t1", '`research.default_tier` cannot be "t1"', "Did you mean `T1`?"],
    ["design:\n  paths: [../adr]", '`design.paths[0]` cannot be "../adr"', "without `..`"],
    [
      "citation_discipline:\n  sources: { secondary: ['a.test, b.test'] }",
      '`citation_discipline.sources.secondary[0]` cannot be "a.test, b.test"',
      "Write one host",
    ],
  ])("is refused for %j", async (content, cause, help) => {
    const expected = { code: "POLICY_INVALID", message: `${FILE}:2: ${cause}.`, help: expect.stringContaining(help) };
    await expect(statusOf({}, { [FILE]: content })).rejects.toMatchObject(expected);
  });

  it.each([
    [{ [`${FILE}.example`]: "design: [" }, false, []],
    [{ ".claude/verification.yaml": ON }, false, ["not read: its name must be verification.yml"]],
    [{ [FILE]: ON, ".gitignore": ".claude\n" }, true, ["git ignores it, so `check` does not see it"]],
  ])("says what becomes of %j", async (files, enabled, reasons) => {
    const { design, notMeasured } = await statusOf(files);
    expect([design.enabled, notMeasured.map(({ reason }) => reason)]).toEqual([enabled, reasons]);
  });

  it("is not passed over in silence behind a link", async () => {
    const repo = repoWith({ ".agents/verification.yml": ON });
    fs.symlinkSync("./.agents/", path.join(repo, ".claude"));
    expect((await verifyStatus({ repo })).notMeasured).toEqual([{ what: FILE, reason: "not read: .claude is a link" }]);
  });
});

it("lists the usual folders, where no path is written", async () => {
  const { paths } = (await statusOf({})).citation_discipline;
  expect(paths).toEqual(expect.arrayContaining([".claude/meta/adr", "**/adr/"]));
});

it.each([
  [{ [FILE]: "" }, "# Only a comment.\n", { file: "present", differs: false, pending: [] }],
  [{}, "citation_discipline: { paths: [notes] }", { file: "absent", differs: true, pending: [] }],
  [{}, "citation_discipline: { enabled: false }", { pending: ["citation_discipline.enabled went from true to false"] }],
  [{ [FILE]: "" }, null, { differs: true, pending: ["research.enabled went from true to false"] }],
  [{ [FILE]: "design: [" }, "", { file: "broken", differs: true }],
])("compares the target's %j with the worktree's %j", async (committed, content, expected) => {
  expect((await statusOf(committed, { [FILE]: content })).target).toMatchObject(expected);
});

it("shows the rounds, the paths, who takes part, and what `check` does not obey yet", async () => {
  const shared =
    "research: { tier_overrides: { T2: { max_iterations: 1 } } }\ncitation_discipline: { paths: [docs] }\n";
  const policy = "review: { reviewers: [{ use: codex, id: second }] }\nverification: { critic: second }\n";
  const status = await statusOf(
    { [FILE]: shared, "proofmark.yml": policy },
    { [FILE]: `${shared}design: { enabled: true }` },
  );
  expect(formatVerifyStatus(status)).toMatchInlineSnapshot(`
    "research             on   the default, since .claude/verification.yml does not say
      T1: at most 2 rounds; T2 (default): at most 1 round; T3: no Critic
    implementation       off  the default, since .claude/verification.yml does not say
      at most 1 round
    design               on   written at .claude/verification.yml:3
      at most 1 round
      paths: the usual ADR folders
    citation_discipline  on   the default, since .claude/verification.yml does not say
      paths: docs

    Critic: second (codex)
    Generator: none, so you revise between rounds

    The worktree differs from .claude/verification.yml on main, which is the one that \`check\` obeys. Not yet in force:
      - design.enabled went from false to true
    "
  `);
});
