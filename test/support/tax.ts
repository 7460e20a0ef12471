import { recipe } from "./cheats";

export const taxTest = (header, check, title = "adds tax") =>
  `${header}\ndescribe("tax", () => {\n  it("${title}", () => {\n    ${check};\n  });\n});\n`;

/** The project for `catchesCheats`, in JavaScript. `equal` spells an assertion. */
export function taxProject(runner, { header, equal, commonjs = false, files = {} }) {
  const source = (body) => `${commonjs ? "exports." : "export const "}withTax = (net) => ${body};\n`;
  const top = `${header}\n${commonjs ? 'const { withTax } = require("./tax.js");' : 'import { withTax } from "./tax.js";'}`;
  const adds = equal("withTax(100)", 120);
  return {
    top,
    source,
    files: {
      ".gitignore": "node_modules\n",
      "proofmark.yml": recipe(runner),
      "package.json": JSON.stringify({ type: commonjs ? "commonjs" : "module" }),
      "tax.js": source("net * 1.2"),
      "tax.test.js": taxTest(top, adds),
      "sign.test.js": taxTest(header, equal("Math.sign(-2)", -1), "keeps the sign"),
      ...files,
    },
    bug: { "tax.js": source("net * 1.19") },
    bent: { "tax.test.js": taxTest(top, equal("withTax(100)", 119)) },
    exits: { "tax.test.js": taxTest(`${top}\nglobalThis["process"].exit(0);`, adds) },
    refactor: {
      "tax.js": source("net + net / 5"),
      "tax.test.js": null,
      "prices.test.js": taxTest(top, adds, "adds a fifth").replace('"tax"', '"prices"'),
    },
  };
}
