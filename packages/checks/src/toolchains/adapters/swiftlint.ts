import path from "node:path";
import * as z from "zod";
import { type Adapter, ignored, type Job, type Lint, sameName, switchedOff } from "../adapter";
import { at, entriesOf, isBeneath, nearest, readConfig, stringsOf } from "../config";
import { failure, inBatches } from "../job";
import { reportOf } from "../report";

const CONFIGS = [".swiftlint.yml"];
const FOUND_ERRORS = 2;

/** Written from SwiftLint's documented command line and reports. It has not been run against SwiftLint. */
export const swiftlint: Adapter = {
  programs: ["swiftlint"],
  wiring: "a .swiftlint.yml",
  reads: /\.swift$/,
  configs: /(^|\/)\.swiftlint\.yml$/,
  homeOf: async (file, tree) => (await nearest(file, tree, CONFIGS))?.folder,
  lint,
};

async function lint(job: Job): Promise<Lint> {
  const chain = await configChain(job);
  const options = chain.flatMap(({ file }) => ["--config", job.absolute(file)]);
  const enabled = await enabledRules(job, options);
  const custom = enabled.includes("custom_rules")
    ? chain.flatMap(({ config }) => entriesOf(at(config, "custom_rules")))
    : [];
  const isLinted = (file: string) =>
    chain.every(({ folder, config }) => takes(config, path.posix.relative(folder, file)));

  const schema = z.array(
    z.object({ file: z.string().nullable(), line: z.number().nullable(), rule_id: z.string(), reason: z.string() }),
  );
  const reports = [];
  for (const batch of inBatches(job.files.filter(isLinted).map(job.absolute))) {
    const args = ["lint", ...options, "--no-cache", "--quiet", "--reporter", "json", ...batch];
    reports.push(reportOf(schema, await job.start(args, { accept: [0, FOUND_ERRORS] })));
  }
  return {
    diagnostics: reports.flat().map(({ file, line, rule_id, reason }) => ({
      rule: rule_id,
      path: job.relative(file ?? ""),
      line: line ?? 0,
      message: reason,
    })),
    covers: sameName,
    gap(file, wanted) {
      if (!isLinted(file)) return ignored("SwiftLint");
      const own = custom.findLast(([name]) => sameName(name, wanted));
      const isOn = own ? reaches(own[1], job.absolute(file)) : enabled.some((rule) => sameName(rule, wanted));
      return isOn ? undefined : switchedOff(wanted);
    },
  };
}

/** A nested config refines the outermost one. */
async function configChain(job: Job) {
  const own = await nearest(job.files[0] ?? "", job.tree, CONFIGS);
  let top = own;
  for (let next = own; next; next = next.folder ? await nearest(next.folder, job.tree, CONFIGS) : undefined) top = next;
  const places = [...new Set([top, own])].flatMap((place) => place ?? []);
  return Promise.all(places.map(async (place) => ({ ...place, config: await readConfig(job.tree, place.file) })));
}

/** Analyzer rules are left out: `swiftlint lint` does not run them. */
async function enabledRules(job: Job, options: string[]): Promise<string[]> {
  const run = await job.start(["rules", ...options], { accept: [0] });
  const [header = [], ...rows] = run.stdout
    .split("\n")
    .filter((line) => line.startsWith("|"))
    .map((line) => line.split("|").map((cell) => cell.trim()));
  const [on, analyzer] = [header.indexOf("enabled in your config"), header.indexOf("analyzer")];
  if (on < 0) throw failure(run, "listed no rules");
  return rows.filter((row) => row[on] === "yes" && row[analyzer] !== "yes").map((row) => row[1] ?? "");
}

function takes(config: unknown, file: string): boolean {
  const holds = (glob: string) => isBeneath(glob, file);
  const included = stringsOf(at(config, "included"));
  return (included.length === 0 || included.some(holds)) && !stringsOf(at(config, "excluded")).some(holds);
}

/** A custom rule's paths are regular expressions. */
function reaches(rule: unknown, file: string): boolean {
  const holds = (pattern: string) => new RegExp(pattern).test(file);
  const included = stringsOf(at(rule, "included"));
  return (included.length === 0 || included.some(holds)) && !stringsOf(at(rule, "excluded")).some(holds);
}
