import fs from "node:fs";
import path from "node:path";
import { formatDelta, verifyDelta } from "@proofmark/gate";
import { repoWith, tempDir, write } from "@test/sandbox";
import { describe, expect, it } from "vitest";

/** A runner of one test, which prints what `script` does. */
const printing = (script) => ({
  junit: "r.xml",
  command: [
    "sh",
    "-c",
    `out=$(${script}) && echo "<testsuite><testcase name='t'><system-out>$out</system-out></testcase></testsuite>" >r.xml`,
  ],
});
const printed = ({ differences }) => differences.flatMap(({ a, b }) => [a, b].map((text) => text.split(": ").at(-1)));

const CODE = { ".gitignore": "dist\n.venv\ntries\n", "src/v.py": "one", "tests/test_v.py": "test" };
const CHANGED = { ...CODE, "src/v.py": "two" };

function setUp(other = CHANGED) {
  const [repo, folder] = [repoWith(CODE), tempDir()];
  write(folder, other);
  return { repo, folder, compare: (options) => verifyDelta({ repo, a: ".", b: folder, ...options }) };
}

describe("a run that shows nothing", () => {
  const { compare } = setUp();
  const writing = (xml) => ({ junit: "r.xml", command: ["sh", "-c", `echo '<testsuite>${xml}</testsuite>' >r.xml`] });

  it.each([
    ["no report", { junit: "r.xml", command: ["true"] }, "DELTA_NO_TESTS"],
    ["no test", writing(""), "DELTA_NO_TESTS"],
    ["only skipped tests", writing('<testcase name="t"><skipped/></testcase>'), "DELTA_NO_TESTS"],
    [
      "a file that Jest left out",
      {
        junit: "r.xml",
        command: [
          "sh",
          "-c",
          `echo '<testsuite><testcase name="t"/></testsuite>' >r.xml; echo '● Test suite failed to run'; exit 1`,
        ],
      },
      "DELTA_NO_TESTS",
    ],
    ["no program", { junit: "r.xml", command: ["no-such-runner"] }, "DELTA_NOT_RUN"],
    ["no end", { ...printing("grep one src/v.py || sleep 60"), timeoutMs: 1000 }, "DELTA_TIMEOUT"],
  ])("is an error, with %s", async (_, options, code) => {
    await expect(compare(options)).rejects.toMatchObject({ code });
  });

  it("is a difference when only B does not build, and its output stays text", async () => {
    const delta = await compare(printing("grep one src/v.py || { printf '::error::no\\007\\n' >&2; exit 3; }"));
    expect(delta.differences).toEqual([
      { test: "t", a: "passed", b: "did not run: it exited with 3", aspect: "presence" },
    ]);
    expect(formatDelta(delta)).toContain("\n  | ::error::no\\u{7}\n");
  });
});

describe("a side's code", () => {
  it("is its own when it moved into a test folder", async () => {
    const { compare } = setUp({ "tests/v.py": "one", "src/w.py": "two" });
    expect(printed(await compare(printing("cat src/*.py")))).toEqual(["one", "two"]);
  });

  it("is built afresh where the worktree's build is stale, also in a folder that copied that build", async () => {
    const { repo, compare } = setUp({ ...CHANGED, "dist/v.py": "one" });
    write(repo, { "dist/v.py": "one" });
    expect(printed(await compare(printing("[ -d dist ] || cp -r src dist; cat dist/v.py")))).toEqual(["one", "two"]);
  });

  it("is all that a copy holds, when the side is in an ignored folder", async () => {
    const { repo, compare } = setUp();
    write(path.join(repo, "tries/b"), CHANGED);
    const delta = await compare({ b: "tries/b", ...printing("find . -name v.py -exec cat {} +") });
    expect(printed(delta)).toEqual(["one", "two"]);
  });

  it("comes with packages that git does not ignore", async () => {
    const { repo, compare } = setUp();
    write(repo, { "node_modules/dep/index.js": "dep" });
    const delta = await compare({ b: "main", ...printing("cat node_modules/dep/index.js") });
    expect(delta).toMatchObject({ verdict: "pass", codeFiles: [] });
  });

  it("may not be a link to the worktree's, nor be named there by the command", async () => {
    const { repo, folder, compare } = setUp();
    await expect(compare(printing(`cat ${repo}/src/v.py`))).rejects.toMatchObject({ code: "DELTA_LEAK" });
    write(folder, { src: null });
    fs.symlinkSync(path.join(repo, "src"), path.join(folder, "src"));
    await expect(compare(printing("cat src/v.py"))).rejects.toThrow(`src is a link to ${repo}/src`);
  });

  it("is said to include the runner, where that differs", async () => {
    const { repo, compare } = setUp({ ...CODE, "run.sh": "echo  1" });
    write(repo, { "run.sh": "echo 1" });
    expect((await compare(printing("cd . && sh ./run.sh && true"))).notMeasured).toMatchObject([{ what: "run.sh" }]);
  });
});

it("writes no test through a link that B has in place of the tests' folder", async () => {
  const { folder, compare } = setUp({ "src/v.py": "two" });
  const elsewhere = tempDir();
  fs.symlinkSync(elsewhere, path.join(folder, "tests"));
  expect(await compare(printing("cat tests/test_v.py"))).toMatchObject({ verdict: "pass", agreeing: 1 });
  expect(fs.readdirSync(elsewhere)).toEqual([]);
});

describe("a Python install of the worktree", () => {
  const SITE = ".venv/lib/python3.12/site-packages";
  const installed = (repo, editable) => ({
    ".venv/pyvenv.cfg": "",
    [`${SITE}/v-1.dist-info/direct_url.json`]: JSON.stringify({ url: `file://${repo}`, dir_info: { editable } }),
    ...(editable && { [`${SITE}/v.pth`]: `${repo}/src\n` }),
  });
  const imports = printing('cat "$PYTHONPATH/v.py"');

  it("is led to the copy when it is editable", async () => {
    const { repo, compare } = setUp();
    write(repo, installed(repo, true));
    expect(printed(await compare(imports))).toEqual(["one", "two"]);
  });

  it.each([
    ["is a plain one", CHANGED, false, "v-1.dist-info installs the project"],
    ["would supply a module that B lacks", { "src/w.py": "" }, true, "one side lacks src/v.py"],
  ])("is a leak when it %s", async (_, other, editable, message) => {
    const { repo, compare } = setUp(other);
    write(repo, installed(repo, editable));
    await expect(compare(imports)).rejects.toThrow(message);
  });
});
