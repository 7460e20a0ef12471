import fs from "node:fs";
import path from "node:path";
import { MAIN } from "@test/cli";
import { PAGES, partsOf } from "@test/manual";
import { repoWith, run, tempDir, write } from "@test/sandbox";
import { fences, PACKAGES, ROOT, read } from "@test/workspace";
import { expect, it } from "vitest";

it.each(PACKAGES)("the example in packages/%s/README.md prints what it shows", (name) => {
  const readme = read(`packages/${name}/README.md`);
  const [example] = fences(readme, "js");
  const [shown] = fences(readme.slice(readme.indexOf(example)), "text");

  // A project that has installed the built packages.
  const project = tempDir();
  write(project, { "example.mjs": example });
  fs.mkdirSync(path.join(project, "node_modules"));
  fs.symlinkSync(path.join(ROOT, "packages"), path.join(project, "node_modules/@proofmark"));
  const cwd = repoWith({ "a.txt": "one\n" });
  write(cwd, { "a.txt": "two\n" });

  const { status, stdout, stderr } = run(process.execPath, [path.join(project, "example.mjs")], { cwd });
  expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: shown, stderr: "" });
});

it("the README shows what `npm start` prints", () => {
  const script =
    'import { showExample } from "./scripts/example.mjs"; process.exitCode = showExample(process.argv[1]);';
  const { status, stdout } = run(process.execPath, ["--input-type=module", "--eval", script, MAIN], { cwd: ROOT });
  expect(status).toBe(0);
  expect(fences(read("README.md"), "text")[0]).toBe(stdout);
});

/** Where each of a page's relative links leads. */
function targetsOf(page) {
  return partsOf(page)
    .links.filter((link) => !URL.canParse(link))
    .map((link) => {
      const [name, anchor] = link.split("#");
      return { link, anchor, file: name ? path.posix.join(path.posix.dirname(page), name) : page };
    });
}

it("links only to files and headings that exist", () => {
  const readmes = ["packages", "apps"]
    .flatMap((folder) => fs.readdirSync(path.join(ROOT, folder)).map((name) => `${folder}/${name}/README.md`))
    .filter((file) => fs.existsSync(path.join(ROOT, file)));
  const exists = ({ file, anchor }) =>
    fs.existsSync(path.join(ROOT, file)) && (anchor === undefined || partsOf(file).anchors.includes(anchor));
  const broken = [...PAGES, ...readmes].flatMap((page) =>
    targetsOf(page).flatMap((target) => (exists(target) ? [] : `${page}: ${target.link}`)),
  );
  expect(broken).toEqual([]);
});

it("lists every page in the README", () => {
  const linked = targetsOf("README.md").map(({ file }) => file);
  expect(PAGES.filter((page) => /^docs\/[^/]+$/.test(page) && !linked.includes(page))).toEqual([]);
});

it("names no registry in the lockfile, so that it installs from any", () => {
  expect(read("pnpm-lock.yaml").match(/tarball:.*/g)).toBeNull();
});
