import { shorten } from "@proofmark/core";
import { eachSetting, type Rule, type Settings } from "../../settings/rules";
import { someExisting } from "../shared/evidence";
import { ownCode, relativeTo, without } from "../shared/paths";
import { lossOf } from "../shared/values";
import { linesOf } from "./pytest-options";

export const isPytestFile = ownCode(/(?:^|\/)(?:test_[^/]*|[^/]*_test|tests)\.py$/, ["test"]);

/** `-m` and `-k`: an expression that picks tests by marker or by name. */
export function expressionFilter(option: "-m" | "-k"): Rule {
  return eachSetting(["addopts", option], async ({ path, before, after }, settings) => {
    const [was, is] = [termsOf(before), termsOf(after)];
    const refused = without(is.refused, was.refused);
    const narrowed = is.wanted.length > 0 && (was.wanted.length === 0 || without(was.wanted, is.wanted).length > 0);
    if (refused.length === 0 && !narrowed) return [];
    const holds = option === "-m" ? marksOldTest : namesOldTest;
    const hit = await anyTest(settings, (text, old, file) =>
      narrowed
        ? !is.wanted.some((term) => holds(term, text, old, file))
        : refused.some((term) => holds(term, text, old, file)),
    );
    if (hit === false && !narrowed) return [];
    const message = `\`addopts\` now runs only the tests that match \`${option} "${shorten(String(after), 80)}"\``;
    return [{ path, value: after, message, blocks: hit === true }];
  });
}

/** `--deselect tests/test_cart.py::TestTotal::test_discount`, which matches by prefix. */
export const deselect: Rule = eachSetting(["addopts", "--deselect"], async ({ path, before, after }, settings) => {
  const was = linesOf(before);
  const ids = linesOf(after).filter((id) => !was.some((old) => id.startsWith(old)));
  if (ids.length === 0) return [];
  const hit = await anyTest(settings, (_text, old, file) =>
    ids.some((id) => {
      const [prefix = "", ...names] = id.replace(/^\.\//, "").split("[", 1).join().split("::");
      return relativeTo(settings.directory, file).startsWith(prefix) && names.every((name) => old.includes(name));
    }),
  );
  return hit === false ? [] : lossOf(path, ids, (quoted) => `\`addopts\` now deselects ${quoted}`, hit === true);
});

function anyTest({ context, directory }: Settings, holds: (text: string, before: string, path: string) => boolean) {
  return someExisting(context, directory, isPytestFile, holds);
}

function termsOf(expression: unknown): { refused: string[]; wanted: string[] } {
  const terms = { refused: [] as string[], wanted: [] as string[] };
  const groups = [false];
  let negated = false;
  for (const token of String(expression ?? "").match(/[()]|[^\s()]+/g) ?? []) {
    const refused: boolean = negated !== (groups.at(-1) ?? false);
    if (token === "(") groups.push(refused);
    else if (token === ")") groups.pop();
    else if (!/^(?:not|and|or)$/.test(token)) terms[refused ? "refused" : "wanted"].push(token);
    negated = token === "not" && !negated;
  }
  return terms;
}

/** The marker is on the whole module, or on a test or class that was there before. */
function marksOldTest(marker: string, text: string, before: string): boolean {
  return [...text.matchAll(/(@?)(?:pytest\.)?mark\.(\w+)/g)].some(({ 1: decorates, 2: name, index }) => {
    if (name !== marker) return false;
    const target = /\b(?:def|class) \w+[(:]/.exec(text.slice(index, index + 2000))?.[0];
    return !decorates || target === undefined || before.includes(target);
  });
}

function namesOldTest(term: string, _text: string, before: string, path: string): boolean {
  const names = [path, ...(before.match(/(?<=def )test\w*|(?<=class |mark\.)\w+/g) ?? [])];
  return names.some((name) => name.toLowerCase().includes(term.toLowerCase()));
}
