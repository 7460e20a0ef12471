import type { Address } from "./address";
import { isForeignLocale, type Rest } from "./match";
import { SECONDARY_PAGES } from "./tiers";

const { blogHosts, forumHosts, blogPaths, lessonPaths } = SECONDARY_PAGES;
const REFERENCE = ["api", "apis", "reference", "ref", "rest", "rest-api"];
const MANUAL = [...REFERENCE, "docs", "doc", "documentation", "manual", "packages", "plugins"];
/** Deeper than this, `blog` is more often a product's feature than the site's section. */
const BLOG_DEPTH = 3;

/** Why the host alone makes a page secondary. */
export function secondaryHost(labels: readonly string[]): string | undefined {
  if (labels.some((label) => blogHosts.includes(label) || label.endsWith("-blog"))) return "a blog";
  return labels.some((label) => forumHosts.includes(label)) ? "a forum" : undefined;
}

/** Why the path makes a page secondary, on any site. */
export function secondaryPath(names: readonly string[]): string | undefined {
  const before = (stops: readonly string[]) => {
    const stop = names.findIndex((name) => stops.includes(name));
    return (stop < 0 ? names : names.slice(0, stop)).map((name) => name.replace(/\.html?$/, "").replaceAll("_", "-"));
  };
  if (before(MANUAL).some((name, at) => at < BLOG_DEPTH && blogPaths.includes(name))) return "a blog";
  return before(REFERENCE).some((name) => lessonPaths.includes(name)) ? "a tutorial" : undefined;
}

export function isTranslation({ labels, locale }: Rest): boolean {
  return isForeignLocale(locale) || isForeignLocale(labels[0]);
}

/** What the shape of an address says about a site that no list names. */
export function secondaryShape({ host, names }: Address): string | undefined {
  const labels = host.split(".");
  const isPost = /^((19|20)\d\d\/[01]\d\/([0-3]\d\/)?|posts?\/)[^/]*[a-z]-[a-z]/.test(names.join("/"));
  if (labels.at(-1) === "blog" || isPost) return "a blog";
  if (labels[0] === "community" && /^t5?$/.test(names[0] ?? "")) return "a forum";
  return secondaryHost(labels.slice(0, -1)) ?? secondaryPath(names);
}
