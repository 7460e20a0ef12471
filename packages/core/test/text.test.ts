import { decodeText, memorySource, readText } from "@proofmark/core";
import fc from "fast-check";
import { expect, it } from "vitest";

const TEXT = "const café = 1;\nconst other = 2;\n";
const utf16 = (text) => Buffer.from(text, "utf16le");

it.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["two byte-order marks", Buffer.from(`\ufeff\ufeff${TEXT}`)],
  ["CRLF", Buffer.from(TEXT.replaceAll("\n", "\r\n"))],
  ["Latin-1", Buffer.from(TEXT, "latin1")],
  ["UTF-16LE", utf16(`\ufeff${TEXT}`)],
  ["UTF-16BE", utf16(`\ufeff${TEXT}`).swap16()],
  ["UTF-16LE without a mark", utf16(TEXT)],
  ["UTF-16BE without a mark", utf16(TEXT).swap16()],
])("decodes %s", (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
});

it("tells binary data from an empty file", () => {
  expect(decodeText(Uint8Array.of(0x89, 0x50, 0, 0, 0, 0x0d))).toBeUndefined();
  expect(decodeText(new Uint8Array())).toBe("");
});

it("decodes any bytes without throwing", () => {
  fc.assert(fc.property(fc.uint8Array(), (bytes) => !decodeText(bytes)?.startsWith("\ufeff")));
});

it("lists and reads files in memory as a tree would", async () => {
  const source = memorySource({ "b.txt": "one\r\n", "a/deep/c.txt": "", link: { symlink: "b.txt" } });
  expect(await source.list("")).toEqual([
    { name: "a", kind: "directory" },
    { name: "b.txt", kind: "file" },
    { name: "link", kind: "symlink" },
  ]);
  expect(await source.list("b.txt")).toBeUndefined();
  const texts = await Promise.all(["b.txt", "link", "a"].map((path) => readText(source, path)));
  expect(texts).toEqual(["one\n", "b.txt", undefined]);
});
