import path from "node:path";
import { readText } from "@proofmark/core";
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
  unparsed,
} from "../adapter";
import { at, listOf, nearest, readConfig, stringsOf } from "../config";
import { inBatches } from "../job";
import { reportOf } from "../report";

const CONFIGS = ["yml", "yaml", "toml", "json"].map((ending) => `.golangci.${ending}`);
const OUTPUTS = ["json", "text", "tab", "html", "checkstyle", "code-climate", "junit-xml", "teamcity", "sarif"];
/** Whatever the config says: fix nothing, and hold no issue back. */
const RUN = [
  ...["run", "--fix=false", "--path-mode=abs", "--path-prefix=", "--allow-parallel-runners", "--issues-exit-code=0"],
  ...["--max-issues-per-linter=0", "--max-same-issues=0", "--uniq-by-line=false"],
  ...["--new=false", "--new-from-rev=", "--new-from-merge-base=", "--new-from-patch="],
];
const OFFLINE = { GOPROXY: "off", GOTOOLCHAIN: "local" };
const FILE_LISTS = ["GoFiles", "CgoFiles", "TestGoFiles", "XTestGoFiles"];

export const golangciLint: Adapter = {
  programs: ["golangci-lint"],
  wiring: "a .golangci.yml beside or above go.mod",
  reads: /\.go$/,
  configs: /(^|\/)\.golangci\.\w+$/,
  hasFormatter: true,
  needsInstalled: true,
  async homeOf(file, tree) {
    const module = await nearest(file, tree, ["go.mod"]);
    return module && (await nearest(module.file, tree, CONFIGS)) ? module.folder : undefined;
  },
  lint,
};

async function lint(job: Job): Promise<Lint> {
  const place = await nearest(path.posix.join(job.home, "go.mod"), job.tree, CONFIGS);
  const config = await readConfig(job.tree, place?.file);
  const pinned = `--config=${job.absolute(place?.file ?? "")}`;
  const [linters, formatters] = await Promise.all([
    enabled(job, "linters", pinned),
    enabled(job, "formatters", pinned),
  ]);
  const covers = (wanted: string, rule: string) =>
    wanted === FORMATTER ? formatters.includes(rule) : sameName(wanted, rule);

  const built = await builtFiles(job, config);
  const folders = new Set(job.files.filter((file) => built.has(file)).map((file) => path.posix.dirname(file)));
  const broken = new Map<string, string>();
  let found: Diagnostic[] = [];
  // One package that does not compile silences every other, so the rest are run again without it.
  while (folders.size > 0) {
    found = await issues(job, [...folders], pinned);
    const faults = found.filter(({ rule }) => rule === "typecheck");
    if (faults.length === 0) break;
    const own = faults.filter((fault) => folders.has(path.posix.dirname(fault.path)));
    for (const fault of own) broken.set(path.posix.dirname(fault.path), fault.message);
    if (own.length === 0) for (const folder of folders) broken.set(folder, faults[0]?.message ?? "");
    for (const folder of broken.keys()) folders.delete(folder);
  }
  return {
    // A formatter's issue marks only the file's first difference.
    diagnostics: found.map((one) => (formatters.includes(one.rule) ? { ...one, line: 0 } : one)),
    covers,
    gap(file, wanted) {
      const on = [...linters, ...formatters].filter((rule) => covers(wanted, rule));
      if (on.length === 0) return switchedOff(wanted);
      if (!built.has(file))
        return { cause: "ignored", reason: "the file is generated, or outside the build that is linted" };
      const exclusions = at(config, formatters.includes(on[0] ?? "") ? "formatters" : "linters", "exclusions");
      const name = path.posix.relative(place?.folder ?? "", file);
      if (stringsOf(at(exclusions, "paths")).some((pattern) => matches(pattern, name))) return ignored("golangci-lint");
      if (listOf(at(exclusions, "rules")).some((rule) => silences(rule, name, wanted))) return switchedOff(wanted);
      const fault = broken.get(path.posix.dirname(file));
      return fault === undefined ? undefined : unparsed("golangci-lint", fault);
    },
  };
}

async function enabled(job: Job, kind: string, pinned: string): Promise<string[]> {
  const run = await job.start([kind, "--json", pinned], { env: OFFLINE, accept: [0] });
  const { Enabled } = reportOf(z.object({ Enabled: z.array(z.object({ name: z.string() })).nullish() }), run);
  return Enabled?.map(({ name }) => name) ?? [];
}

/** Without the files that build constraints leave out, and those that golangci-lint takes for generated. */
async function builtFiles(job: Job, config: unknown): Promise<Set<string>> {
  const tags = stringsOf(at(config, "run", "build-tags")).join(",");
  const template = FILE_LISTS.map((list) => `{{range .${list}}}{{$.Dir}}/{{.}}\n{{end}}`).join("");
  const listed = new Set<string>();
  for (const batch of inBatches([...new Set(job.files.map((file) => path.dirname(job.absolute(file))))])) {
    const args = ["list", "-e", "-find", ...(tags ? [`-tags=${tags}`] : []), "-f", template, ...batch];
    const { stdout } = await job.start(args, { program: "go", env: OFFLINE, accept: [0] });
    for (const line of stdout.split("\n").filter(Boolean)) listed.add(job.relative(line));
  }
  const mode = at(config, "linters", "exclusions", "generated");
  const generated =
    mode === "lax" ? /code generated|do not edit|autogenerated file/i : /^\/\/ Code generated .* DO NOT EDIT\.\r?$/m;
  const built = new Set<string>();
  for (const file of job.files.filter((one) => listed.has(one))) {
    const header = (await readText(job.tree, file))?.split(/^package /m)[0] ?? "";
    const isSkippedTest = at(config, "run", "tests") === false && file.endsWith("_test.go");
    if (!isSkippedTest && (mode === "disable" || !generated.test(header))) built.add(file);
  }
  return built;
}

async function issues(job: Job, folders: string[], pinned: string): Promise<Diagnostic[]> {
  const position = z.object({ Filename: z.string(), Line: z.number() });
  const schema = z.object({
    Issues: z.array(z.object({ FromLinter: z.string(), Text: z.string(), Pos: position })).nullable(),
  });
  // The config may send any of the reports into the worktree.
  const outputs = OUTPUTS.map((format) => `--output.${format}.path=${path.join(job.scratch, format)}`);
  // A shared cache answers with the paths of whichever checkout filled it.
  const env = { ...OFFLINE, GOLANGCI_LINT_CACHE: path.join(job.scratch, "cache") };
  const reports = [];
  for (const batch of inBatches(folders.map(job.absolute))) {
    const run = await job.start([...RUN, pinned, ...outputs, ...batch], { env, accept: [0] });
    reports.push(reportOf(schema, run, path.join(job.scratch, "json")).Issues ?? []);
  }
  return reports.flat().map(({ FromLinter, Text, Pos }) => ({
    rule: FromLinter,
    path: job.relative(Pos.Filename),
    line: Pos.Line,
    message: Text,
  }));
}

/** An exclusion by text or source leaves the linter on. */
function silences(rule: unknown, file: string, linter: string): boolean {
  const [only, except, linters] = ["path", "path-except", "linters"].map((key) => stringsOf(at(rule, key)));
  if (at(rule, "text") || at(rule, "source") || except?.some((pattern) => matches(pattern, file))) return false;
  return Boolean(
    only?.every((pattern) => matches(pattern, file)) &&
      (!linters?.length || linters.some((one) => sameName(one, linter))),
  );
}

function matches(pattern: string, file: string): boolean {
  return new RegExp(pattern.replace("(?i)", ""), pattern.includes("(?i)") ? "i" : "").test(file);
}
