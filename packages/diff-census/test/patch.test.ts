import fs from "node:fs";
import { memorySource, ProofmarkError, readText } from "@proofmark/core";
import { comparePatch, parsePatch } from "@proofmark/diff-census";
import { commit, git, repoWith, run, tempDir, write } from "@test/sandbox";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compare, numbered, open, summary, utf16 } from "./support";

const output = (cwd, ...args) => run("git", args, { cwd, encoding: "buffer" }).stdout;
const judge = async (patch, surroundings?) => (await comparePatch(Buffer.from(patch), surroundings)).change;
const sides = (change, file) => Promise.all(["base", "head"].map((side) => change.read(file, side)));
const texts = async (change) => (await sides(change, change.files[0])).map((side) => side.text ?? side.status);

describe("every way that git writes one change", () => {
  const dir = repoWith({
    "My App/a b.ts": numbered("a"),
    "b/crlf": "1\r\n2\r\n",
    gone: "-- g\n",
    link: "l\n",
    mode: "m\n",
    'Á "q"\t.ts': "1",
  });
  write(dir, {
    "My App/a b.ts": null,
    "My App/c d.ts": numbered("a", 21),
    "b/crlf": "1\r\n3\r\n",
    gone: null,
    link: null,
  });
  write(dir, { "an empty": "", "i and j.png": Buffer.of(1, 0, 2), 'Á "q"\t.ts': "1\n++ 2" });
  fs.symlinkSync("mode", `${dir}/link`);
  fs.chmodSync(`${dir}/mode`, 0o755);
  commit(dir, {}, "Subject\n\n- a list\n--- not a header");
  const plain = output(dir, "diff", "HEAD^", "HEAD");

  test.each([
    ["plain", plain],
    ["no prefix", output(dir, "diff", "--no-prefix", "HEAD^")],
    ["mnemonic prefix", output(dir, "-c", "diff.mnemonicPrefix=true", "diff", "HEAD^")],
    ["unquoted", output(dir, "-c", "core.quotePath=false", "diff", "HEAD^")],
    ["colour", output(dir, "diff", "--color=always", "HEAD^")],
    ["binary, with no context", output(dir, "diff", "--binary", "-U0", "HEAD^")],
    ["mail", output(dir, "format-patch", "--stdout", "-1")],
    ["CRLF", plain.toString().replaceAll("\n", "\r\n")],
    ["UTF-16", utf16(plain.toString())],
    ["no final newline", plain.subarray(0, -1)],
  ])("%s", async (_, patch) => {
    expect(summary(await judge(patch))).toEqual([
      "renamed My App/a b.ts -> My App/c d.ts +1 -0",
      "added an empty +0 -0",
      "modified b/crlf +1 -1",
      "deleted gone +0 -1",
      "added i and j.png binary",
      "typechange link +1 -1",
      "modified mode +0 -0",
      'modified Á "q"\t.ts +2 -1',
    ]);
  });
});

test("diff -u, of folders and of a backup", async () => {
  const dir = tempDir();
  write(dir, {
    "old/s/a b": "1\n",
    "new/s/a b": "2\n",
    "old/gone": "g\n",
    "new/fresh": "f\n",
    "x.orig": "1\n",
    x: "2\n",
  });
  const diff = (...args) => judge(run("diff", args, { cwd: dir, env: { TZ: "EST5" } }).stdout);
  expect(summary(await diff("-ruN", "old", "new"))).toEqual([
    "added fresh +1 -0",
    "deleted gone +0 -1",
    "modified s/a b +1 -1",
  ]);
  expect((await diff("-ru", "old", "new")).notMeasured.map(({ what }) => what)).toEqual(["new/fresh", "old/gone"]);
  expect(summary(await diff("-u", "x.orig", "x"))).toEqual(["modified x +1 -1"]);
});

test("a series of commits is one change, in either order", async () => {
  const dir = repoWith({ a: numbered("a") });
  commit(dir, { a: numbered("a", 21), brief: "b\n" });
  commit(dir, { a: null, b: numbered("a", 22), brief: null });
  for (const command of ["format-patch --stdout -2", "log -p -2"]) {
    const { change } = await compare(dir, { patch: output(dir, ...command.split(" ")) });
    expect(summary(change)).toEqual(["renamed a -> b +2 -0"]);
  }
});

test("a combined diff is read against the first parent", async () => {
  const dir = repoWith({ a: "top\nbase\n" });
  git(dir, "switch", "-qc", "side");
  commit(dir, { a: "top\ntheirs\n" });
  git(dir, "switch", "-q", "main");
  commit(dir, { a: "top\nours\n" });
  run("git", ["merge", "side"], { cwd: dir });
  commit(dir, { a: "top\nmerged\n" });
  const patch = output(dir, "show", "--cc");
  const change = await judge(patch);
  expect(await change.lines(change.files[0])).toEqual({
    added: [{ line: 2, text: "merged" }],
    deleted: [{ line: 2, text: "ours" }],
  });
  expect(change.notMeasured).toHaveLength(1);
  expect(await texts((await compare(dir, { patch })).change)).toEqual(["top\nours\n", "top\nmerged\n"]);
});

describe("whole files", () => {
  const patch = "--- a/f.ts\n+++ b/f.ts\n@@ -2,1 +2,2 @@\n 2\n+3\n";
  test.each([
    ["before the patch", { "f.ts": "1\n2\n" }, ["1\n2\n", "1\n2\n3\n"]],
    ["after the patch", { "f.ts": "1\n2\n3\n" }, ["1\n2\n", "1\n2\n3\n"]],
    ["with other line ends", { "f.ts": "1\r\n2\r\n" }, ["1\n2\n", "1\n2\n3\n"]],
    ["that the hunks do not fit", { "f.ts": "1\n2\n4\n" }, ["unavailable", "unavailable"]],
    ["that lack the file", {}, ["unavailable", "unavailable"]],
  ])("from surroundings %s", async (_, files, expected) => {
    expect(await texts(await judge(patch, memorySource(files)))).toEqual(expected);
  });

  test("an added file needs no surroundings, and the trees show both sides", async () => {
    const added = "--- /dev/null\n+++ b/d/n.ts\n@@ -0,0 +1 @@\n+n\n";
    expect(await texts(await judge(added))).toEqual(["absent", "n\n"]);
    expect((await judge(added)).trees).toBeUndefined();
    const { base, head } = (await judge(added + patch, memorySource({ "d/n.ts": "n\n", "f.ts": "1\n2\n" }))).trees;
    expect(await base.list("")).toEqual([{ name: "f.ts", kind: "file" }]);
    expect([await readText(head, "d/n.ts"), await readText(head, "f.ts")]).toEqual(["n\n", "1\n2\n3\n"]);
  });

  test("source that git calls binary is recovered by id, or else not measured", async () => {
    const dir = repoWith({ "w.ts": utf16("1\n") });
    write(dir, { "w.ts": utf16("2\n") });
    const binary = output(dir, "diff");
    expect(await texts((await compare(dir, { patch: binary })).change)).toEqual(["1\n", "2\n"]);
    expect((await judge(binary)).notMeasured.map(({ what }) => what)).toEqual(["w.ts"]);
  });
});

test.each([
  ["", "The patch is empty."],
  ["hello\n--- world\n", "The input holds no patch."],
  ["--- a/f\n+++ b/f\n@@ -1,2 +1,2 @@\n-1\n+2\n", "line 6: the hunk that starts at line 3 is cut short"],
  ["--- a/f\n+++ b/f\n@@ -1 +1 @@\n-1\n+2\n+3\n", "line 6: the hunk above has more lines than its header says"],
  ["--- a/f\n+++ b/f\n@@ -1 +1 @@\n-1\n-2\n", "line 5: the hunk at line 3 does not match its header"],
  ["--- a/f\n+++ b/f\n@@ ... @@\n", "line 3: this is not a hunk header"],
  ["--- a/f\n+++ b/f\n", "line 3: a hunk should follow"],
  ["diff --git a/f b/f\nindex 1234567..89abcde 100644\n", "line 3: the diff that starts at line 1 is cut short"],
  ["@@ -1 +1 @@\n-1\n+2\n", "line 1: this hunk belongs to no file"],
])("%j is refused", (patch, message) => {
  expect(() => parsePatch(patch)).toThrow(message);
});

test("any mixture of patch lines gives files or an explained error", async () => {
  const lines =
    "diff --git a/f b/f|diff --cc f|--- a/f|+++ b/f|--- /dev/null|@@ -1 +1 @@|@@ -0,0 +1 @@|-1|+2| 3||\\ x|new file mode 100644|rename from f|rename to g";
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...lines.split("|")), { maxLength: 12 }), async (picked) => {
      const outcome = await judge(picked.join("\n")).catch((error) => error);
      expect(outcome instanceof ProofmarkError || Array.isArray(outcome.files)).toBe(true);
    }),
    { numRuns: 1000 },
  );
});

test("a patch gives the same files and texts as the commits that git made it from", async () => {
  const name = fc.constantFrom("a", "b/a", "a b/c d", 'q"\\', "é\t", "n\nl", "x b/x");
  const line = fc.constantFrom("1\n", "2\n", "\n", "-- a/x\n", "++ b/x\n", "@@ -1 +1 @@\n", "é\r\n", "\\ x\n", "tail");
  const files = fc.dictionary(
    name,
    fc.array(line, { maxLength: 12 }).map((lines) => lines.join("")),
  );
  const dir = repoWith({});
  const repository = await open(dir);
  await fc.assert(
    fc.asyncProperty(files, fc.constantFrom("-U0", "-U3", "--no-prefix", "--color"), async (next, flag) => {
      git(dir, "rm", "-rq", "--ignore-unmatch", ".");
      commit(dir, { ...next, counter: git(dir, "rev-parse", "HEAD") });
      const expected = (await repository.compare({ base: "HEAD^", head: "HEAD" })).change;
      const patch = output(dir, "diff", "-C", flag, "HEAD^", "HEAD");
      const { change } = await repository.compare({ patch });
      expect(change.files).toEqual(expected.files);
      expect(summary(await judge(patch))).toEqual(summary(expected));
      for (const file of change.files.filter(({ added, deleted }) => added + deleted > 0)) {
        expect(await sides(change, file)).toEqual(await sides(expected, file));
      }
    }),
    { numRuns: 40 },
  );
});

test.each([
  [" \n", /a space was added to the end of every line/],
  ["\r", /bare carriage return/],
])("a patch whose line ends became %j is refused, with the cause", (end, cause) => {
  expect(() => parsePatch(["--- a/x.ts", "+++ b/x.ts", "@@ -1 +1 @@", "-a", "+b", ""].join(end))).toThrow(cause);
});

describe("a patch that was joined, edited or pasted", () => {
  const one = (name, body = "@@ -1 +1 @@\n-1\n+2\n") => `--- a/${name}\n+++ b/${name}\n${body}`;
  const rename = "diff --git a/r b/s\nsimilarity index 100%\nrename from r\nrename to s\n";

  test("keeps each file when every part has its own byte-order mark", async () => {
    const joined = [one("a"), rename, one("t")].map((part) => `\ufeff${part}`).join("");
    expect(summary(await judge(joined))).toEqual(["modified a +1 -1", "renamed r -> s +0 -0", "modified t +1 -1"]);
  });

  test("is whole as PowerShell saves it, and with a message's list below it", async () => {
    for (const patch of [utf16(one("é").replaceAll("\n", "\r\n")), `${one("é")}\n- a remark\n`])
      expect(summary(await judge(patch))).toEqual(["modified é +1 -1"]);
  });

  test.each([
    ["Part of the patch is UTF-16", Buffer.concat([Buffer.from(one("a")), Buffer.from(one("b"), "utf16le")])],
    ["Part of the patch is UTF-16", Buffer.concat([utf16(one("a")), Buffer.from(one("bb"))])],
    ["line 7: the hunk above has more lines", `${one("a")} context\n+it.skip();\n`],
    ["line 7: the hunk above has more lines", `${one("a")}\n+it.skip();\n`],
    ["line 2: this is not the file that line 1 names", `diff --git a/a.md b/a.md\n${one("a.test.ts")}`],
    ["`--word-diff`", one("a", "@@ -1 +1 @@\n  [-it-]{+it.skip+}();\n")],
    ["the line holds a no-break space", one("a", "@@ -1,2 +1,2 @@\n\u00a00\n-1\n+2\n")],
  ])("is refused with %j (%#)", (message, patch) => {
    expect(() => parsePatch(patch)).toThrow(message);
  });

  test("never loses an added line in silence, whatever its header counts", () => {
    const lines = fc.array(fc.constantFrom(" c", "", "-d", "+a"), { minLength: 1, maxLength: 6 });
    const property = fc.property(lines, fc.nat(4), fc.nat(4), (body, before, after) => {
      try {
        const [{ hunks }] = parsePatch(one("a", `@@ -1,${before} +1,${after} @@\n${body.join("\n")}\n`));
        return hunks[0].lines.filter(({ kind }) => kind === "added").length === body.filter((l) => l === "+a").length;
      } catch (error) {
        return error instanceof ProofmarkError;
      }
    });
    fc.assert(property, { numRuns: 2000 });
  });

  test.each([
    ["larger than 32 MiB", () => Buffer.alloc(2 ** 25 + 1)],
    ["more than 500,000 lines", () => "\n".repeat(500_001)],
    ["more than 20,000 files", () => "Only in a: b\n".repeat(20_001)],
    ["more than 100 folders deep", () => one(`${"d/".repeat(101)}f`)],
    ["is not UTF-8", () => Buffer.alloc(2 ** 18 + 1, 0xe9)],
  ])("is refused when it is %s", (message, patch) => {
    expect(() => parsePatch(patch())).toThrow(message);
  });
});
