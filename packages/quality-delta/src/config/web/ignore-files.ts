import { posix } from "node:path";
import { shorten } from "@proofmark/core";
import { roleOf } from "@proofmark/diff-census";
import { json } from "../formats/data";
import type { Format } from "../formats/document";
import type { ConfigContext, ConfigReader, ConfigText } from "../reader";
import { type Loss, quoteAll, type Rule, type Settings } from "../settings/rules";
import { defineTool, directoryOf, type Source } from "../settings/tool";
import { addedFiles, isOwnCode } from "./files";
import { newlyIgnored } from "./lint/ignored";
import { modelOf, withModel } from "./model";
import { joined, listedBy, type Pattern, patternsOf } from "./patterns";
import type { Scope } from "./scope";

interface IgnoreList {
  path: string;
  exclude: Pattern[];
}

/** Each linter with the files that it is for. */
const LINTERS: Readonly<Record<string, (path: string) => boolean>> = {
  eslint: isOwnCode,
  oxlint: isOwnCode,
  jshint: isOwnCode,
  stylelint: (path) => /\.(?:s?css|sass|less|vue|svelte)$/.test(path) && isWork(path),
  semgrep: isWork,
};

const CODE_FOLDER = /(?:^|\/)(?:src|sources|app|tests?|spec|__tests__)(?:\/|$)/i;

/** One pattern a line. Blank lines and comments keep their place, so that an index gives the line. */
const lines: Format = ({ text }) => ({
  value: text.split("\n").map((line) => (/^\s*(?:#|$)/.test(line) ? null : line.trim())),
  lineOf: ([index]) => (typeof index === "number" ? index + 1 : 1),
});

export const IGNORE_FILE_READERS: readonly ConfigReader[] = [
  ...Object.entries(LINTERS).map(([linter, concerns]) => {
    const manifest = { name: /^package\.json$/, format: json, at: ["eslintIgnore"], normalize };
    const sources = [listIn(`.${linter}ignore`), ...(linter === "eslint" ? [manifest] : [])];
    return defineTool({ name: `.${linter}ignore`, sources, rules: [ignoredBy(linter, concerns)], newFile: "defaults" });
  }),
  defineTool({ name: ".gitignore", sources: [listIn(".gitignore")], rules: [hiddenFromGit], newFile: "defaults" }),
];

function listIn(name: string): Source {
  return { name: new RegExp(`^\\${name}$`), format: lines, normalize };
}

async function normalize(written: unknown, { path }: ConfigText): Promise<unknown> {
  const exclude = await patternsOf(written, [], { root: directoryOf(path), syntax: "gitignore" });
  return withModel<IgnoreList>({}, { path, exclude });
}

function ignoredBy(linter: string, concerns: (path: string) => boolean): Rule {
  return async ({ before, after, directory, context }) => {
    const [was, is] = [modelOf<IgnoreList>(before), modelOf<IgnoreList>(after)];
    if (!is || (!was && isNewTool(linter, context))) return [];
    const scopeOf = (list: IgnoreList | undefined): Scope[] => [
      { root: directory, at: [], include: [], exclude: list?.exclude ?? [] },
    ];
    const kin = new RegExp(linter);
    return newlyIgnored({ path: is.path, directory, before: scopeOf(was), after: scopeOf(is), concerns, kin }, context);
  };
}

/** Whether the linter's first settings come with this change. */
function isNewTool(linter: string, { change }: ConfigContext): boolean {
  const settings = change.files.filter(({ oldPath, newPath }) => {
    const name = posix.basename(newPath ?? oldPath ?? "");
    return name.includes(linter) && !name.endsWith("ignore");
  });
  return settings.length > 0 && settings.every(({ status }) => status === "added");
}

/** Ignored code is out of review's sight, and many linters pass over it too. */
async function hiddenFromGit({ before, after, directory, context }: Settings): Promise<Loss[]> {
  const [was = [], is = []] = [before, after].map((settings) => modelOf<IgnoreList>(settings)?.exclude);
  const losses: Loss[] = [];
  const [known, arrived] = [new Set(was.map(({ text }) => text)), arrivals(context)];
  for (const pattern of is.filter(({ text, negated }) => !negated && !known.has(text))) {
    // Asking the one pattern first spares asking them all.
    const hides = (path: string): boolean =>
      pattern.matches?.(path) === true && listedBy(is, path) === pattern && !listedBy(was, path) && isWork(path);
    const files = [...arrived.filter(hides), ...(await trackedUnder(pattern, directory, hides, context))];
    const message = `\`${shorten(pattern.text, 80)}\` now hides ${quoteAll(files)} from git`;
    if (files.length > 0) losses.push({ path: pattern.at, value: pattern.text, message, blocks: false });
  }
  return losses;
}

/** New files, those that git was kept from seeing included. A hidden folder counts where code is kept. */
function arrivals(context: ConfigContext): string[] {
  const hidden = context.change.notMeasured
    .filter(({ reason }) => reason.startsWith("hidden from git"))
    .map(({ what }) => what);
  return [...addedFiles(context), ...hidden];
}

/** Most lines name build output and editors' files, and need no search. */
async function trackedUnder(
  { text }: Pattern,
  directory: string,
  hides: (path: string) => boolean,
  context: ConfigContext,
): Promise<string[]> {
  if (!CODE_FOLDER.test(text) && !(/\.\w+$/.test(text) && isWork(text.replaceAll("*", "a")))) return [];
  const [fixed = ""] = text.split(/[*?[{]/);
  return (await context.existing(joined(directory, fixed.slice(0, fixed.lastIndexOf("/") + 1)), hides)) ?? [];
}

function isWork(path: string): boolean {
  if (path.endsWith("/")) return CODE_FOLDER.test(path) && isWork(`${path}a.ts`);
  return /^(?:source|test)$/.test(roleOf(path)) && !/\.d\.[cm]?ts$/.test(path);
}
