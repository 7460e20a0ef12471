import path from "node:path";
import {
  type Adapter,
  type Diagnostic,
  FORMATTER,
  ignored,
  type Job,
  type Lint,
  switchedOff,
  unformatted,
  unparsed,
} from "../adapter";
import { at, entriesOf, isBeneath, listOf, nearest, readConfig, stringsOf } from "../config";
import { failure, inBatches } from "../job";

const CONFIGS = ["biome.json", "biome.jsonc", ".biome.json", ".biome.jsonc"];
/** The JSON reporter is experimental, and its shape differs between releases. This one's does not. */
const ANNOTATION = /^::\w+ title=([^,]+),file=(.+?),line=(\d+),.*?::(.*)$/gm;
const QUIET = ["--colors=off", "--no-errors-on-unmatched"];

export const biome: Adapter = {
  programs: ["biome"],
  wiring: "a biome.json",
  reads: /\.([cm]?[jt]sx?|jsonc?|css|graphql|gql|html|vue|svelte|astro|grit|md)$/,
  configs: /(^|\/)\.?biome\.jsonc?$/,
  hasFormatter: true,
  needsInstalled: true,
  homeOf: async (file, tree) => (await nearest(file, tree, CONFIGS))?.folder,
  lint,
};

async function lint(job: Job): Promise<Lint> {
  const linted = job.wanted.some((rule) => rule !== FORMATTER) ? await pass(job, "lint") : undefined;
  const formatted = job.wanted.includes(FORMATTER) ? await pass(job, "format") : undefined;
  const enabled = linted ? await enabledRules(job) : [];
  const configs = await configChain(job, (await nearest(job.files[0] ?? "", job.tree, CONFIGS))?.file);
  const overrides = configs.flatMap((config) => listOf(at(config, "overrides")));
  const misformatted = formatted?.found.filter(({ rule }) => rule === "format") ?? [];
  return {
    diagnostics: [...(linted?.found ?? []), ...misformatted.map((one) => unformatted(one.path))],
    covers,
    gap(file, wanted) {
      const { seen, broken } = (wanted === FORMATTER ? formatted : linted) ?? {};
      const fault = broken?.get(file);
      if (fault) return unparsed("Biome", fault);
      if (wanted.startsWith("assist/")) return { cause: "unmapped", reason: "Biome's assist actions are not run" };
      const section = wanted === FORMATTER ? "formatter" : "linter";
      const own = overrides.filter((override) => appliesTo(override, path.posix.relative(job.home, file)));
      const switches = [...configs, ...own].map((config) => at(config, section, "enabled"));
      if (switches.findLast((value) => value !== undefined) === false) return switchedOff(wanted);
      if (!seen?.has(file)) return ignored("Biome");
      if (wanted === FORMATTER) return undefined;
      // A dependency can switch a domain's rules on, which only shows when one of them fires.
      const fired = linted?.found.map(({ rule }) => rule.replace("lint/", "")) ?? [];
      const on = own.reduce(overridden, [...enabled, ...new Set(fired)]);
      return on.some((rule) => covers(wanted, `lint/${rule}`)) ? undefined : switchedOff(wanted);
    },
  };
}

/** `lint/group/rule`, `group/rule`, `rule` or `group`. */
function covers(wanted: string, rule: string): boolean {
  return `/${rule}/`.toLowerCase().includes(`/${wanted}/`.toLowerCase());
}

async function pass(job: Job, command: "lint" | "format") {
  const seen = new Set<string>();
  const found: Diagnostic[] = [];
  for (const batch of inBatches(job.files.map(job.absolute))) {
    const listing = await job.start([command, ...QUIET, "--verbose", "--max-diagnostics=0", ...batch]);
    const [, processed] = listing.stdout.split(/Files processed:|Files fixed:/);
    if (processed === undefined && listing.exitCode !== 0) throw failure(listing);
    for (const [, file = ""] of processed?.matchAll(/^ {2}- (.+)$/gm) ?? []) seen.add(job.relative(file));
    const run = await job.start([command, ...QUIET, "--reporter=github", "--max-diagnostics=none", ...batch]);
    const annotations = [...run.stdout.matchAll(ANNOTATION)];
    if (annotations.length === 0 && run.exitCode !== 0) throw failure(run);
    for (const [, rule = "", file = "", line, message = ""] of annotations) {
      found.push({ rule, path: job.relative(unescaped(file)), line: Number(line), message: unescaped(message) });
    }
  }
  const faults = found.filter(({ rule }) => /^(parse|internalError)/.test(rule));
  const broken = new Map(faults.map((one) => [one.path, one.message]));
  return { seen, broken, found: found.filter((one) => !broken.has(one.path)) };
}

function unescaped(text: string): string {
  return text.replace(/%(25|0A|0D|3A|2C)/g, (code) => decodeURIComponent(code));
}

async function enabledRules(job: Job): Promise<string[]> {
  const { stdout } = await job.start(["rage", "--linter", "--colors=off"], { accept: [0] });
  return stdout.split("Enabled rules:")[1]?.match(/(?<=^ +)\w+\/\w+$/gm) ?? [];
}

/** What a config extends within the repository, and then the config itself. */
async function configChain(job: Job, file: string | undefined): Promise<unknown[]> {
  const config = await readConfig(job.tree, file);
  const chain: unknown[] = [];
  for (const name of stringsOf(at(config, "extends"))) {
    const parent = name === "//" ? (await nearest(job.home, job.tree, CONFIGS))?.file : path.posix.join(job.home, name);
    chain.push(await readConfig(job.tree, parent));
  }
  return [...chain, config];
}

/** The last glob that matches decides. */
function appliesTo(override: unknown, file: string): boolean {
  const globs = stringsOf(at(override, "includes") ?? at(override, "include"));
  const last = globs.findLast((glob) => isBeneath(glob.replace(/^!+/, ""), file));
  return last !== undefined && !last.startsWith("!");
}

function overridden(on: string[], override: unknown): string[] {
  const rules = new Set(on);
  for (const [group, settings] of entriesOf(at(override, "linter", "rules"))) {
    if (settings === "off") for (const rule of on.filter((name) => name.startsWith(`${group}/`))) rules.delete(rule);
    for (const [name, setting] of entriesOf(settings)) {
      if ((at(setting, "level") ?? setting) === "off") rules.delete(`${group}/${name}`);
      else rules.add(`${group}/${name}`);
    }
  }
  return [...rules];
}
