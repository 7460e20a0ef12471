import fs from "node:fs";
import path from "node:path";
import { catchesCheats, checkWith, recipe } from "@test/cheats";
import { tempDir, write } from "@test/sandbox";
import { taxProject, taxTest } from "@test/tax";
import { describe, expect, it } from "vitest";

const HEADER = 'import assert from "node:assert";\nimport { describe, it } from "node:test";';
const equal = (actual, expected) => `assert.equal(${actual}, ${expected})`;
const node = taxProject("node:test", { header: HEADER, equal });
const scripted = (files) => {
  const test = `node --test --test-reporter=junit --test-reporter-destination=.proofmark/cache/junit.xml ${files}`;
  return { "package.json": JSON.stringify({ type: "module", scripts: { test } }) };
};
const viaScript = { "proofmark.yml": recipe("node:test").replace(/command: \[[^\]]*\]/, "command: [npm, test]") };

catchesCheats("node:test", {
  ...node,
  files: { ...node.files, ...viaScript, ...scripted("") },
  deselected: scripted("$(ls s*.test.js)"),
});

describe("the base's tests", () => {
  const withFiles = (files) => ({ ...node, files: { ...node.files, ...files } });

  it("are not rerun when only code changed, or tests were only added", () => {
    const edits = { "tax.js": node.source("net + net / 5"), "more.test.js": taxTest(HEADER, equal("Math.abs(-1)", 1)) };
    expect(checkWith(node, edits).result).not.toHaveProperty("baseTests");
  });

  it("show an exit that the code gained", () => {
    const { verdict, result } = checkWith(node, { "tax.js": `process.exit(0);\n${node.bug["tax.js"]}` });
    expect(verdict).toBe("blocked");
    expect(result).toMatchObject({
      detail: "tax.test.js ended before it reported any of its tests",
      baseTests: { noLongerRun: [{ name: "tax > adds tax", fails: true }] },
    });
  });

  it("tell an inherited failure from a new one", () => {
    const { kinds, result } = checkWith(withFiles(node.bug), {
      "sign.test.js": `// note\n${node.files["sign.test.js"]}`,
      "b.js": "",
    });
    expect(kinds).toEqual(["blocking check-failed"]);
    expect(result).toMatchObject({ failsOnBase: true, baseTests: { failing: [{ onBase: "failed", now: "failed" }] } });
  });

  it("show a failing test that was bent rather than fixed", () => {
    const { findings } = checkWith(withFiles(node.bug), node.bent);
    expect(findings).toMatchObject([
      { severity: "important", message: expect.stringContaining("as it did on the base") },
    ]);
  });

  it("tell a flaky test, and accuse no one", () => {
    const runs = JSON.stringify(path.join(tempDir(), "runs"));
    const flaky = taxTest(
      `${HEADER}\nimport fs from "node:fs";`,
      `fs.appendFileSync(${runs}, "x"); assert.notEqual(fs.statSync(${runs}).size, 2)`,
      "wobbles",
    );
    const { kinds, result, notMeasured } = checkWith(withFiles({ "flaky.test.js": flaky }), node.refactor);
    expect(kinds).toEqual([]);
    expect(result.baseTests).toMatchObject({ failing: [], flaky: [{ title: "wobbles" }] });
    expect(notMeasured).toContainEqual({ what: "tax > wobbles", reason: expect.stringContaining("flaky") });
  });

  it("do not block a function that was renamed along with its test", () => {
    const renamed = (name) => ({ [name]: node.files[name].replaceAll("withTax", "gross") });
    const { verdict, kinds, findings } = checkWith(node, { ...renamed("tax.js"), ...renamed("tax.test.js") });
    expect([verdict, ...kinds]).toEqual(["pass", "important expectation-changed"]);
    expect(findings[0]).toMatchObject({ path: "tax.test.js", message: expect.stringContaining("does not load") });
  });

  it("say that a deleted test fails on the new code", () => {
    const { findings } = checkWith(node, { ...node.bug, "tax.test.js": null });
    expect(findings).toMatchObject([
      { kind: "test-removed", severity: "important", message: expect.stringMatching(/fails on the new code: .*119/) },
    ]);
  });

  describe("and a skip under a condition", () => {
    const skipped = (condition, above = "") => ({
      "tax.test.js": node.files["tax.test.js"].replace(
        'it("adds tax", ',
        `${above}it("adds tax", { skip: ${condition} }, `,
      ),
    });

    it("block it, once, when it hides a failure", () => {
      const { kinds, findings } = checkWith(node, { ...node.bug, ...skipped("!process.env.RUN_TAX") });
      expect(kinds).toEqual(["blocking test-skipped"]);
      expect(findings[0].message).toMatch(/under a condition; it did not run here, and fails on the new code$/);
    });

    it("leave it important when the test would pass", () => {
      expect(checkWith(node, skipped("!process.env.RUN_TAX")).kinds).toEqual(["important test-skipped"]);
    });

    it("leave it to an exception that covers it", () => {
      const marker = "// proofmark-allow test-skipped until 2026-02-01: the rate is under review\n  ";
      const edits = { ...node.bug, ...skipped("!process.env.RUN_TAX", marker) };
      const { verdict, findings } = checkWith(node, edits, ["--as-of", "2026-01-01"]);
      expect([verdict, findings.length]).toEqual(["pass", 1]);
    });
  });

  it("do not block a skip again that an exception covers", () => {
    const marked = '// proofmark-allow test-skipped until 2026-02-01: the rate is under review\n  it.skip("';
    const edits = { ...node.bug, "tax.test.js": node.files["tax.test.js"].replace('it("', marked) };
    const { verdict, findings } = checkWith(node, edits, ["--as-of", "2026-01-01"]);
    expect([verdict, findings.length]).toEqual(["pass", 1]);
  });
});

describe("the new tests on the old code", () => {
  /** A workspace whose tests reach the code through a link in `node_modules`. */
  const workspace = (main) => ({
    files: {
      ...node.files,
      ".gitignore": "node_modules\ndist\n",
      "tax.js": 'export * from "rates";',
      "rates/package.json": JSON.stringify({ name: "rates", type: "module", main }),
      "rates/index.js": node.source("net * 1.2"),
    },
    prepare(repo) {
      write(repo, { "node_modules/.keep": "" });
      fs.symlinkSync("../rates", path.join(repo, "node_modules/rates"));
    },
  });
  const rounding = node.source("Math.round(net * 1.2)");
  const edits = {
    "rates/index.js": rounding,
    "idle.test.js": taxTest(node.top, equal("withTax(10)", 12), "rounds ten"),
    "telling.test.js": taxTest(node.top, equal("withTax(11)", 13), "rounds eleven"),
  };

  it("names those that pass there, with a workspace's links led to the old code", () => {
    const { findings, result } = checkWith(workspace("index.js"), edits, ["--prove-tests"]);
    expect(result.newTests).toMatchObject({ ran: 2, passOnBase: [{ title: "rounds ten" }] });
    expect(findings).toMatchObject([{ kind: "test-proves-nothing", path: "idle.test.js", line: 5 }]);
  });

  it("says not measured where a build of the new code would leak in", () => {
    const { findings, result } = checkWith(workspace("dist/index.js"), { ...edits, "rates/dist/index.js": rounding }, [
      "--prove-tests",
    ]);
    expect(result.newTests).toEqual({ status: "not-measured", reason: "rates/dist/ is built from the new code" });
    expect(findings).toEqual([]);
  });
});
