import { counted, groupBy, shorten } from "@proofmark/core";
import type { Key } from "../formats/document";
import type { ConfigContext } from "../reader";
import { type Loss, quoteAll } from "../settings/rules";
import { filesUnder, samplesFor } from "./files";
import { COMMAND_FILES, linesElsewhere, namesPath } from "./moves";
import { isUnder, listedBy, type Pattern } from "./patterns";

/** The files that a check looks at. */
export interface Scope {
  root: string;
  /** Where a narrowing is reported. */
  at: readonly Key[];
  /** A file must be on each of these lists that is not empty. */
  include: Pattern[][];
  exclude: Pattern[];
}

export interface Narrowing {
  /** Of the configuration. */
  path: string;
  directory: string;
  before: readonly Scope[];
  after: readonly Scope[];
  concerns(path: string): boolean;
  /** Other files in which the same patterns may have stood before. */
  kin?: RegExp;
  /** The stem of a sample file's name. */
  sample?: string;
}

/** Files that a check no longer looks at, for one reason. */
export interface LeftOut {
  at: readonly Key[];
  /** The pattern that excludes them; undefined when they are just no longer included. */
  pattern: string | undefined;
  files: string[];
  /** False for samples. */
  real: boolean;
}

export function covers(scope: Scope, path: string): boolean {
  return includes(scope, path) && !listedBy(scope.exclude, path);
}

export async function leftOut(narrowing: Narrowing, context: ConfigContext): Promise<LeftOut[]> {
  const { before, after, directory, concerns } = narrowing;
  if (JSON.stringify(before) === JSON.stringify(after) || !isComparable(narrowing, context)) return [];
  const existing = (await filesUnder(directory, context)).filter(concerns);
  const real = existing.length > 0;
  const samples = samplesFor(directory, [...before, ...after].flatMap(patternsIn), narrowing.sample);
  const lost = (real ? existing : samples.filter(concerns)).filter(
    (path) => before.some((scope) => covers(scope, path)) && !after.some((scope) => covers(scope, path)),
  );
  const found: LeftOut[] = [];
  for (const [pattern, files] of groupBy(lost, (path) => excluder(after, path))) {
    if (pattern ? await cameFromElsewhere(pattern, narrowing, context) : !real || mayIncludeMore(narrowing)) continue;
    const at = pattern?.at ?? before.find((scope) => covers(scope, files[0] ?? ""))?.at ?? [];
    found.push({ at, pattern: pattern?.text, files, real });
  }
  return found;
}

/** `outcome` completes "… is no longer": "run", "linted". */
export function lossOf({ at, pattern, files, real }: LeftOut, outcome: string, blocks = false): Loss {
  const name = at.findLast((key) => typeof key === "string");
  const cause = pattern
    ? `${name ? `\`${name}\`` : "it"} now leaves out \`${shorten(pattern, 80)}\``
    : `${name ? `\`${name}\`` : "its list of files"} is narrower`;
  const subject =
    files.length === 1 ? quoteAll(files) : `${counted(files.length, "file")}, such as ${quoteAll(files.slice(0, 1))},`;
  const effect = real ? `, so ${subject} ${files.length === 1 ? "is" : "are"} no longer ${outcome}` : "";
  return { path: at, value: pattern ?? files, message: cause + effect, blocks: blocks && real };
}

function includes({ root, include }: Scope, path: string): boolean {
  return (
    isUnder(root, path) &&
    include.every((list) => list.every(({ matches, negated }) => !matches || negated) || listedBy(list, path))
  );
}

function excluder(scopes: readonly Scope[], path: string): Pattern | undefined {
  return scopes.flatMap((scope) => (includes(scope, path) && listedBy(scope.exclude, path)) || [])[0];
}

/** A computed pattern that is gone may have left out the very files that written ones do now. */
function isComparable({ path, before, after }: Narrowing, context: ConfigContext): boolean {
  const [was, is] = [before.flatMap(patternsIn), after.flatMap(patternsIn)];
  const [added, removed] = [onlyIn(is, was), onlyIn(was, is)];
  const unknown = [...added, ...(added.length > 0 ? removed : [])].find(isUnknown);
  if (unknown)
    context.notMeasured(
      path,
      `which files \`${shorten(unknown.text, 60)}\` stands for cannot be told without running it`,
    );
  return !removed.some(isUnknown);
}

function mayIncludeMore({ before, after }: Narrowing): boolean {
  const [was = [], is = []] = [before, after].map((scopes) => scopes.flatMap(({ include }) => include.flat()));
  return onlyIn(is, was).some(isUnknown);
}

function onlyIn(patterns: readonly Pattern[], others: readonly Pattern[]): Pattern[] {
  const known = new Set(others.map(({ text }) => text));
  return patterns.filter(({ text }) => !known.has(text));
}

export function isUnknown({ matches }: Pattern): boolean {
  return matches === undefined;
}

function patternsIn(scope: Scope): Pattern[] {
  return [...scope.include.flat(), ...scope.exclude];
}

async function cameFromElsewhere(
  { text }: Pattern,
  { path, kin }: Narrowing,
  context: ConfigContext,
): Promise<boolean> {
  const flags = await linesElsewhere(path, context, COMMAND_FILES);
  const settings = kin && (await linesElsewhere(path, context, kin));
  const [added = [], deleted = []] = (["added", "deleted"] as const).map((side) => [
    ...flags[side].filter((line) => /ignore|exclude/i.test(line)),
    ...(settings?.[side] ?? []),
  ]);
  return namesPath(deleted, text) && !namesPath(added, text);
}
