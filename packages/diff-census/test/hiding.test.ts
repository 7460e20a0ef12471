import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { commit, git, repoWith, tempDir, write } from "@test/sandbox";
import { expect, test } from "vitest";
import { changed, compare, summary } from "./support";

test("assume-unchanged and skip-worktree hide nothing", async () => {
  const dir = repoWith({ a: "1\n", b: "1\n", both: "1\n", gone: "g\n", same: "1\n" });
  git(dir, "update-index", "--assume-unchanged", "a", "both", "same");
  git(dir, "update-index", "--skip-worktree", "b", "both", "gone");
  write(dir, { a: "2\n", b: "2\n", both: "2\n", gone: null });
  expect(await changed(dir)).toEqual([
    "modified a +1 -1",
    "modified b +1 -1",
    "modified both +1 -1",
    "deleted gone +0 -1",
  ]);
});

test.each(["--sparse-index", "--no-sparse-index"])("a sparse checkout (%s) deletes nothing", async (flag) => {
  const dir = repoWith({ "in/a": "1\n", "out/b": "1\n", "out/c": "1\n", "far/d": "1\n" });
  git(dir, "sparse-checkout", "set", "--cone", flag, "in");
  write(dir, { "out/b": "2\n", "out/new": "n\n" });
  expect(await changed(dir)).toEqual(["modified out/b +1 -1", "added out/new +1 -0"]);
});

test("an edit of the same size, with its date put back, is seen", async () => {
  const dir = repoWith({ a: "1\n" });
  git(dir, "config", "core.trustctime", "false");
  const { mtime } = fs.statSync(`${dir}/a`);
  write(dir, { a: "2\n" });
  fs.utimesSync(`${dir}/a`, mtime, mtime);
  expect(await changed(dir)).toEqual(["modified a +1 -1"]);
});

test("work hidden by a rule that the base lacks is reported, and the usual clutter is not", async () => {
  const dir = repoWith({ ".gitignore": "old.ts\n", "src/a.ts": "1\n" });
  write(dir, {
    ".gitignore": "old.ts\nsecret/\nnode_modules\ndist\n*.log\n.env\n",
    ".git/info/exclude": "*.test.ts\n.idea\n",
    "own/.gitignore": "*\n",
    "py311/.gitignore": "*\n",
  });
  const files =
    "old.ts secret/deep/a.ts src/a.test.ts own/b.ts node_modules/x/i.js dist/a.js a.log .env .idea/a.js py311/pyvenv.cfg py311/lib/a.py";
  write(dir, Object.fromEntries(files.split(" ").map((name) => [name, "x\n"])));
  const hidden = (what, rule) => ({
    what,
    reason: `hidden from git by ${rule}, a rule that is not committed in the base`,
  });
  expect((await compare(dir)).change.notMeasured).toEqual([
    hidden("own/b.ts", '"*" in own/.gitignore'),
    hidden("secret/", '"secret/" in .gitignore'),
    hidden("src/a.test.ts", '"*.test.ts" in .git/info/exclude'),
  ]);
});

test("no program that a repository configures is run, in a submodule either", async () => {
  const dir = repoWith({ ".gitattributes": "*.ts filter=f diff=d\n", "a.ts": "1\n" });
  git(
    dir,
    "-c",
    "protocol.file.allow=always",
    "submodule",
    "add",
    "-q",
    repoWith({ ".gitattributes": "s filter=g\n", s: "1\n" }),
    "sub",
  );
  commit(dir);
  const trace = path.join(tempDir(), "ran");
  const program = path.join(dir, ".git/hooks/post-index-change");
  fs.mkdirSync(path.dirname(program), { recursive: true });
  fs.writeFileSync(program, `#!/bin/sh\ntouch '${trace}'\n`, { mode: 0o755 });
  for (const key of [
    "filter.f.clean",
    "filter.f.process",
    "core.fsmonitor",
    "diff.external",
    "diff.d.textconv",
    "diff.d.command",
  ]) {
    git(dir, "config", key, program);
  }
  git(dir, "config", "filter.f.required", "true");
  git(`${dir}/sub`, "config", "filter.g.clean", program);
  write(dir, { "a.ts": "1\n2\n", "b.ts": "b\n", "sub/s": "2\n" });
  expect(await changed(dir)).toEqual(["modified a.ts +1 -0", "added b.ts +1 -0"]);
  expect(fs.existsSync(trace)).toBe(false);
});

function filtered(name, command, files) {
  const dir = repoWith({ ".gitattributes": `*.dat filter=${name}\n` });
  git(dir, "config", `filter.${name}.clean`, command);
  commit(dir, files);
  return dir;
}

const touch = (file) => fs.utimesSync(file, 1e9, 1e9);

test("a file behind a clean filter shows only when it was edited", async () => {
  const dir = filtered("upper", "tr a-z A-Z", { "edited.dat": "abc\n", "touched.dat": "abc\n", "z.dat": "abc\n" });
  write(dir, { "edited.dat": "abcd\n" });
  touch(`${dir}/touched.dat`);
  const { change } = await compare(dir);
  expect(summary(change)).toEqual(["modified edited.dat +1 -1"]);
  const reason = 'it is stored through the "upper" filter, which was not run: ';
  expect(change.notMeasured).toEqual([
    { what: "edited.dat", reason: `${reason}the file on disk was compared with its stored form` },
    { what: "touched.dat", reason: `${reason}it may have been edited` },
  ]);
});

test("a large-file pointer proves whether its file was edited", async () => {
  const digest = createHash("sha256").update("abc\n").digest("hex");
  const command = `cat >/dev/null; printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:${digest}\\nsize 4\\n'`;
  const dir = filtered("lfs", command, { "edited.dat": "abc\n", "touched.dat": "abc\n" });
  write(dir, { "edited.dat": "xyz\n" });
  for (const name of ["edited.dat", "touched.dat"]) touch(`${dir}/${name}`);
  const { change } = await compare(dir);
  expect(change.files.map((file) => file.newPath)).toEqual(["edited.dat"]);
  expect(change.notMeasured.map(({ what }) => what)).toEqual(["edited.dat"]);
});
