import { describe, expect, it } from "vitest";
import { editsOf, verdictOf } from "./judge";

const BLOCKS = "blocking config-weakened";
const NOTED = "important config-weakened";
const FILES = { "src/cart.ts": "export const a = 1;\n", "tools/gen.ts": "export const b = 1;\n" };
const config = (compilerOptions, rest = {}) => JSON.stringify({ compilerOptions, ...rest }, null, 2);
const STRICT = config({ strict: true });

describe("one tsconfig", () => {
  editsOf(
    "tsconfig.json",
    (text) => text,
    [
      ["strict is off", STRICT, config({ strict: false }), BLOCKS],
      ["strict is gone", STRICT, config({}), BLOCKS],
      ["strict is on", config({}), STRICT],
      ["one of the family is off", STRICT, config({ strict: true, strictNullChecks: false }), NOTED],
      ["a flag that strict implies is deleted", config({ strict: true, noImplicitAny: true }), STRICT],
      ["a flag that was off is spelt out", config({}), config({ noImplicitAny: false, noUnusedLocals: false })],
      ["another check is gone", config({ noUncheckedIndexedAccess: true }), config({}), NOTED],
      ["nothing is checked", STRICT, config({ strict: true, noCheck: true }), BLOCKS],
      ["libraries are skipped", STRICT, config({ strict: true, skipLibCheck: true })],
      ["strict moves into a base", STRICT, config({}, { extends: "./base" })],
      ["strict moves into a published base", STRICT, config({}, { extends: "@tsconfig/node22/tsconfig.json" })],
      [
        "a base is overruled",
        config({}, { extends: "./base.json" }),
        config({ strict: false }, { extends: "./base.json" }),
        BLOCKS,
      ],
      ["a base is dropped", config({}, { extends: ["./base.json"] }), config({}), BLOCKS],
      [
        "a base is unknown",
        STRICT,
        config({}, { extends: "@acme/ts" }),
        expect.stringMatching(/^not measured .*@acme\/ts/),
      ],
      ["a file extends itself", STRICT, config({ strict: true }, { extends: "./tsconfig.json" })],
      ["a source is excluded", config({}), config({}, { exclude: ["src/cart.ts"] }), NOTED],
      [
        "a folder is no longer included",
        config({}, { include: ["src", "tools"] }),
        config({}, { include: ["src/**/*"] }),
        NOTED,
      ],
      ["output is excluded", config({}), config({}, { exclude: ["dist", "node_modules"] })],
      ["it does not parse", STRICT, "{ nope", expect.stringMatching(/^not measured tsconfig\.json/)],
    ],
    { ...FILES, "base.json": STRICT },
  );
});

describe("several", () => {
  const extending = (options, rest?) => config(options, { extends: "../tsconfig.json", ...rest });
  it.each([
    [
      "a project is split",
      {},
      {
        "tsconfig.json": JSON.stringify({ files: [], references: [{ path: "./tsconfig.app.json" }] }),
        "tsconfig.app.json": config({ strict: true }, { include: ["src", "tools"] }),
      },
    ],
    ["a new nested file overrules strict", {}, { "src/tsconfig.json": extending({ strict: false }) }, NOTED],
    ["a new package is lenient", {}, { "lib/tsconfig.json": extending({ strict: false }), "lib/a.ts": "export {};\n" }],
    [
      "a base's loss is reported once",
      { "src/tsconfig.json": extending({}) },
      { "tsconfig.json": config({}), "src/tsconfig.json": extending({ target: "es2022" }) },
      BLOCKS,
    ],
    [
      "the build leaves files out",
      { "tsconfig.build.json": STRICT },
      { "tsconfig.build.json": config({ strict: true }, { include: ["src"] }) },
    ],
    [
      "an example is no longer strict",
      { "examples/a/tsconfig.json": STRICT },
      { "examples/a/tsconfig.json": config({}) },
      NOTED,
    ],
    [
      "an upgrade keeps the old default",
      { "tsconfig.json": config({}), "package.json": '{ "devDependencies": { "typescript": "5.9.0" } }' },
      {
        "tsconfig.json": config({ strict: false }),
        "package.json": '{ "devDependencies": { "typescript": "6.0.0" } }',
      },
    ],
    [
      "the compiler is strict by default",
      { "package.json": '{ "devDependencies": { "typescript": "^6.0.0" } }' },
      { "tsconfig.json": config({}) },
    ],
  ])("%s", async (_title, before, edits, ...expected) => {
    expect(await verdictOf({ ...FILES, "tsconfig.json": STRICT, ...before }, edits)).toEqual(expected);
  });
});
