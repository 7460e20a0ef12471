import fs from "node:fs";
import path from "node:path";
import { readPipe, writePipe } from "@proofmark/core";
import { tempDir } from "@test/sandbox";
import { expect, it } from "vitest";

function using(file, flags, use) {
  const descriptor = fs.openSync(file, flags);
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

it("reads back what was written, up to the limit and no byte more", () => {
  const [file, text] = [path.join(tempDir(), "stream"), "é".repeat(100_000)];
  using(file, "w", (descriptor) => writePipe(descriptor, text));
  expect(using(file, "r", (descriptor) => String(readPipe(descriptor, 200_000)))).toBe(text);
  expect(using(file, "r", (descriptor) => readPipe(descriptor, 199_999))).toBeUndefined();
});
