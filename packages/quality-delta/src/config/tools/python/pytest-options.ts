import { type Table, tableAt } from "../shared/values";

const TAKES_VALUE =
  /^(?:-[kmWpo]|--(?:ignore|ignore-glob|deselect|cov-fail-under|override-ini|pythonwarnings|reruns))$/;
const REPEATS = /^(?:-[Wp]|--(?:ignore|ignore-glob|deselect))$/;
const SYNONYMS = new Map([
  ["--co", "--collect-only"],
  ["--collectonly", "--collect-only"],
  ["--lf", "--last-failed"],
  ["--pythonwarnings", "-W"],
  ["--override-ini", "-o"],
]);

/** pytest's settings with `addopts` as a table of options, and each strict mode under its one name. */
export function normalizePytest(value: unknown): Table {
  const written = { ...tableAt(value), ...tableAt(value, "ini_options") };
  const { addopts, overrides } = readOptions(written.addopts);
  const settings = { ...written, ...overrides };
  const filters = [...linesOf(settings.filterwarnings), ...linesOf(addopts["-W"])];
  const checksWarnings = !linesOf(addopts["-p"]).includes("no:warnings");
  const strict = settings.strict ?? addopts["--strict"];
  return {
    ...settings,
    addopts,
    filterwarnings: checksWarnings ? filters.map(trimFilter) : [],
    xfail_strict: settings.strict_xfail ?? settings.xfail_strict ?? settings.strict,
    strict_markers: addopts["--strict-markers"] ?? settings.strict_markers ?? strict,
    strict_config: addopts["--strict-config"] ?? settings.strict_config ?? settings.strict,
  };
}

function readOptions(written: unknown): { addopts: Table; overrides: Table } {
  const words = (Array.isArray(written) ? written : [written ?? ""]).flatMap(splitWords);
  const options = new Map<string, unknown>();
  const overrides = new Map<string, string>();
  for (let index = 0; index < words.length; index++) {
    const [, spelled, attached] = /^(--[\w-]+|-\w)=?(.*)/s.exec(words[index] ?? "") ?? [];
    if (spelled === undefined) continue;
    const name = SYNONYMS.get(spelled) ?? spelled;
    const value = TAKES_VALUE.test(name) ? attached || (words[++index] ?? "") : undefined;
    const [, key, overridden = ""] = (name === "-o" && /^(\w+)=(.*)/s.exec(value ?? "")) || [];
    if (key) overrides.set(key, overridden);
    else options.set(name, REPEATS.test(name) ? [...linesOf(options.get(name)), value] : (value ?? true));
  }
  if (options.has("--no-cov")) options.delete("--cov-fail-under");
  return { addopts: Object.fromEntries(options), overrides: Object.fromEntries(overrides) };
}

/** An item of a TOML list is one word already, unless it starts with an option. */
function splitWords(item: unknown): string[] {
  const text = String(item).trim();
  if (!text.startsWith("-") && !/\s-/.test(text)) return [text];
  const words = text.match(/(?:"[^"]{0,2000}"|'[^']{0,2000}'|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(/["']/g, ""));
}

/** A filter's message may hold commas, so only line breaks part them. */
export function linesOf(value: unknown): string[] {
  const items: unknown[] = typeof value === "string" ? value.split("\n") : [value].flat();
  return items.flatMap((item) => (typeof item === "string" && item.trim()) || []);
}

/** `error`, `error::Warning` and `error:::` all mean every warning. */
function trimFilter(filter: string): string {
  return filter.replace(/^(\w+):(?:\.\*)?(?::(?:Warning)?:{0,2})?$/, "$1");
}
