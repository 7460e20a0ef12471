import fc from "fast-check";
import { expect, it } from "vitest";
import { judge } from "./judge";

const KEYS =
  `test coverage thresholds lines include exclude projects extends rules overrides files ignores linter includes
  compilerOptions strict status project default target ignore spec grep testMatch roots level enabled toString`.split(
    /\s+/,
  );
const leaf = fc.constantFrom(null, true, false, 0, 90, "", "off", "error", "src/**", "!", "[", "(?=a)", "../..", "./");
const settings = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 4 }, leaf, fc.array(tie("value"), { maxLength: 3 }), tie("record")),
  record: fc.dictionary(fc.constantFrom(...KEYS), tie("value"), { maxKeys: 8 }),
})).value;

it.each([
  "vitest.config.ts",
  "playwright.config.ts",
  "eslint.config.js",
  "jest.config.json",
  ".mocharc.json",
  ".nycrc",
  "tsconfig.json",
  ".eslintrc.json",
  "biome.json",
  "codecov.yml",
])("%s of any shape is judged, and a comment changes nothing", async (path) => {
  const textOf = (value) => `${/\.[jt]s$/.test(path) ? "export default " : ""}${JSON.stringify(value)}\n`;
  const comment = path.endsWith(".yml") || path === ".nycrc" ? "\n" : "// note\n";
  await fc.assert(
    fc.asyncProperty(settings, settings, async (before, after) => {
      const files = { "src/a.ts": "", "src/a.test.ts": "", [path]: textOf(before) };
      await expect(judge(files, { [path]: textOf(after) })).resolves.toHaveProperty("findings");
      expect((await judge(files, { [path]: textOf(before) + comment })).findings).toEqual([]);
    }),
    { numRuns: 60 },
  );
});
