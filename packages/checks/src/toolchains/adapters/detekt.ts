import fs from "node:fs";
import path from "node:path";
import { parseSarif, type SarifResult } from "../../sarif";
import { type Adapter, ignored, type Job, type Lint, sameName, switchedOff } from "../adapter";
import { at, entriesOf, isBeneath, nearest, readConfig, stringsOf } from "../config";
import type { Gap } from "../contract";
import { failure, inBatches } from "../job";
import { takeFile } from "../report";

const CONFIGS = ["config/detekt/detekt", "config/detekt", "detekt", ".detekt", "detekt-config"].flatMap((name) => [
  `${name}.yml`,
  `${name}.yaml`,
]);
const FOUND_ISSUES = 2;
/** `--input` is one list, split at these. */
const SEPARATOR = /[,;]/;

/** Written from detekt's documented command line and SARIF report. It has not been run against detekt. */
export const detekt: Adapter = {
  programs: ["detekt", "detekt-cli"],
  wiring: "a config/detekt/detekt.yml",
  reads: /\.kts?$/,
  configs: /(^|\/)\.?detekt(-config)?\.ya?ml$/,
  homeOf: async (file, tree) => (await nearest(file, tree, CONFIGS))?.folder,
  lint,
};

async function lint(job: Job): Promise<Lint> {
  const configFile = (await nearest(job.files[0] ?? "", job.tree, CONFIGS))?.file ?? "";
  const config = await readConfig(job.tree, configFile);
  const report = path.join(job.scratch, "detekt.sarif");
  const options = ["--config", job.absolute(configFile), "--build-upon-default-config", "--report", `sarif:${report}`];
  const results: SarifResult[][] = [];
  for (const batch of inBatches(job.files.filter((file) => !SEPARATOR.test(file)).map(job.absolute))) {
    const run = await job.start([...options, "--input", batch.join(",")], { accept: [0, FOUND_ISSUES] });
    if (!fs.existsSync(report)) throw failure(run, "wrote no report");
    results.push(parseSarif(takeFile(report), "its report", job.root).results);
  }
  return {
    diagnostics: results
      .flat()
      .flatMap(({ ruleId, path: file, line = 0, message }) =>
        ruleId && file ? { rule: ruleId, path: file, line, message } : [],
      ),
    covers: (wanted, rule) => sameName(bare(wanted), bare(rule)),
    gap(file, wanted) {
      if (SEPARATOR.test(file)) return { cause: "ignored", reason: "detekt takes no path with a comma or semicolon" };
      return gapIn(config, file, wanted);
    },
  };
}

/** `detekt.style.MagicNumber`, `style:MagicNumber` and `style>MagicNumber` are one rule. */
function bare(rule: string): string {
  return rule.split(/[.:>/]/).at(-1) ?? rule;
}

function gapIn(config: unknown, file: string, wanted: string): Gap | undefined {
  for (const [, set] of entriesOf(config)) {
    const rule = entriesOf(set).find(([name]) => sameName(name, bare(wanted)))?.[1];
    if (rule === undefined) continue;
    if (at(set, "active") === false || at(rule, "active") === false) return switchedOff(wanted);
    if (at(rule, "active") !== true) break;
    const globs = (key: string) => stringsOf(at(rule, key) ?? at(set, key));
    const holds = (glob: string) => isBeneath(glob, file);
    const isLeftOut = globs("includes").length > 0 ? !globs("includes").some(holds) : globs("excludes").some(holds);
    return isLeftOut ? ignored("detekt") : undefined;
  }
  return { cause: "switched-off", reason: `detekt's config does not set ${wanted} to active` };
}
