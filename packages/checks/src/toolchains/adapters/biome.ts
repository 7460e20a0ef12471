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
const DEPENDENCIES = ["dependencies", "devDependencies", "peerDependencies"];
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
  const { configs, top } = await configChain(job);
  const enabled = linted ? await enabledRules(job, top, configs) : [];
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
      const on = own.reduce(overridden, enabled);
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

/** `rage` knows neither of nested configs nor of domains, so those are laid over its list. */
async function enabledRules(job: Job, top: string, configs: unknown[]): Promise<string[]> {
  const args = ["rage", "--linter", "--colors=off", `--config-path=${job.absolute(top)}`];
  const { stdout } = await job.start(args, { accept: [0] });
  const on: string[] = stdout.split("Enabled rules:")[1]?.match(/(?<=^ +)\w+\/\w+$/gm) ?? [];
  for (const wanted of job.wanted.filter((one) => !on.some((rule) => covers(one, `lint/${rule}`)))) {
    on.push(...(await enabledByDomain(job, wanted, configs)));
  }
  return configs.reduce(overridden, on);
}

/** A domain is switched on in the config, or by a dependency such as React. */
async function enabledByDomain(job: Job, wanted: string, configs: unknown[]): Promise<string[]> {
  const name = /(?:^|\/)(\w+)$/.exec(wanted)?.[1];
  if (!name) return [];
  const { stdout } = await job.start(["explain", name], { accept: "any" });
  const [summary = "", domains = ""] = stdout.split(/^(?:Domains|Description)\r?$/m);
  const rule = /category: lint\/(\S+)/.exec(summary)?.[1];
  const manifests = new Set<string | undefined>();
  for (const file of job.files) manifests.add((await nearest(file, job.tree, ["package.json"]))?.file);
  const dependencies = (await Promise.all([...manifests].map((file) => readConfig(job.tree, file))))
    .flatMap((manifest) => DEPENDENCIES.flatMap((key) => entriesOf(at(manifest, key))))
    .map(([dependency]) => dependency);
  const setting = (...keys: string[]) =>
    configs.map((config) => at(config, "linter", ...keys)).findLast((value) => value !== undefined);
  const isOn = (text: string) => {
    const isDetected =
      setting("rules", "recommended") !== false && dependencies.some((one) => text.includes(`- ${one}@`));
    const level = setting("domains", text.split(/\s/)[0] ?? "") ?? (isDetected && "recommended");
    return level === "all" || (level === "recommended" && text.includes("is recommended"));
  };
  return rule && domains.split("- Name: ").slice(1).some(isOn) ? [rule] : [];
}

/** What a config extends within the repository, and then the config itself. `top` is the file that `rage` can read. */
async function configChain(job: Job): Promise<{ configs: unknown[]; top: string }> {
  const file = (await nearest(job.files[0] ?? "", job.tree, CONFIGS))?.file ?? "";
  const config = await readConfig(job.tree, file);
  const names = stringsOf(at(config, "extends"));
  const root = names.includes("//") ? (await nearest(job.home, job.tree, CONFIGS))?.file : undefined;
  const parents = names.map((name) => (name === "//" ? root : path.posix.join(job.home, name)));
  const configs = await Promise.all(parents.map((parent) => readConfig(job.tree, parent)));
  return { configs: [...configs, config], top: root ?? file };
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
