import fs from "node:fs";
import path from "node:path";
import { commit, git, run, tempDir, write } from "@test/sandbox";
import { ROOT, read } from "@test/workspace";
import { expect, it } from "vitest";
import { published } from "../scripts/workspace.mjs";

const script = (name) => path.join(ROOT, "scripts", name);

it("gives every package and app the project's licence", () => {
  expect(published().filter(({ folder }) => read(`${folder}/LICENSE`) !== read("LICENSE"))).toEqual([]);
});

it("publishes each package after those that it needs", () => {
  const seen = new Set();
  for (const { manifest } of published()) {
    const needs = Object.keys(manifest.dependencies ?? {}).filter((name) => name.startsWith("@proofmark/"));
    expect(needs.filter((name) => !seen.has(name))).toEqual([]);
    seen.add(manifest.name);
  }
});

it("publishes nowhere unless it is told where", () => {
  const { status, stderr } = run(process.execPath, [script("publish.mjs"), tempDir()]);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining("--registry URL") });
});

it("leaves no manifest, skill or template at the old version after `npm run version`", () => {
  const copy = tempDir();
  const files = git(
    ROOT,
    "ls-files",
    "--",
    ":!:**/src/**",
    ":!:**/test/**",
    ":!test",
    ":!docs",
    ":!**/vendor/**",
    ":!**/CHANGELOG.md",
  );
  write(
    copy,
    Object.fromEntries(
      files
        .split("\n")
        .filter((file) => fs.existsSync(path.join(ROOT, file)))
        .map((file) => [file, read(file)]),
    ),
  );
  const { version: old } = JSON.parse(read("apps/cli/package.json"));
  write(copy, {
    ".changeset/break.md": '---\n"@proofmark/core": major\n---\n\nA break.\n',
    "templates/job.yml": `run: npx proofmark@${old} check\n`,
    "apps/cli/.codex-plugin/plugin.json": JSON.stringify({ version: old }),
  });
  git(copy, "init", "-q", "-b", "main");
  commit(copy);
  fs.symlinkSync(path.join(ROOT, "node_modules"), path.join(copy, "node_modules"), "junction");

  const { status, stderr } = run("npm run version", [], { cwd: copy, shell: true });
  expect(status, stderr).toBe(0);
  const next = `${Number.parseInt(old, 10) + 1}.0.0`;
  const pins = git(
    copy,
    "grep",
    "-hoE",
    '(proofmark(/[a-z-]+)?@~?|"version": ?")[0-9][0-9.]*',
    "--",
    ":!*CHANGELOG.md",
  );
  expect(new Set(pins.match(/[\d.]+$/gm))).toEqual(new Set([next]));
  expect(JSON.parse(fs.readFileSync(path.join(copy, "package.json"), "utf8")).scripts).toEqual(
    JSON.parse(read("package.json")).scripts,
  );
});
