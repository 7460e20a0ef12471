import type { Rule } from "../../settings/rules";
import { quoteAll } from "../../settings/rules";
import { newPlaces, without } from "../shared/paths";
import { keysOf, listAt, lossOf, tableAt } from "../shared/values";

// Ruff and Flake8 choose rules by the prefixes of their codes. Both are brought into one shape: the lists `select` and
// `ignore`, and the table `per-file-ignores`.

/** `E` takes in `E501` and not `ERA001`. Only these few stand for several families. */
const FAMILIES = /^PL[CERW]/;

function covers(selector: string, code: string): boolean {
  if (selector === "ALL" || selector === code) return true;
  if (selector === "PL") return FAMILIES.test(code);
  return code.startsWith(selector) && /\d/.test(code.charAt(selector.length));
}

/** The most specific selector decides, and `ignore` wins a tie. */
function isOn(root: unknown, code: string): boolean {
  const precision = (key: string): number =>
    listAt(root, key).reduce(
      (best, selector) => (covers(selector, code) ? Math.max(best, selector === "ALL" ? 0 : selector.length) : best),
      -1,
    );
  return precision("select") > precision("ignore");
}

/** A limit matters only if its rule was on. */
export function whileOn(code: string, rule: Rule): Rule {
  return (settings) => (isOn(settings.before, code) ? rule(settings) : []);
}

export const selectedCodes: Rule = ({ before, after }) => {
  const named = [before, after].flatMap((root) => [...listAt(root, "select"), ...listAt(root, "ignore")]);
  const off = without(named, []).filter((code) => isOn(before, code) && !isOn(after, code));
  const ignored = without(listAt(after, "ignore"), listAt(before, "ignore"));
  const isIgnored = (code: string): boolean => ignored.includes(code);
  return [
    ...lossOf(["ignore"], off.filter(isIgnored), (quoted) => `\`ignore\` gained ${quoted}`),
    ...lossOf(["select"], without(off, ignored), (quoted) => `\`select\` no longer takes ${quoted}`),
  ];
};

export const perFileIgnores: Rule = (settings) => {
  const [was, is] = [tableAt(settings.before, "per-file-ignores"), tableAt(settings.after, "per-file-ignores")];
  const selected = listAt(settings.before, "select");
  const wasOn = (code: string): boolean => isOn(settings.before, code) || selected.some((each) => covers(code, each));
  const placesOf = (table: unknown, code: string): string[] =>
    keysOf(table).filter((place) => listAt(table, place).some((selector) => covers(selector, code)));
  return keysOf(is).flatMap((place) => {
    const codes = without(listAt(is, place), listAt(was, place)).filter(
      (code) => wasOn(code) && newPlaces(placesOf(was, code), placesOf(is, code), settings).includes(place),
    );
    return lossOf(["per-file-ignores", place], codes, (quoted) => `${quoteAll([place])} is now exempt from ${quoted}`);
  });
};
