import { globMatcher } from "@proofmark/core";
import { ADR_FOLDERS } from "../sources/folders";

/** Folders that hold specifications and notes on what was learned. */
export const SPEC_FOLDERS: readonly string[] = [
  ".claude/learn/knowledge",
  ".claude/meta/adr",
  ".claude/meta/prd",
  ".kiro/specs",
  "openspec/specs",
  "specs",
  "rfcs",
  ...["doc", "docs"].flatMap((docs) => ["spec", "specs", "prd", "rfc", "rfcs"].map((name) => `${docs}/${name}`)),
];
const NOT_OURS = "!**/{node_modules,vendor,third_party,third-party,fixtures,__fixtures__,testdata,test,tests}/**";

export function isMarkdown(path: string): boolean {
  return /\.(mdx?|markdown)$/i.test(path);
}

/** Markdown, or a document in a format whose links are not read. */
export function isDocument(path: string): boolean {
  return isMarkdown(path) || /\.(rst|adoc|asciidoc|org|textile)$/i.test(path);
}

/** Matches the documents under folders, files or globs. With none, under the usual folders, in any letter case. */
export function documentMatcher(paths: readonly string[]): (path: string) => boolean {
  const isListed = paths.length > 0 ? matcherUnder(paths) : () => true;
  const isUsual = paths.every((path) => path.startsWith("!"))
    ? matcherUnder([...SPEC_FOLDERS, ...ADR_FOLDERS, NOT_OURS])
    : () => true;
  return (path) => isDocument(path) && isListed(path) && isUsual(path.toLowerCase());
}

function matcherUnder(paths: readonly string[]): (path: string) => boolean {
  return globMatcher(paths.map(plainPath).flatMap((path) => (path === "" ? "**" : [path, `${path}/**`])));
}

/** As git spells it. The root is "". */
export function plainPath(path: string): string {
  return path
    .replace(/\\(?=[\w.]|$)/g, "/")
    .replace(/^(!?)\.(\/|$)/, "$1")
    .replace(/\/$/, "");
}
