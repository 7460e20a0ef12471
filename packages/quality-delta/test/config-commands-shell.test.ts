import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, it } from "vitest";
import { isEnforced } from "../src/config/commands/model";
import { commandsIn } from "../src/config/commands/shell/commands";
import { holds } from "../src/config/commands/sources/github-expression";
import { verdictOf } from "./judge";

const AROUND = [
  "@ || true",
  "@ || exit 1",
  "@ && echo ok",
  "@; echo ok",
  "@; exit 0",
  "@; exit $?",
  "exit 0; @",
  "true || @",
  "@ | cat",
  "{ @; }",
  "( @ )",
  "set -e; @",
  "set +e; @",
  "set -o pipefail; @",
  "if @; then echo ok; fi",
  "if @; then echo ok; else exit 1; fi",
];

it.skipIf(process.platform === "win32")("never calls a failure lost when bash would fail for it", () => {
  const scripts = fc
    .array(fc.constantFrom(...AROUND), { minLength: 1, maxLength: 3 })
    .map((layers) => layers.reduce((inner, layer) => layer.replace("@", () => inner), "expr 0"));
  fc.assert(
    fc.property(scripts, (script) => {
      const check = commandsIn(script, { line: 1, directory: "" }).find(({ words }) => words[0] === "expr");
      if (!isEnforced(check)) expect(spawnSync("bash", ["-c", script]).status).toBe(0);
    }),
    { numRuns: 200 },
  );
});

it("takes any text for a script or a condition", () => {
  const text = fc.string({ unit: fc.constantFrom(..."(){}|&;$`'\"! \n=,a", "if ", "fi", "matrix.", "a()") });
  fc.assert(
    fc.property(text, (script) => {
      expect(commandsIn(script, { line: 1, directory: "" }).every(({ line }) => line >= 1)).toBe(true);
      expect([true, false, undefined]).toContain(holds(script, {}));
    }),
  );
});

it("ends on scripts and functions that call themselves", async () => {
  const manifest = (test) => ({ "package.json": JSON.stringify({ scripts: { test, again: "npm test" } }) });
  expect(await verdictOf(manifest("jest"), manifest("f() { f; f; }; f; npm run again && jest"))).toEqual([]);
});

it("refuses a chain that is too long", async () => {
  const manifest = (test) => ({ "package.json": JSON.stringify({ scripts: { test } }) });
  expect(await verdictOf(manifest("jest"), manifest(`${"a || ".repeat(5000)}jest`))).toEqual([
    "not measured package.json: its commands were not compared (a script in it is too long, or nested too deeply)",
  ]);
});

it("refuses a file that is too large", async () => {
  expect(await verdictOf({ Makefile: "test:\n\tpytest\n" }, { Makefile: "# filler\n".repeat(40_000) })).toEqual([
    "not measured Makefile: its commands were not compared (it is larger than 256 KiB or 4,000 lines)",
  ]);
});
