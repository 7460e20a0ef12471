import { git, repoWith, run, write } from "@test/sandbox";
import { expect, test } from "vitest";
import { compare } from "../../packages/diff-census/test/support";

test("13,000 untracked files, whose names would overflow a command line, and a 1 MB line", async () => {
  const dir = repoWith({});
  const folder = "f".repeat(200);
  write(dir, Object.fromEntries(Array.from({ length: 13_000 }, (_, at) => [`${folder}/${at}`, "x\n"])));
  write(dir, { "line.js": "x".repeat(2 ** 20) });
  const { change } = await compare(dir);
  expect(change.files).toHaveLength(13_001);
  expect((await change.lines(change.files.at(-1))).added[0].text).toHaveLength(2 ** 20);
});

test("28,000 tracked files, whose listing would overflow an output buffer", async () => {
  const dir = repoWith({ seed: "x\n" });
  const blob = git(dir, "rev-parse", "HEAD:seed");
  const entries = Array.from({ length: 28_000 }, (_, at) => `100644 ${blob}\t${"f".repeat(60)}/${at % 100}/${at}\n`);
  run("git", ["update-index", "--index-info"], { cwd: dir, input: entries.join("") });
  git(dir, "commit", "-qm", "many");
  git(dir, "checkout-index", "-afu");
  write(dir, { seed: "y\n" });
  expect((await compare(dir)).change.files.map(({ newPath }) => newPath)).toEqual(["seed"]);
});
