import path from "node:path";
import * as z from "zod";
import { type Adapter, ignored, type Job, type Lint, sameName, switchedOff, unparsed } from "../adapter";
import { nearest } from "../config";
import { reportOf } from "../report";

const FLAT = ["js", "mjs", "cjs", "ts", "mts", "cts"].map((ending) => `eslint.config.${ending}`);
const LEGACY = [...["", ".js", ".cjs", ".json", ".yml", ".yaml"].map((ending) => `.eslintrc${ending}`), "package.json"];

/** The command line tells one file's config for each process. The project's own ESLint, as a library, tells them all. */
const DRIVER = `
const fs = require("node:fs");
const { createRequire } = require("node:module");
const { files, program, report, useFlatConfig } = JSON.parse(fs.readFileSync(0, "utf8"));
function load() {
  let entry;
  try {
    entry = createRequire(program).resolve("eslint");
  } catch {
    entry = createRequire(fs.realpathSync(program)).resolve("eslint");
  }
  return require(entry);
}
async function main() {
  const library = load();
  const ESLint = library.loadESLint ? await library.loadESLint({ useFlatConfig }) : library.ESLint;
  const eslint = new ESLint({ cacheLocation: report + ".cache", globInputPaths: false });
  const on = {};
  for (const file of files) {
    if (await eslint.isPathIgnored(file)) continue;
    const { rules = {} } = await eslint.calculateConfigForFile(file);
    on[file] = Object.keys(rules).filter((name) => ![0, "off"].includes([rules[name]].flat()[0]));
  }
  const linted = Object.keys(on);
  const results = linted.length > 0 ? await eslint.lintFiles(linted) : [];
  fs.writeFileSync(report, JSON.stringify({ on, results: results.map(({ filePath, messages }) => ({ filePath, messages })) }));
}
main().then(() => process.exit(0), (error) => {
  console.error(error.message);
  process.exit(2);
});
`;

export const eslint: Adapter = {
  programs: ["eslint"],
  wiring: "an eslint.config.js",
  // Plugins teach it other languages, so its config decides.
  reads: /./,
  configs: /(^|\/)(eslint\.config\.[cm]?[jt]s|\.eslintrc(\.\w+)?|\.eslintignore)$/,
  needsInstalled: true,
  async homeOf(file, tree) {
    const isConfig = (text: string, name: string) => name !== "package.json" || /"eslintConfig"\s*:/.test(text);
    return ((await nearest(file, tree, FLAT)) ?? (await nearest(file, tree, LEGACY, isConfig)))?.folder;
  },
  lint,
};

async function lint(job: Job): Promise<Lint> {
  const report = path.join(job.scratch, "eslint.json");
  const useFlatConfig = (await nearest(job.files[0] ?? "", job.tree, FLAT)) !== undefined;
  const input = JSON.stringify({ files: job.files.map(job.absolute), program: job.program, report, useFlatConfig });
  const run = await job.start(["-e", DRIVER], { program: process.execPath, input, accept: [0] });
  const message = z.object({
    ruleId: z.string().nullish(),
    fatal: z.boolean().optional(),
    line: z.number().nullish(),
    message: z.string(),
  });
  const schema = z.object({
    on: z.record(z.string(), z.array(z.string())),
    results: z.array(z.object({ filePath: z.string(), messages: z.array(message) })),
  });
  const { on, results } = reportOf(schema, run, report);
  const messagesOf = new Map(results.map(({ filePath, messages }) => [job.relative(filePath), messages]));
  return {
    diagnostics: [...messagesOf].flatMap(([file, messages]) =>
      messages.flatMap(({ ruleId, line, message }) =>
        ruleId ? { rule: ruleId, path: file, line: line ?? 0, message } : [],
      ),
    ),
    covers: sameName,
    gap(file, wanted) {
      const messages = messagesOf.get(file);
      if (!messages) return ignored("ESLint");
      if (!on[job.absolute(file)]?.some((rule) => sameName(wanted, rule))) return switchedOff(wanted);
      const fatal = messages.find((one) => one.fatal);
      return fatal && unparsed("ESLint", fatal.message);
    },
  };
}
