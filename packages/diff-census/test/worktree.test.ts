import fs from "node:fs";
import path from "node:path";
import { printable } from "@proofmark/core";
import { openRepository } from "@proofmark/diff-census";
import { cleanEnv, commit, git, repoWith, run, tempDir, write } from "@test/sandbox";
import { expect, test } from "vitest";
import { changed, compare, fingerprint, numbered, open, summary, utf16 } from "./support";

test("odd names are read and counted", async () => {
  const dir = repoWith({ "app/i/p.ts": "i\n", "app/[id]/p.ts": "1\n" });
  const names = ["..notes", ":(top)x", "a\tb", "a\nb", 'a"b', "a\\b", "app/[id]/p.ts", "Ávila/日本語.test.ts"];
  write(dir, Object.fromEntries(names.map((name) => [name, `1\n${name.length}\n`])));
  fs.writeFileSync(Buffer.from(`${dir}/\xff.ts`, "latin1"), "1\nlatin\n");
  const { change } = await compare(dir);
  expect(change.files.map((file) => file.newPath)).toEqual([...names, "\udcff.ts"]);
  for (const file of change.files) {
    const { text } = await change.read(file, "head");
    expect(Buffer.from(await change.trees.head.read(file.newPath)).toString()).toBe(text);
    expect(file.added).toBe(file.status === "added" ? 2 : 1);
  }
  expect(printable(change.files.at(-1).newPath)).toBe("\\u{dcff}.ts");
});

test("files that are moved and edited stay paired past git's limit", async () => {
  const files = (name, more) =>
    Array.from({ length: 501 }, (_, n) => [`${name}${n}.ts`, `${numbered("shared", 3)}${numbered(`f${n}`, 3)}${more}`]);
  const dir = repoWith(Object.fromEntries(files("old/a", "")));
  fs.rmSync(path.join(dir, "old"), { recursive: true });
  write(dir, Object.fromEntries([...files("new/b", "more\n"), ["new/other.ts", numbered("other")]]));
  const renames = files("", "").map(([name]) => `renamed old/a${name} -> new/b${name} +1 -0`);
  expect((await changed(dir)).sort()).toEqual(["added new/other.ts +20 -0", ...renames].sort());
}, 60_000);

test("renames keep both paths whole, staged or not, and copies are found", async () => {
  const dir = repoWith({
    "My App/a.ts": numbered("a"),
    "t/x.test.ts": numbered("x"),
    "t/y.test.ts": numbered("y"),
    c: numbered("c"),
  });
  git(dir, "mv", "My App/a.ts", "My App/b.ts");
  fs.renameSync(path.join(dir, "t"), path.join(dir, "tests"));
  write(dir, { c: numbered("c", 21), d: numbered("c") });
  expect(await changed(dir)).toEqual([
    "renamed My App/a.ts -> My App/b.ts +0 -0",
    "modified c +1 -0",
    "copied c -> d +0 -0",
    "renamed t/x.test.ts -> tests/x.test.ts +0 -0",
    "renamed t/y.test.ts -> tests/y.test.ts +0 -0",
  ]);
});

test("the result is the same from a subfolder, and nothing is left behind", async () => {
  const dir = repoWith({ "a.ts": "1\n", "packages/api/b.ts": "1\n" });
  git(dir, "update-index", "--split-index");
  write(dir, { "a.ts": "2\n", "new.ts": "n\n" });
  const before = fingerprint(dir);
  const TMPDIR = tempDir();
  for (const from of ["", "packages/api", ".git"]) {
    const repository = await openRepository(path.join(dir, from), { env: { ...cleanEnv, TMPDIR } });
    expect(repository.root).toBe(dir);
    expect(summary((await repository.compare({})).change)).toEqual(["modified a.ts +1 -1", "added new.ts +1 -0"]);
    await repository.close();
  }
  expect(fingerprint(dir)).toEqual(before);
  expect(fs.readdirSync(TMPDIR)).toEqual([]);
});

test("a git directory that cannot be written", async () => {
  const dir = repoWith({ a: "1\n" });
  write(dir, { a: "2\n" });
  run("chmod", ["-R", "a-w", path.join(dir, ".git")]);
  const files = await changed(dir).finally(() => run("chmod", ["-R", "u+w", dir]));
  expect(files).toEqual(["modified a +1 -1"]);
});

test.each([
  ["a linked worktree", (dir, other) => git(dir, "worktree", "add", "-q", "-b", "side", other)],
  [
    "a separate git directory",
    (dir, other) => git(dir, "clone", "-q", `--separate-git-dir=${tempDir()}/g`, dir, other),
  ],
  ["a shared clone", (dir, other) => git(dir, "clone", "-q", "--shared", dir, other)],
])("%s", async (_, make) => {
  const other = tempDir();
  make(repoWith({ a: "1\n" }), other);
  write(other, { a: "2\n" });
  expect(await changed(other)).toEqual(["modified a +1 -1"]);
});

test.each(["sha1", "sha256"])("a %s repository, before and after its first commit", async (format) => {
  const dir = tempDir();
  git(dir, "init", "-q", `--object-format=${format}`);
  write(dir, { "d/a": "1\n" });
  const first = await compare(dir);
  expect([first.base.source, first.target, summary(first.change)]).toEqual(["empty", undefined, ["added d/a +1 -0"]]);
  commit(dir);
  write(dir, { "d/a": null });
  expect(await changed(dir)).toEqual(["deleted d/a +0 -1"]);
});

test("inside a git hook, the commit's own index counts and another repository's does not", async () => {
  const [dir, other] = [repoWith({ a: "1\n", b: "1\n" }), repoWith({ z: "1\n" })];
  write(dir, { a: "2\n", b: "2\n" });
  fs.copyFileSync(`${dir}/.git/index`, `${dir}/.git/next-index.lock`);
  run("git", ["add", "b"], { cwd: dir, env: { GIT_INDEX_FILE: ".git/next-index.lock" } });
  const before = fingerprint(dir);
  const own = { env: { ...cleanEnv, GIT_DIR: ".git", GIT_INDEX_FILE: ".git/next-index.lock" } };
  const foreign = { env: { ...cleanEnv, GIT_DIR: `${other}/.git`, GIT_INDEX_FILE: `${other}/.git/index` } };
  expect(await changed(dir, { staged: true }, own)).toEqual(["modified b +1 -1"]);
  expect(await changed(dir, { staged: true }, foreign)).toEqual([]);
  for (const options of [own, foreign]) {
    expect(await changed(dir, {}, options)).toEqual(["modified a +1 -1", "modified b +1 -1"]);
  }
  expect(fingerprint(dir)).toEqual(before);
});

test("display settings and autocrlf change nothing", async () => {
  const dir = repoWith({ a: "1\n2\n", b: "1\n" });
  write(dir, { a: "1\n3\n" });
  const plain = await compare(dir);
  const settings =
    "diff.noprefix=true diff.external=false color.ui=always core.autocrlf=true core.safecrlf=true status.showUntrackedFiles=no diff.algorithm=patience";
  for (const setting of settings.split(" ")) git(dir, "config", ...setting.split("="));
  write(dir, { a: "1\r\n3\r\n", b: "1\r\n" });
  const configured = await compare(dir);
  expect([configured.head, configured.change.files]).toEqual([plain.head, plain.change.files]);
});

test("UTF-16 and -diff files are text, and binary data is binary whatever its attributes", async () => {
  const dir = repoWith({
    ".gitattributes": "*.test.js -diff\n*.bin diff\n",
    "a.test.js": "1\n",
    "w.ts": utf16("a\r\nb\r\n"),
  });
  write(dir, {
    ".git/info/attributes": "*.js -diff\n*.bin diff\n",
    "a.test.js": "1\n2\n",
    "w.ts": utf16("a\r\nc\r\n"),
    "x.bin": Buffer.of(1, 0, 2),
  });
  const { change } = await compare(dir);
  expect(summary(change)).toEqual(["modified a.test.js +1 -0", "modified w.ts +1 -1", "added x.bin binary"]);
  expect((await change.read(change.files[1], "head")).text).toBe("a\nc\n");
});

test("folders, files and links replace one another", async () => {
  const dir = repoWith({ "d/a": "1\n", f: "2\n", "l/a": "3\n", t: "4\n", x: "5\n" });
  write(dir, { d: null, f: null, l: null, t: null });
  write(dir, { d: "6\n", "f/a": "7\n" });
  fs.symlinkSync("f", path.join(dir, "l"));
  fs.symlinkSync("d", path.join(dir, "t"));
  fs.chmodSync(path.join(dir, "x"), 0o755);
  expect(await changed(dir)).toEqual([
    "added d +1 -0",
    "deleted d/a +0 -1",
    "deleted f +0 -1",
    "added f/a +1 -0",
    "added l +1 -0",
    "deleted l/a +0 -1",
    "typechange t +1 -1",
    "modified x +0 -0",
  ]);
});

test("a dirty submodule, a nested repository and huge files are not measured", async () => {
  const dir = repoWith({ a: "1\n" });
  const library = repoWith({ s: "1\n" });
  for (const name of ["clean", "dirty", "moved"])
    git(dir, "-c", "protocol.file.allow=always", "submodule", "add", "-q", library, name);
  commit(dir);
  commit(path.join(dir, "moved"), { s: "2\n" });
  git(dir, "init", "-q", "nested");
  write(dir, { "dirty/s": "2\n", "huge.log": "", "large.ts": "line\n".repeat(2 ** 20), "z.ts": "z\n" });
  fs.truncateSync(path.join(dir, "huge.log"), 2 ** 31);
  const { change } = await compare(dir);
  expect(summary(change)).toEqual(["added large.ts +1048576 -0", "modified moved +1 -1", "added z.ts +1 -0"]);
  expect(change.notMeasured).toEqual([
    { what: "nested", reason: "it is a nested repository, and was not read" },
    { what: "huge.log", reason: "it is too large to read (2048.0 MiB)" },
    { what: "dirty", reason: "it is a submodule with uncommitted changes, which were not read" },
    { what: "large.ts", reason: "it is too large to read (5.0 MiB)" },
    { what: "moved", reason: "it is a submodule, and the changes inside it were not read" },
  ]);
  await expect(change.trees.head.read("large.ts")).rejects.toMatchObject({ code: "FILE_TOO_LARGE" });
  expect((await change.read(change.files[2], "head")).text).toBe("z\n");
});

test("snapshots can be listed, searched, kept and compared later", async () => {
  const dir = repoWith({
    ".gitattributes": "g.ts linguist-generated\n",
    "g.ts": "allow me\n",
    "t/a.test.ts": "// ALLOW(x\n",
  });
  write(dir, { "w.ts": utf16("// Allow(x\n"), "x.bin": Buffer.from("\0\0\0\0\0\0\0allow(x") });
  fs.symlinkSync("allow(x", path.join(dir, "link"));
  const store = tempDir();
  const first = await openRepository(dir);
  const { tree } = await first.snapshot("worktree");
  const listed = [];
  for await (const file of first.listFiles(tree)) listed.push(`${file.path} ${file.role}`);
  expect(listed).toEqual([".gitattributes config", "g.ts generated", "t/a.test.ts test", "w.ts source", "x.bin other"]);
  for (const literal of ["allow(X", "("])
    expect(await first.filesContaining(tree, [literal])).toEqual(["t/a.test.ts", "w.ts"]);
  await first.retain(tree, store);
  await first.close();

  write(dir, { "w.ts": null });
  const second = await open(dir);
  second.borrow(store);
  expect(summary(await second.compareTrees(tree, (await second.snapshot("worktree")).tree))).toEqual([
    "deleted w.ts +0 -1",
  ]);
});
