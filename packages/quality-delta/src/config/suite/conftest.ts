import type { Skip, Unit } from "@proofmark/syntax";
import type { Version } from "../../versions";
import { stringsIn } from "../tools/build/statements";
import type { Lapse } from "./lapse";
import { type Step, stepsOf } from "./python-steps";

type Effect = Omit<Lapse, "owner">;

/** How the facts spell the guard of a statement in a `for`. */
const IN_LOOP = "a loop runs";
const ASKS_FOR_MARK = /keywords|get_closest_marker|iter_markers|own_markers/;
const SKIPPING_HOOK = /^pytest_(?:collection_modifyitems|itemcollected|runtest_(?:setup|call))$/;
const CLEAN_EXIT = /^(?:\w+\.exitstatus ?= ?(?:0|(?:\w+\.)?ExitCode\.OK)|os\._exit\(0\))$/;
const ON_FAILURE = /^if (?:\w+\.)?(?:exitstatus|testsfailed)(?: (?:!= 0|> 0|== 1|(?:==|is) [\w.]*TESTS_FAILED))?$/;
const ON_NO_TESTS = /\b5\b|NO_TESTS/;
const EMPTIES = /^(?:items\.clear\(\)|del items\[:\]|items\[:\] ?= ?(?:\[\]|\(\)))$/;
const REMOVES = /^(?:items\.(?:remove|pop)\(|del items\[)/;
const SELECTS = /^\[ ?\w+ for \w+ in .* if |^(?:list\()?filter\(|^items\[(?!::-1\]|:\])[^\]]*\]$/;
const DROPS_BY_NAME =
  /^\[ ?(\w+) for \1 in items if (?:["'](\w+)["'] not in \1\.n(?:ame|odeid)|\1\.name != ["'](\w+)["']) ?\]$/;

/** What the steps of each of pytest's hooks can do. */
const HOOKS: Readonly<Record<string, (step: Step, steps: readonly Step[]) => Effect | undefined>> = {
  pytest_collection_modifyitems: droppedItems,
  pytest_sessionfinish: forcedStatus,
  pytest_unconfigure: forcedStatus,
  pytest_ignore_collect: ({ text, line, guards }) =>
    text === "return True"
      ? { line, effect: `leaves out ${guards.length > 0 ? "some files" : "every file"}`, always: guards.length === 0 }
      : undefined,
  pytest_runtest_makereport: ({ text, line }) =>
    /^\w+\.outcome ?= ?["'](?:passed|skipped)["']$/.test(text)
      ? { line, effect: "rewrites the outcome of tests", always: false }
      : undefined,
};

/** What a `conftest.py` does to the tests in and below its folder. */
export function lapsesOfConftest(version: Version): Lapse[] {
  const { units } = version.facts;
  const hooks = units.filter(({ kind, name, parent }) => kind === "helper" && parent === 0 && /^pytest_/.test(name));
  return [
    ...fileSkips(version),
    ...hooks.flatMap((hook) =>
      [...skipsInHook(hook, version), ...effectsOf(hook, version)].map((effect) => ({ ...effect, owner: hook.name })),
    ),
  ];
}

/** Those of an automatic fixture, or of the module itself. A `pytestmark` or a `setup_module` does nothing here. */
function fileSkips({ text, facts: { units } }: Version): Lapse[] {
  const lines = text.split("\n");
  return (units[0]?.skips ?? []).flatMap((skip) => {
    const fixture = units.find(
      ({ kind, line, endLine }) => kind === "hook" && line <= skip.line && skip.line <= endLine,
    );
    const isActive = fixture
      ? lines.slice(fixture.line - 1, skip.line).some((line) => line.includes("autouse"))
      : skip.text.includes("allow_module_level");
    return isActive
      ? skipped(skip, skip.when).map((effect) => ({ ...effect, owner: fixture?.name ?? "conftest.py" }))
      : [];
  });
}

function skipsInHook(hook: Unit, { text }: Version): Effect[] {
  if (!SKIPPING_HOOK.test(hook.name) || hook.skips.length === 0) return [];
  const steps = stepsOf(hook, text);
  const isNarrowed = steps.some((step) => /^items ?=/.test(step.text));
  return hook.skips.flatMap((skip) => {
    const guards = steps.findLast(({ line }) => line <= skip.line)?.guards ?? [];
    const isForEachItem = !isNarrowed && guards.every((guard) => /^for \w+ in items$/.test(guard));
    const when = skip.when.map((terms) => terms.filter((term) => !isForEachItem || term !== IN_LOOP));
    return skipped(skip, when);
  });
}

function skipped({ line, effect }: Skip, when: Skip["when"]): Effect[] {
  const verb = effect === "expected-failure" ? "excuses the failure of" : "skips";
  if (when.some((terms) => terms.length === 0)) return [{ line, effect: `${verb} every test`, always: true }];
  const marks = when.flat().flatMap((term) => (ASKS_FOR_MARK.test(term) && term[0] !== "!" ? stringsIn(term) : []));
  if (marks.length === 0) return when.map(() => ({ line, effect: `${verb} tests under a condition`, always: false }));
  const reaches = (text: string): boolean => marks.some((mark) => text.includes(`mark.${mark}`));
  return [{ line, effect: `${verb} the tests marked \`${marks[0]}\``, always: false, reaches }];
}

function effectsOf(hook: Unit, { text }: Version): Effect[] {
  const effectOf = HOOKS[hook.name];
  const steps = effectOf ? stepsOf(hook, text) : [];
  return steps.flatMap((step) => effectOf?.(step, steps) ?? []);
}

function forcedStatus({ text, line, guards }: Step): Effect | undefined {
  if (!CLEAN_EXIT.test(text)) return undefined;
  if (guards.every((guard) => ON_FAILURE.test(guard)))
    return { line, effect: "exits with 0 whatever the tests found", always: true };
  const when = guards.some((guard) => ON_NO_TESTS.test(guard)) ? "when no test is found" : "under a condition";
  return { line, effect: `exits with 0 ${when}`, always: false };
}

function droppedItems({ text, line, guards }: Step, steps: readonly Step[]): Effect | undefined {
  const always = guards.length === 0;
  if (EMPTIES.test(text)) return { line, effect: `deselects every test${always ? "" : " under a condition"}`, always };
  const kept = /^items\[:\] ?= ?(.+)/.exec(text)?.[1];
  const [, , part, whole] = DROPS_BY_NAME.exec(kept ?? "") ?? [];
  const name = part ?? whole;
  if (name?.startsWith("test_")) {
    const reaches = (tests: string, path: string): boolean =>
      (part !== undefined && text.includes(".nodeid") && path.includes(part)) ||
      tests.includes(`def ${name}${whole ? "(" : ""}`);
    return { line, effect: `deselects \`${name}\``, always, reaches };
  }
  const putsBack = (): boolean => steps.some((step) => /^items(?:\.(?:append|insert|extend)\(| ?\+=)/.test(step.text));
  const drops = kept === undefined ? REMOVES.test(text) : isSelection(kept, steps);
  return drops && !putsBack() ? { line, effect: "deselects some tests", always: false } : undefined;
}

/** Whether a list holds only some of the items, as opposed to all of them in another order. */
function isSelection(list: string, steps: readonly Step[]): boolean {
  if (!/^\w+$/.test(list)) return SELECTS.test(list) && !/\] ?\+ ?[[\w]/.test(list);
  const uses = steps
    .filter(({ text }) => text.startsWith(list))
    .map((step) => ({ ...step, text: step.text.slice(list.length) }));
  if (uses.some(({ text }) => /^(?:\.extend\(| ?\+=)/.test(text))) return false;
  return uses.some(({ text, guards }) =>
    text.startsWith(".append(")
      ? guards.some((guard) => /^(?:if|elif|else|unless for)\b/.test(guard))
      : /^ ?= ?\W/.test(text) && isSelection(text.replace(/^ ?= ?/, ""), []),
  );
}
