import { tempDir, write } from "@test/sandbox";
import { expect, it } from "vitest";
import { judge } from "./judge";

const POLICY = {
  "proofmark.yml": `protectedFiles: [docs/café, proofmark.yml]
checks:
  - { id: test, command: [node, t.js], required: true, paths: [café] }
`,
  ".agent-os/quality.json": '{\n  "schema": 1,\n  "checks": [],\n  "protectedFiles": ["résumé.md"]\n}\n',
  ".claude/verification.yml": "design:\n  enabled: true\n  paths: [décisions]\n",
};
const UNPROTECTED = { ...POLICY, "proofmark.yml": POLICY["proofmark.yml"].replace(", proofmark.yml", "") };
const saved = (files, save) => Object.fromEntries(Object.entries(files).map(([name, text]) => [name, save(text)]));

it.each([
  ["a BOM and CRLF", POLICY, (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["UTF-16", POLICY, (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["big-endian UTF-16 and no mark", POLICY, (text) => Buffer.from(text, "utf16le").swap16()],
  ["Latin-1", POLICY, (text) => Buffer.from(text, "latin1")],
  ["split accents and trailing spaces", UNPROTECTED, (text) => text.normalize("NFD").replaceAll("\n", " \t\n")],
])("sees no edit in a policy saved again with %s, and holds the change to it", async (_, policy, save) => {
  const { findings } = await judge(policy, { ...saved(policy, save), "docs/cafe\u0301/a.txt": "a\n" });
  expect(findings.map(({ message }) => message)).toEqual(["a protected file was added"]);
});

it.each([
  ["protectedFiles:\n  - a\n  - ci\\jobs\n", ':3: the glob "ci\\jobs" has a backslash between folders'],
  ['protectedFiles: ["ci/** "]\n', "starts or ends with a space"],
  ['protectedFiles: ["{ci, docs}/**"]\n', "has a space after a comma in braces"],
  ["protectedFiles: [“ci/**”]\n", "is in curly quotes"],
  ["checks:\n  - id: t\n    command: [t]\n    paths:\n      - src\\**\n", ":5: the glob"],
])("names the slip in %j, which would match nothing", async (text, message) => {
  await expect(judge({}, { "proofmark.yml": text })).rejects.toThrow(message);
});

it("says that a negated glob needs quotes", async () => {
  await expect(judge({}, { "proofmark.yml": "protectedFiles:\n  - !docs/**\n" })).rejects.toMatchObject({
    help: expect.stringContaining("starts with `!` in quotes"),
  });
});

it("lists a policy file under a name that is nearly right", async () => {
  const names = ["proofmark.yml.txt", ".Claude/verification.yml", ".agent-os/Quality.json"];
  const { notMeasured } = await judge({}, Object.fromEntries(names.map((name) => [name, "{}\n"])));
  expect(notMeasured.filter(({ reason }) => reason.startsWith("not read")).map(({ what }) => what)).toEqual(names);
});

it.each([
  ["Error", "failed"],
  ["critical", "failed"],
  ["WARNING ", "passed"],
])("takes a SARIF result of level %j as %s", async (level, status) => {
  const folder = tempDir();
  const runs = [{ tool: { driver: {} }, results: [{ level, message: { text: "bad" } }] }];
  write(folder, { "a.sarif": JSON.stringify({ version: "2.1.0", runs }) });
  const policy = { "proofmark.yml": "checks: [{ id: scan, resultFiles: 1 }]\n" };
  const { checks } = await judge(policy, { "a.txt": "a\n" }, { results: [`scan=${folder}`] });
  expect(checks).toMatchObject([{ id: "scan", status }]);
});
