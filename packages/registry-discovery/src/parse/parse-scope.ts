import { didYouMean, LANGUAGES, ProofmarkError, shorten } from "@proofmark/core";
import type { Scope } from "../registry";
import { pathMatcher } from "../scope";
import { languageFor } from "./aliases";
import type { Field } from "./field";
import { scopeSchema } from "./schema";

const KEY_ALIASES = {
  languages: ["language", "langs", "lang"],
  paths: ["path", "include", "includes", "includepaths", "globs", "files"],
  excludePaths: ["excludepath", "exclude", "excludes", "excludedpaths", "ignore"],
};

const MAX_GLOBS = 1000;

export function parseScope(field: Field): Scope {
  if (!field.isMap) {
    field.refuse("`scope` must be a map", 'Write it as in `scope: { languages: [typescript], paths: ["src/**"] }`.');
  }
  const { languages, paths, excludePaths, notCovered } = field.fields(scopeSchema.keyof().options, KEY_ALIASES);
  for (const list of [languages, paths]) {
    if (list?.items().length === 0)
      list.warn(`\`${list.key}\` is empty, so no file is in scope`, "Fill it, or remove it.");
  }
  for (const list of [paths, excludePaths]) {
    if (Array.isArray(list?.value) && list.value.length > MAX_GLOBS)
      list.refuse(`\`${list.key}\` has more than ${MAX_GLOBS} globs`, "Name their folders instead.");
  }
  const names = languages?.items().flatMap((item) => languagesIn(item.text("a language"), item));
  return {
    ...(names && !names.includes("*") && { languages: [...new Set(names)] }),
    ...(names?.includes("*") && { paths: ["**"] }),
    ...(paths && { paths: paths.items().map(parseGlob) }),
    ...(excludePaths && { excludePaths: excludePaths.items().map(parseGlob) }),
    ...(notCovered && { notCovered: parseNotCovered(notCovered) }),
  };
}

/** The rule still applies only inside the registry's scope, which its author may not expect. */
export function warnIfWider(field: Field, inner: Scope, outer: Scope): void {
  // A glob is tested as if it were a path. One that names no folder, or has a choice in it, is a fair way to narrow.
  const anchored = (inner.paths ?? []).filter((glob) => !/^[*!]|[{[(]/.test(glob));
  const matchesOuter = pathMatcher(outer.paths ?? ["**"]);
  const inFolders = (outer.paths ?? []).some((glob) => !glob.startsWith("*"));
  const wider = [
    ...(inner.languages ?? []).filter((language) => outer.languages?.includes(language) === false),
    ...anchored.filter((glob) => inFolders && !sharesFolder(glob, outer.paths ?? []) && !matchesOuter(glob)),
  ];
  if (wider.length === 0) return;
  field.warn(
    `a rule's scope cannot widen the registry's, which leaves out ${shorten(wider.join(", "), 200)}`,
    "Widen the registry's `scope`, or move the rule to another registry.",
  );
}

function sharesFolder(glob: string, others: readonly string[]): boolean {
  return others.some((other) => glob.startsWith(other.split(/[*?{[(]/)[0] ?? ""));
}

function languagesIn(written: string, field: Field): string[] {
  return written.split(",").map((part) => {
    const name = part.trim();
    if (/^(?:\*|all|any)$/i.test(name)) return "*";
    const language = languageFor(name);
    if (language) return language;
    const help = `${didYouMean(name, LANGUAGES)}For a language that Proofmark does not know, scope by \`paths\` alone.`;
    field.warn(`no file has the language "${shorten(name, 60)}"`, help);
    return name.toLowerCase();
  });
}

function parseGlob(field: Field): string {
  const glob = field.text("a glob").trim();
  if (/^[“‘„«]/.test(glob)) {
    field.refuse(`the glob ${shorten(glob, 80)} is in curly quotes, so it matches nothing`, "Use straight quotes.");
  }
  try {
    pathMatcher([glob]);
  } catch (error) {
    if (!(error instanceof ProofmarkError)) throw error;
    field.refuse(error.message.replace(/^The/, "the").replace(/\.$/, ""), error.help);
  }
  if (/^\*[^*/][^/]*$/.test(glob)) {
    field.warn(`"${glob}" matches only at the top of the repository`, `Write "**/${glob}" to match in every folder.`);
  }
  if (/\\[\w*]/.test(glob)) field.warn(`a backslash in "${glob}" is an escape`, "Separate folders with `/`.");
  return glob;
}

/** A map from language to reason, or just a list of languages. */
function parseNotCovered(field: Field): Record<string, string> {
  const entries = (field.isMap ? field.children() : field.items()).flatMap((item) => {
    const reason = field.isMap && item.value !== null ? item.text("a reason").trim() : "";
    const written = field.isMap ? item.key : item.text("a language");
    return languagesIn(written, item).map((language) => [language, reason]);
  });
  return Object.fromEntries(entries);
}
