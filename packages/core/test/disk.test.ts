import fs from "node:fs";
import path from "node:path";
import { diskSource, MAX_FILE_BYTES, readText, writeFileAtomic } from "@proofmark/core";
import { tempDir, write } from "@test/sandbox";
import { expect, it } from "vitest";

it("lists and reads a folder as git would, without following links or leaving it", async () => {
  const dir = tempDir();
  write(dir, { "top/b/c.txt": "c", "top/a.txt": "a", "top/big": Buffer.alloc(MAX_FILE_BYTES + 1), "beside.txt": "x" });
  fs.symlinkSync("b", path.join(dir, "top/link"));
  const source = diskSource(path.join(dir, "top"));

  expect(await source.list("")).toEqual([
    { name: "a.txt", kind: "file" },
    { name: "b", kind: "directory" },
    { name: "big", kind: "file" },
    { name: "link", kind: "symlink" },
  ]);
  expect([await readText(source, "b/c.txt"), await readText(source, "link")]).toEqual(["c", "b"]);
  for (const file of ["link/c.txt", "../beside.txt", "b", "a.txt/x", "gone"]) {
    expect(await source.read(file)).toBeUndefined();
  }
  for (const folder of ["link", "..", "a.txt", "gone"]) expect(await source.list(folder)).toBeUndefined();
  await expect(source.read("big")).rejects.toMatchObject({ code: "FILE_TOO_LARGE" });
});

it("writes through a link, keeps the mode, makes folders and leaves nothing behind", async () => {
  const dir = tempDir();
  const file = path.join(dir, "new/out.json");
  await writeFileAtomic(file, "one");
  fs.chmodSync(file, 0o640);
  fs.symlinkSync(file, path.join(dir, "link"));
  await writeFileAtomic(path.join(dir, "link"), "two");

  expect([fs.readFileSync(file, "utf8"), fs.statSync(file).mode & 0o777]).toEqual(["two", 0o640]);
  expect(fs.readdirSync(path.join(dir, "new"))).toEqual(["out.json"]);
  await expect(writeFileAtomic(dir, "x")).rejects.toMatchObject({ code: "FILE_UNWRITABLE" });
});
