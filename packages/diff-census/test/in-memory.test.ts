import { MAX_FILE_BYTES } from "@proofmark/core";
import { changeBetween } from "@proofmark/diff-census";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeLossless, encodeLossless } from "../src/lossless";
import { numbered, summary } from "./support";

test("finds every kind of change", async () => {
  const change = await changeBetween(
    { same: "s\n", edit: "a\nb\n", gone: "g\n", "a.test.ts": numbered("x"), link: "l\n" },
    {
      same: "s\n",
      edit: "a\nc\n",
      image: Uint8Array.of(1, 0, 2),
      "a.js": `${numbered("x")}y\n`,
      link: { symlink: "same" },
    },
  );
  expect(summary(change)).toEqual([
    "renamed a.test.ts -> a.js +1 -0",
    "modified edit +1 -1",
    "deleted gone +0 -1",
    "added image binary",
    "typechange link +1 -1",
  ]);
  const [renamed, edit, gone, image, link] = change.files;
  expect(await change.read(renamed, "base")).toMatchObject({ path: "a.test.ts", role: "test", language: "typescript" });
  expect(await change.read(renamed, "head")).toMatchObject({ path: "a.js", role: "source", language: "javascript" });
  expect(await change.lines(edit)).toEqual({ added: [{ line: 2, text: "c" }], deleted: [{ line: 2, text: "b" }] });
  expect(await Promise.all([gone, image, link].map((file) => change.read(file, "head")))).toEqual([
    { status: "absent" },
    { status: "opaque" },
    { status: "opaque" },
  ]);
});

test("a file past the limit is not measured", async () => {
  const change = await changeBetween({}, { "big.ts": "x".repeat(MAX_FILE_BYTES + 1) });
  const reason = "it is too large to read (4.0 MiB)";
  expect(change.notMeasured).toEqual([{ what: "big.ts", reason }]);
  expect(await change.read(change.files[0], "head")).toEqual({ status: "unavailable", reason });
});

test("without their changed lines, both sides are the same", async () => {
  const lines = fc.array(fc.constantFrom("a\n", "b\n", "c\n", "\n"));
  await fc.assert(
    fc.asyncProperty(lines, lines, async (before, after) => {
      const change = await changeBetween({ f: `${before.join("")}old\n` }, { f: `${after.join("")}new\n` });
      const { added, deleted } = await change.lines(change.files[0]);
      const rest = (all, gone) => all.filter((_, at) => !gone.some(({ line }) => line === at + 1));
      expect(rest(after, added)).toEqual(rest(before, deleted));
    }),
  );
});

test("any bytes survive decoding", () => {
  const piece = fc.oneof(
    fc.uint8Array(),
    fc.string({ unit: "binary" }).map((text) => Buffer.from(text)),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const bytes = Buffer.concat(pieces);
      expect(encodeLossless(decodeLossless(bytes))).toEqual(bytes);
    }),
  );
});
