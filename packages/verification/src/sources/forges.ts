import { type Address, pathNames } from "./address";
import type { SourceClass } from "./classify";
import { FORGES } from "./tiers";

/** A file or folder in a repository, at some ref. */
export interface RepositoryLink {
  /** Empty for the repository's root. */
  path: string;
  pinned: boolean;
}

const VIEWS = ["blob", "tree", "raw", "blame", "src", "edit"];
const TRACKER = ["issues", "pull", "pulls", "merge_requests", "pull-requests", "work_items"];
const HISTORY = ["commit", "commits", "compare", "releases", "tags", "security"];
const NOT_OWNERS = [
  "orgs",
  "users",
  "topics",
  "search",
  "marketplace",
  "features",
  "sponsors",
  "user-attachments",
  "apps",
];
const COMMIT = /^[\da-f]{7,64}$/i;
/** A version, a build's number or a release's date. */
const VERSION =
  /\d[._+]\d+(?![\d.]*\.x\b)|^[vr]\d+$|(?:^|\d-)b\d{2,}$|\d-ga$|(?:^|[-_.])20\d\d-?[01]\d-?[0-3]\d(?:$|[T._])/i;
/** The most names in a tag such as `service/s3/v1.48.0`. */
const MAX_TAG_NAMES = 4;
const BRANCH = /^(main|master|head|trunk|dev|develop|next|canary|latest|stable|docs|gh-pages|feat|feature|fix)$/i;

export function isForge({ host }: Address): boolean {
  return FORGES.includes(host);
}

/** Whose repository it is cannot be told from the address, so each is taken for the vendor's own. */
export function classifyOnForge(address: Address): SourceClass {
  const { project, page } = split(address);
  const [section = ""] = page;
  if (project.length < 2 || NOT_OWNERS.includes(address.names[0] ?? "")) {
    return { tier: "unclassified", why: `a page of ${address.host} outside any repository` };
  }
  if (/(^|[-_.])tutorials?$/i.test(project.at(-1) ?? "")) return { tier: "secondary", why: "a tutorial's repository" };
  const link = repositoryLink(address);
  if (link?.pinned) return { tier: "primary", why: "a repository at a tag or commit" };
  if (link) return { tier: "primary", why: "a repository at a branch, which moves", unpinned: true };
  if (TRACKER.includes(section)) return { tier: "primary", why: "an issue tracker, which can confirm a known bug" };
  if (section === "" || HISTORY.includes(section)) return { tier: "primary", why: "a project's repository" };
  return { tier: "unclassified", why: "a repository's page that is neither its files nor its issues" };
}

/** Undefined unless the link shows a repository's content. A bare link to a repository only names the project. */
export function repositoryLink(address: Address): RepositoryLink | undefined {
  if (!isForge(address)) return undefined;
  const { page } = split(address);
  if (address.host === "raw.githubusercontent.com") return atRef(page);
  if (page.length === 0 && !["", "#readme"].includes(address.url.hash)) return { path: "README.md", pinned: false };
  if (!VIEWS.includes(page[0] ?? "")) return undefined;
  if (address.host !== "codeberg.org") return atRef(page.slice(1));
  return { path: page.slice(3).join("/"), pinned: page[1] !== "branch" };
}

function split({ url, host }: Address): { project: string[]; page: string[] } {
  const names = pathNames(url);
  // GitLab nests groups, and ends a project's name with `-`.
  const dash = host === "gitlab.com" ? names.indexOf("-") : -1;
  if (dash > 0) return { project: names.slice(0, dash), page: names.slice(dash + 1) };
  return { project: names.slice(0, 2), page: names.slice(2) };
}

/** The address does not say whether a ref is a tag, so one that holds a version is taken for one. */
function atRef(names: readonly string[]): RepositoryLink | undefined {
  const [ref, second = ""] = names;
  if (ref === undefined) return undefined;
  if (ref === "refs") return { path: names.slice(3).join("/"), pinned: second === "tags" };
  const isPinned = COMMIT.test(ref) || VERSION.test(ref);
  const tagEnd =
    isPinned || BRANCH.test(ref)
      ? -1
      : names.slice(0, MAX_TAG_NAMES).findIndex((name) => /(^v?|@)\d+\.\d+\.\d+/.test(name));
  return { path: names.slice(Math.max(tagEnd, 0) + 1).join("/"), pinned: isPinned || tagEnd > 0 };
}
