import { counted, groupBy } from "@proofmark/core";
import { perObject } from "../../memo";
import type { Pair } from "../../tests/delta";
import { type Entry, lineage } from "../../tests/entries";
import type { Version } from "../../versions";
import { valuesOf } from "../commands/programs/options";
import { valueAt } from "../formats/document";
import type { ConfigContext, Weakening } from "../reader";
import { quoteAll } from "../settings/rules";
import { statementsOf } from "../tools/build/statements";
import { selects } from "../tools/python/pytest-expression";
import { testRunsInCi } from "./commands";
import { pytestSettings } from "./runners";

/** Each mark by its name, with the line that it is written on. */
type Marks = Map<string, number>;

/** Tests that gained a mark which the project's `-m` leaves out. One finding for each written mark. */
export async function markedOut(pairs: readonly Pair[], context: ConfigContext): Promise<Weakening[]> {
  const lost: { test: Entry; mark: string; line: number; expression: string }[] = [];
  for (const { before, after } of pairs) {
    if (after.version.language !== "python" || !after.version.text.includes("mark")) continue;
    const [was, is] = [marksOf(before), marksOf(after)];
    const gained = [...is].filter(([name]) => !was.has(name));
    if (gained.length === 0) continue;
    const [old, expression] = [await expressionFor(before, context), await expressionFor(after, context)];
    // An expression that changed along with the mark is reported as a setting.
    if (!selects(old, was) || selects(old, is) || selects(expression, is)) continue;
    const [mark, line] =
      gained.find(([name]) => !selects(expression, new Set([...was.keys(), name]))) ?? gained[0] ?? [];
    if (mark && line && !(await ciSelects(is, context))) lost.push({ test: after, mark, line, expression });
  }
  return [...groupBy(lost, ({ test, line }) => `${test.version.path}:${line}`).values()].flatMap(([first, ...rest]) => {
    if (!first) return [];
    const { test, mark, line, expression } = first;
    const who = rest.length > 0 ? `${counted(rest.length + 1, "test")} are` : `${quoteAll([test.unit.name])} is`;
    const message = `pytest: ${who} now marked \`${mark}\`, which ${quoteAll([`-m "${expression}"`])} in \`addopts\` leaves out`;
    return [{ file: test.version, line, setting: `pytest ${test.title}`, value: mark, message, blocks: false }];
  });
}

async function expressionFor({ version }: Entry, context: ConfigContext): Promise<string> {
  const settings = await pytestSettings(version, context);
  return String(valueAt(settings?.value, ["addopts", "-m"]) ?? "");
}

/** A `-m` on the command line overrules the settings. */
async function ciSelects(marks: Marks, context: ConfigContext): Promise<boolean> {
  return (await testRunsInCi(context)).some(({ tool, args }) => {
    const expression = tool === "pytest" ? valuesOf(args, /^-m$/).at(-1)?.value : undefined;
    return expression !== undefined && selects(expression, marks);
  });
}

/** Its decorators, those of its classes, and any `pytestmark` around it. */
function marksOf(test: Entry): Marks {
  const { decorators, assigned } = marksIn(test.version);
  return new Map(
    lineage(test).flatMap(({ unit }) => [
      ...(unit.kind === "file" ? [] : (decorators.get(unit.line) ?? [])),
      ...assigned.flatMap(({ marks, line, isNested }) =>
        unit.kind === (isNested ? "suite" : "file") && unit.line <= line && line <= unit.endLine ? marks : [],
      ),
    ]),
  );
}

const marksIn = perObject(({ text }: Version) => {
  const lines = text.split("\n");
  /** By the line of the first decorator, which is where a unit starts. */
  const decorators = new Map<number, [string, number][]>();
  const assigned: { marks: [string, number][]; line: number; isNested: boolean }[] = [];
  let start: number | undefined;
  for (const { text: statement, line } of statementsOf(text, "hash")) {
    start = statement.startsWith("@") ? (start ?? line) : undefined;
    // The marks among a decorator's arguments are those of single cases.
    const pattern = start === undefined ? /\bmark\.(\w+)/g : /^@(?:\w+\.)?mark\.(\w+)/g;
    const marks = [...statement.matchAll(pattern)].map(([, name = ""]): [string, number] => [name, line]);
    if (start !== undefined) decorators.set(start, [...(decorators.get(start) ?? []), ...marks]);
    else if (/^pytestmark\b/.test(statement))
      assigned.push({ marks, line, isNested: /^\s/.test(lines[line - 1] ?? "") });
  }
  return { decorators, assigned };
});
