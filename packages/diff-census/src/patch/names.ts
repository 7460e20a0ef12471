import { decodeLossless, encodeLossless } from "../lossless";

const ESCAPES: Readonly<Record<string, string>> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
const QUOTED = /^"(?:[^"\\]|\\.)*"/s;
/** `diff -N` dates a missing file at the epoch, in the local time zone. */
const EPOCH = /\t(?:1970-01-01|1969-12-31) \d\d:\d\d:00(?:\.0+)? [-+]\d{4}$/;
const SPACED_DATE = / \d{4}-\d\d-\d\d \d\d:\d\d:\d\d(?:\.\d{1,9})?(?: [-+]\d{4})?$/;

/** Undoes git's C-style quoting, whose octal escapes are bytes. */
export function unquote(text: string): string {
  const quoted = QUOTED.exec(text)?.[0];
  if (!quoted) return text;
  const bytes = encodeLossless(quoted.slice(1, -1))
    .toString("latin1")
    .replace(/\\(?:([0-3][0-7]{2})|(.))/gs, (_, octal: string | undefined, char: string) =>
      octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES[char] ?? char),
    );
  return decodeLossless(Buffer.from(bytes, "latin1"));
}

/** The name on a `---` or `+++` line, with its prefix. `missing` when the line says that there is no such file. */
export function markedName(line: string): { name: string; missing: boolean } {
  const text = line.slice(4);
  const [beforeTab = ""] = text.split("\t", 1);
  const name = text.startsWith('"') ? unquote(text) : beforeTab === text ? text.replace(SPACED_DATE, "") : beforeTab;
  const date = EPOCH.exec(text)?.[0].trim();
  return { name, missing: name === "/dev/null" || (date !== undefined && Date.parse(date) === 0) };
}

/** Splits "A<separator>B" where either name may hold the separator, by finding the cut at which the two agree. */
export function splitNames(text: string, separator: string): [string, string] | undefined {
  const first = QUOTED.exec(text)?.[0];
  if (first) return [unquote(first), unquote(text.slice(first.length + separator.length))];
  const cuts: [string, string][] = [];
  for (let at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, at + 1)) {
    cuts.push([text.slice(0, at), unquote(text.slice(at + separator.length))]);
  }
  const agreed = cuts.find(([a, b]) => a === b) ?? cuts.find(([a, b]) => a.includes("/") && below(a) === below(b));
  return agreed ?? cuts.find(([, b]) => b.startsWith("b/")) ?? cuts[0];
}

/** The one path that a pair of names stands for, without `a/` and `b/`, `i/` and `w/`, or `old/` and `new/`. */
export function sharedPath(oldName: string, newName: string): string {
  const [before, after] = [tidy(oldName), tidy(newName)];
  if (before === "/dev/null") return after.replace(/^b\//, "");
  if (after === "/dev/null") return before.replace(/^a\//, "");
  if (before === after) return after;
  if (before.startsWith("a/") && after.startsWith("b/")) return tidy(below(after));
  const [from, to] = [before.split("/"), after.split("/")];
  if (from.length !== to.length && !after.startsWith("/")) return after;
  let shared = 0;
  while (shared < to.length && from.at(-1 - shared) === to.at(-1 - shared)) shared++;
  // With nothing in common, the old name is that of a backup, such as `a.ts.orig`.
  return shared === 0 ? after : to.slice(-shared).join("/");
}

function tidy(name: string): string {
  return name.startsWith("./") ? name.slice(2) : name;
}

function below(name: string): string {
  return name.slice(name.indexOf("/") + 1);
}
