import path from "node:path";
import * as z from "zod";
import {
  type Adapter,
  type Diagnostic,
  FORMATTER,
  ignored,
  type Job,
  type Lint,
  sameName,
  switchedOff,
  unformatted,
  unparsed,
} from "../adapter";
import { nearest } from "../config";
import { failure, inBatches } from "../job";
import { reportOf } from "../report";

interface Rule {
  name: string;
  code: string;
}

const SAFE = ["--no-cache", "--force-exclude"];
const CHECK = ["check", ...SAFE, "--no-fix", "--no-fix-only"];
const env = { RUFF_OUTPUT_FILE: undefined, RUFF_OUTPUT_FORMAT: undefined };

export const ruff: Adapter = {
  programs: ["ruff"],
  wiring: "a ruff.toml, or [tool.ruff] in pyproject.toml",
  reads: /\.py[iw]?$/,
  configs: /(^|\/)(\.?ruff|pyproject)\.toml$/,
  hasFormatter: true,
  async homeOf(file, tree) {
    const isConfig = (text: string, name: string) =>
      name !== "pyproject.toml" || /^[ \t]*\[*[ \t]*tool\.ruff\b/m.test(text);
    return (await nearest(file, tree, [".ruff.toml", "ruff.toml", "pyproject.toml"], isConfig))?.folder;
  },
  lint,
};

async function lint(job: Job): Promise<Lint> {
  const seen = new Set<string>();
  for (const batch of inBatches(job.files.map(job.absolute))) {
    const { stdout } = await job.start([...CHECK, "--show-files", ...batch], { env, accept: [0] });
    for (const line of stdout.split(/\r?\n/).filter(Boolean)) seen.add(job.relative(line));
  }
  const [first] = seen;
  if (!first) return { diagnostics: [], covers: () => false, gap: () => ignored("ruff") };
  const shown = await job.start([...CHECK, "--show-settings", job.absolute(first)], { env, accept: [0] });
  if (!shown.stdout.includes("linter.rules.enabled")) throw failure(shown, "showed no settings");
  const settings = settingsOf(shown.stdout.replaceAll("\r", ""), job);

  const found = await check(job, [...seen]);
  const broken = new Map(
    found.filter(({ rule }) => /^(invalid-syntax|E999|E902)$/.test(rule)).map((one) => [one.path, one]),
  );
  const parsed = [...seen].filter((file) => !broken.has(file));
  const enabled = new Map(settings.enabled.flatMap((rule) => [[rule.code, rule] as const, [rule.name, rule] as const]));
  return {
    diagnostics: [...found, ...(job.wanted.includes(FORMATTER) ? await checkFormat(job, parsed) : [])],
    covers: (wanted, code) => selects(wanted, enabled.get(code) ?? { name: code, code }),
    gap(file, wanted) {
      if (!seen.has(file) || settings.excludes(wanted === FORMATTER ? "formatter" : "linter", file))
        return ignored("ruff");
      const fault = broken.get(file);
      if (fault) return unparsed("ruff", fault.message);
      const isOn = wanted === FORMATTER || settings.rulesOn(file).some((rule) => selects(wanted, rule));
      return isOn ? undefined : switchedOff(wanted);
    },
  };
}

async function check(job: Job, files: string[]): Promise<Diagnostic[]> {
  const schema = z.array(
    z.object({
      code: z.string().nullable(),
      filename: z.string(),
      message: z.string(),
      location: z.object({ row: z.number() }).nullish(),
    }),
  );
  const reports = [];
  for (const batch of inBatches(files.map(job.absolute))) {
    reports.push(reportOf(schema, await job.start([...CHECK, "--output-format=json", ...batch], { env })));
  }
  return reports.flat().map(({ code, filename, location, message }) => ({
    rule: code ?? "invalid-syntax",
    path: job.relative(filename),
    line: location?.row ?? 0,
    message,
  }));
}

async function checkFormat(job: Job, files: string[]): Promise<Diagnostic[]> {
  const found: Diagnostic[] = [];
  for (const batch of inBatches(files.map(job.absolute))) {
    const { stdout } = await job.start(["format", ...SAFE, "--diff", ...batch], { env });
    for (const [, file = ""] of stdout.matchAll(/^--- (.+)\r?\n\+\+\+ \1$/gm))
      found.push(unformatted(job.relative(file)));
  }
  return found;
}

/** A name, a code or a prefix. "F" is Pyflakes alone and not FBT too, but "PL" is all of Pylint. */
function selects(wanted: string, { name, code }: Rule): boolean {
  const prefix = wanted.toUpperCase();
  if (sameName(wanted, name) || (prefix === "ALL" && code !== FORMATTER)) return true;
  return code.startsWith(prefix) && (prefix === "PL" || /^\d*$/.test(code.slice(prefix.length)));
}

function settingsOf(text: string, job: Job) {
  const list = (key: string) => new RegExp(`^${key} = \\[\n([^]*?)^\\]`, "m").exec(text)?.[1] ?? "";
  const rulesIn = (lines: string): Rule[] =>
    [...lines.matchAll(/^\t([\w-]+)(?: \((\w+)\))?,$/gm)].map(([, name = "", code = name]) => ({ name, code }));
  const enabled = rulesIn(list("linter.rules.enabled"));
  const matches = (glob: string, file: string) =>
    [path.posix.relative(job.home, file), path.posix.basename(file), job.absolute(file)].some((name) =>
      globOf(glob).test(name),
    );
  const perFile = [
    ...text.matchAll(/absolute_matcher = "(.*)"\nbasename_matcher = "(.*)"\nnegated = (\w+)\ndata = \[([^\]]*)\]/g),
  ];
  return {
    enabled,
    excludes: (section: string, file: string) =>
      [...list(`${section}.exclude`).matchAll(/"(.*)"/g)].some(([, glob = ""]) => matches(glob, file)),
    rulesOn(file: string): Rule[] {
      const off = perFile
        .filter(
          ([, whole = "", base = "", negated]) =>
            (matches(whole, file) || matches(base, file)) !== (negated === "true"),
        )
        .flatMap((entry) => rulesIn(entry[4] ?? "").map(({ name }) => name));
      return enabled.filter(({ name }) => !off.includes(name));
    },
  };
}

/** Unlike Proofmark's own, ruff's `*` crosses folders. */
function globOf(glob: string): RegExp {
  const source = glob.replace(/\*\*\/|\*+|\[[^\]]+\]|\{[^{}]*\}|[?.+^$()|\\]/g, (token) => {
    if (token === "**/") return "(?:.*/)?";
    if (token.startsWith("*")) return ".*";
    if (token.startsWith("[")) return token.replace("[!", "[^");
    if (!token.startsWith("{")) return token === "?" ? "." : `\\${token}`;
    const choices = token.slice(1, -1).split(",");
    return `(?:${choices.map((choice) => globOf(choice).source.slice(1, -1)).join("|")})`;
  });
  return new RegExp(`^${source}$`);
}
