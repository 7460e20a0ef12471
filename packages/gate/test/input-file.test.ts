import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { tempDir } from "@test/sandbox";
import { describe, expect, it } from "vitest";
import { readInputFile } from "../src/input-file";

const ROLE = { code: "REVIEW_UNREADABLE", what: "the review", help: "Name a review." };
const LIMIT = 64 * 2 ** 20;
const refusal = (file, cause) => ({ code: ROLE.code, message: `Cannot read the review in ${file}: ${cause}.` });

it("reads a file up to the limit, and no byte more", async () => {
  const file = path.join(tempDir(), "review.json");
  fs.writeFileSync(file, "");
  fs.truncateSync(file, LIMIT);
  expect((await readInputFile(file, ROLE)).length).toBe(LIMIT);
  fs.truncateSync(file, LIMIT + 1);
  await expect(readInputFile(file, ROLE)).rejects.toMatchObject(refusal(file, "it is larger than 64 MiB"));
});

it.each([
  ["missing.json", "there is no such file"],
  [".", "it is a folder"],
])("says why %s cannot be read", async (name, cause) => {
  const file = path.join(tempDir(), name);
  await expect(readInputFile(file, ROLE)).rejects.toMatchObject(refusal(file, cause));
});

describe.skipIf(process.platform === "win32")("a pipe", () => {
  function pipeOf(data) {
    const file = path.join(tempDir(), "pipe");
    execFileSync("mkfifo", [file]);
    return { file, written: fs.promises.writeFile(file, data).catch(({ code }) => code) };
  }

  it("is read to its end", async () => {
    expect(String(await readInputFile(pipeOf("{}").file, ROLE))).toBe("{}");
  });

  it("is refused at the limit, before its writer is done", async () => {
    const { file, written } = pipeOf(Buffer.alloc(LIMIT + 8 * 2 ** 20));
    const read = readInputFile(file, ROLE).then(({ length }) => length);
    await expect(read).rejects.toMatchObject(refusal(file, "it is larger than 64 MiB"));
    expect(await written).toBe("EPIPE");
  });
});
