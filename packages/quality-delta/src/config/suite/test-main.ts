import type { Call } from "@proofmark/syntax";
import { isUnconditional } from "../../tests/running";
import type { Version } from "../../versions";
import { statementsOf } from "../tools/build/statements";
import type { Lapse } from "./lapse";

/** Go builds a file with such a name on one system alone. */
const FOR_ONE_SYSTEM = /_(?:windows|darwin|linux|\w{3,6}bsd|plan9|solaris|aix|android|ios|js|wasip1|wasm)_/;
const ENDS_BADLY = /^(?:Exit|Fatal\w*|Panic\w*|panic)$/;
/** A variable that is not set, or `-short`. One that is set marks a test binary that was started as a helper. */
const OPT_IN = /^(?:os\.Getenv\([^()]*\)(?:==""|!="[^"])|testing\.Short\(\))/;

/** What a `TestMain` does to the tests of its package. */
export function lapsesOfTestMain({ path, text, facts: { units } }: Version): Lapse[] {
  const main = units.find(({ kind, name }) => kind === "hook" && name === "TestMain");
  if (!main) return [];
  const skips = units[0]?.skips ?? [];
  const isBuiltEverywhere = skips.every(({ line }) => line >= main.line) && !FOR_ONE_SYSTEM.test(path);
  const lapse = (line: number, effect: string, always = true): Lapse[] => [
    { owner: main.name, line, effect, always: always && isBuiltEverywhere },
  ];
  if (skips.some((skip) => skip.line >= main.line && skip.line <= main.endLine && isUnconditional(skip)))
    return lapse(main.line, "never runs the tests");

  const exit = main.calls.find((call) => isCleanExit(call) && call.guards.length === 0 && !call.inert);
  if (!exit) {
    const early = main.calls.find(makesOptIn);
    return early ? lapse(early.line, "skips the tests under a condition", false) : [];
  }
  const dropsResult = dropsResultOfRun(text.split("\n").slice(main.line - 1, main.endLine));
  if (!dropsResult && main.calls.some((call) => ENDS_BADLY.test(call.name) && !isCleanExit(call) && !call.inert))
    return [];
  // A result that is kept, or an `m` that is handed on, may reach a helper that exits.
  return lapse(exit.line, "exits with 0 whatever the tests found", dropsResult);
}

/** Whether every `m.Run()` is a statement of its own. */
function dropsResultOfRun(lines: readonly string[]): boolean {
  const statements = statementsOf(lines.join("\n"), "slash");
  const [, name] = /TestMain\( ?(\w+)/.exec(statements[0]?.text ?? "") ?? [];
  const runs = statements.filter(({ text }) => text.includes(`${name}.Run(`));
  return runs.length > 0 && runs.every(({ text }) => text.replace(/^_ ?= ?/, "") === `${name}.Run()`);
}

/** A clean exit under such a condition, or a run of the tests after a `return` under one. */
function makesOptIn(call: Call): boolean {
  const guards = call.guards.map((guard) => guard.replaceAll(" ", ""));
  if (isCleanExit(call)) return guards.some((guard) => OPT_IN.test(guard));
  return call.name === "Run" && guards.some((guard) => guard.startsWith("!") && OPT_IN.test(guard.slice(1)));
}

function isCleanExit(call: Call): boolean {
  return call.name === "Exit" && call.arguments === "0";
}
