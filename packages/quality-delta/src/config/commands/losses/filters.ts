import { roleOf } from "@proofmark/diff-census";
import type { ConfigContext } from "../../reader";
import type { Check } from "../model";
import { quoted } from "../sources/values";
import type { Slack } from "./leniency";
import { filtersOf } from "./selection";
import { settingsText } from "./settings";

const MAX_TESTS_READ = 300;
const LEAVES_OUT = /\bnot\b|skip|exclude|invert|deselect|[~!]|^-L?E /i;

/** Tests that are now chosen by name or tag. */
export async function newFilters(before: Check, after: Check, context: ConfigContext): Promise<Slack[]> {
  const [old, now] = [filtersOf(before), filtersOf(after)];
  const found: Slack[] = [];
  for (const filter of now.filter((one) => !old.includes(one) && !/\$[{\w]/.test(one))) {
    const replaced = old.find((other) => !now.includes(other) && other.split(" ")[0] === filter.split(" ")[0]);
    const settings = (await settingsText(after.directory, "base", context)).replace(/["']/g, "");
    if (settings.includes(filter) || (replaced && isNoNarrower(replaced, filter))) continue;
    // The same terms under another option are the same filter, respelled.
    const known = before.args.join(" ").toLowerCase().split(/\W+/);
    const terms = termsOf(filter).filter((term) => !known.includes(term));
    if (terms.length === 0 && LEAVES_OUT.test(filter) && LEAVES_OUT.test(before.args.join(" "))) continue;
    const deselects = LEAVES_OUT.test(filter)
      ? await namesExistingTest(terms.length > 0 ? terms : termsOf(filter), after, context)
      : !replaced || undefined;
    if (deselects === false) continue;
    found.push({ words: textOf(filter), change: `is now narrowed by ${quoted(filter)}`, blocks: deselects === true });
  }
  return found;
}

function textOf(filter: string): string {
  return filter.slice(filter.indexOf(" ") + 1);
}

function termsOf(filter: string): string[] {
  return textOf(filter)
    .toLowerCase()
    .split(/\W+/)
    .filter((term) => !/^(?:not|and|or|category|fullyqualifiedname|)$/.test(term));
}

/** Terms were only taken from a list of exclusions, or added to a list of choices. */
function isNoNarrower(before: string, after: string): boolean {
  const excludes = LEAVES_OUT.test(before);
  if (excludes !== LEAVES_OUT.test(after)) return false;
  const [fewer, more] = excludes ? [after, before] : [before, after];
  return termsOf(fewer).every((term) => termsOf(more).includes(term)) && (excludes || !/\band\b|&/.test(after));
}

/** False when the filter can only be meant for new tests; undefined when the old ones cannot all be read. */
async function namesExistingTest(terms: string[], check: Check, context: ConfigContext): Promise<boolean | undefined> {
  const holdsTests = (path: string): boolean => roleOf(path) === "test" || path.endsWith(".rs");
  const paths = await context.existing(check.directory, holdsTests, MAX_TESTS_READ);
  for (const path of paths ?? []) {
    const text = `${path}\n${(await context.read(path, "head"))?.text}`.toLowerCase();
    if (terms.some((term) => text.includes(term))) return true;
  }
  return paths?.length && paths.length < MAX_TESTS_READ ? false : undefined;
}
