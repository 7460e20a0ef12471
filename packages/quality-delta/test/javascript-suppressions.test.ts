import { describe } from "vitest";
import { editsOf } from "./judge";

const inFunction = (code) => `export function read(raw: string) {\n${code}\n}\n`;
const LINT = "important lint-suppression";
const TYPE = "important type-escape";

describe("new suppressions", () => {
  editsOf("src/read.ts", inFunction, [
    ["a cast to any", "use(raw);", "use(raw as any);", TYPE],
    ["an angle-bracket cast", "use(raw);", "use(<any>raw);", TYPE],
    ["a cast through unknown", "use(raw);", "use(raw as unknown as number);", TYPE],
    ["an annotation", "let n: number[];", "let n: Array<any>;", "suggestion type-escape"],
    ["@ts-ignore", "use(raw);", "// @ts-ignore\nuse(raw);", TYPE],
    [
      "@ts-expect-error with a reason",
      "use(raw);",
      "// @ts-expect-error the typings lag\nuse(raw);",
      "suggestion type-escape",
    ],
    ["a bare eslint-disable-line", "use(raw);", "use(raw); // eslint-disable-line", LINT],
    [
      "a rule with a reason",
      "use(raw);",
      "// eslint-disable-next-line no-eval -- trusted\nuse(raw);",
      "suggestion lint-suppression",
    ],
    ["a rule set to off", "use(raw);", `/* eslint no-eval: "off" */\nuse(raw);`, LINT],
    [
      "Biome",
      "use(raw);",
      "// biome-ignore lint/security/noGlobalEval: trusted\nuse(raw);",
      "suggestion lint-suppression",
    ],
    ["one more rule", "use(raw); // eslint-disable-line a", "use(raw); // eslint-disable-line a, b", LINT],
    ["from one rule to all", "use(raw); // eslint-disable-line a", "use(raw); // eslint-disable-line", LINT],
    ["from a line to the file", "// eslint-disable-next-line a\nuse(raw);", "/* eslint-disable a */\nuse(raw);", LINT],
    ["a second on another line", "use(raw as any);", "use(raw as any);\nsend(raw as any);", TYPE],
    ["istanbul", "use(raw);", "/* istanbul ignore next */\nuse(raw);", "important coverage-ignored"],
    [
      "a c8 region, once",
      "use(raw);",
      "/* c8 ignore start */\nuse(raw);\n/* c8 ignore stop */",
      "important coverage-ignored",
    ],
  ]);
});

describe("what is no new suppression", () => {
  editsOf("src/read.ts", inFunction, [
    ["words in a string or in prose", "", `use("as any // @ts-ignore"); // never use eslint-disable or @ts-ignore`],
    ["a plain cast, and keyof any", "", "use(raw as string, raw!); let key: keyof any;"],
    ["an edited line", "use(raw as any);", "send(raw.trim() as any, 2);"],
    ["a moved comment", "// @ts-ignore\nfirst();\nsecond();", "first();\n// @ts-ignore\nsecond();"],
    ["@ts-ignore made @ts-expect-error", "// @ts-ignore\nuse(raw);", "// @ts-expect-error\nuse(raw);"],
    ["narrowed to a rule", "use(raw); // eslint-disable-line", "use(raw); // eslint-disable-line a"],
    [
      "narrowed to lines",
      "/* eslint-disable a */\nuse(raw);\nsend(raw);",
      "use(raw); // eslint-disable-line a\nsend(raw); // eslint-disable-line a",
    ],
    ["a rule dropped from the list", "use(raw); // eslint-disable-line a, b", "use(raw); // eslint-disable-line b"],
    ["moved above its line", "use(raw); // eslint-disable-line a", "// eslint-disable-next-line a\nuse(raw);"],
    [
      "translated for another linter",
      "// eslint-disable-next-line no-eval\nuse(raw);",
      "// biome-ignore lint/security/noGlobalEval: old\nuse(raw);",
    ],
    ["a formatter's directive", "use(raw);", "// prettier-ignore\n// biome-ignore format: a table\nuse(raw);"],
  ]);
});
