import type { Site, SkipMark } from "../../language";
import { rowsOf } from "../../model/tables";
import { type CallShape, shapeAs } from "../../shape";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { claimsOf } from "./assertions";
import { functionNameOf, parametersOf } from "./declarations";
import { readRegistry } from "./registry";

/** The frameworks' own macros, and a project's wrappers that are named like them. */
const TEST_MACRO = /^(?:[A-Z\d]+_)*(?:TEST|TESTCASE|SCENARIO)(?:_[A-Z\d]+)*$|^Test$/;
const SECTION_MACRO = /^(?:CATCH_|DOCTEST_)?(?:(?:DYNAMIC_)?SECTION|SUBCASE|(?:AND_)?(?:GIVEN|WHEN|THEN))$/;
const NO_TEST = /_(SETUP|TEAR_?DOWN|RUNNER|INITIALIZE|CLEANUP|CONTEXT|INFO|PROTECT)$/;
const HOOK = /^(SetUp|TearDown)(Test(Suite|Case))?$|^(setUp|tearDown)$/;
const SKIP = /^(GTEST_SKIP|(CATCH_)?SKIP|SKIPm|TEST_IGNORE(_MESSAGE)?|cr_skip_test|g_test_skip|QSKIP)$/;

export function siteOf(node: SyntaxNode, parent: Site | undefined): Site | undefined {
  const name = functionNameOf(node);
  const body = node.child("body");
  if (name === undefined || !body) return undefined;
  if (SECTION_MACRO.test(name) && parent) return { kind: "test", name: titleOf(parametersOf(node)), body };
  if ((name !== "Test" || !node.child("type")) && TEST_MACRO.test(name) && !NO_TEST.test(name))
    return fromMacro(name, node, body);
  return parent?.kind === "test" ? undefined : fromFunction(name, node, body);
}

export function skipOf(node: SyntaxNode): SkipMark | undefined {
  if (node.shape?.is !== "call" || node.shape.receiver) return undefined;
  const { name, args } = node.shape;
  const isCmocka = name === "skip" && args.length === 0 && node.file.imports.some((from) => from.includes("cmocka"));
  return SKIP.test(name) || isCmocka ? { node, effect: "skip" } : undefined;
}

function fromMacro(macro: string, node: SyntaxNode, body: SyntaxNode): Site | undefined {
  const args = parametersOf(node);
  if (args.length === 0) return undefined;
  const name = titleOf(macro.startsWith("BOOST_") ? args.slice(0, 1) : args);
  const marks = node.child("declarator") ?? node;
  const skips = [
    ...(macro.startsWith("IGNORE_") ? [{ node: marks, effect: "skip" } as const] : []),
    ...args.flatMap(skipsIn),
  ];
  if (/_(SUITE|CLASS)$/.test(macro) && !macro.includes("CASE")) return { kind: "suite", name, body, skips };

  const fixture = args[0]?.text ?? "";
  const inherited = /_[FP]$|^TYPED_/.test(macro) ? (node.file.memo(fixtureSkips).get(fixture) ?? []) : [];
  const { complete, used } = node.file.memo(readRegistry);
  return {
    kind: "test",
    name,
    body,
    skips: [...skips, ...inherited],
    rows: macro === "TEST_P" ? instancesOf(fixture, node.file) : (typesOf(macro, args) ?? generatedIn(body)),
    uncollected: macro === "START_TEST" && complete && !used.has(name) ? "nothing registers it" : undefined,
  };
}

/** The first string, or else the suite's and the test's names. Switching a test off does not rename it. */
function titleOf(args: readonly SyntaxNode[]): string {
  const quoted = args.map(({ text }) => /^"((?:[^"\\]|\\.)*)"/.exec(text)?.[1]).find((text) => text !== undefined);
  const names = args.slice(0, 2).map(({ text }) => text.replace(/^(DISABLED|MAYBE)_/, ""));
  return quoted ?? names.filter((text) => /^\w+$/.test(text)).join(".");
}

/** GoogleTest's prefixes, Catch2's tags, doctest's and Boost's decorators, and Criterion's option. */
function skipsIn(node: SyntaxNode): SkipMark[] {
  const { text } = node;
  if (text.startsWith("MAYBE_")) return [{ node, effect: "skip", when: "MAYBE" }];
  const isTags = /^"\s*\[/.test(text);
  const code = isTags ? "" : text.replace(/(?<!\\)"(?:[^"\\]|\\.)*"/g, "");
  const hidden = /^DISABLED_|\bdisabled\(\)|\bskip\((true|1)?\)|enable_if<false>|^\.disabled ?= ?(true|1)/;
  if (isTags ? /\[(\.|!?hide\])/.test(text) : hidden.test(code)) return [{ node, effect: "skip" }];
  const mayFail = /\b(may_fail|should_fail)\((true)?\)|\bexpected_failures\((?!0\))/;
  if (isTags ? /\[!(mayfail|shouldfail)\]/.test(text) : mayFail.test(code))
    return [{ node, effect: "expected-failure" }];
  const when = /\b(?:skip\((?!false\)|0\))|precondition\(|enable_if<(?!true>)).*/s.exec(code)?.[0];
  return when ? [{ node, effect: "skip", when: when.replace(/\s/g, "") }] : [];
}

function fromFunction(name: string, node: SyntaxNode, body: SyntaxNode): Site | undefined {
  // A fixture's set-up applies to its own tests and not to the whole file, as a hook's would.
  if (HOOK.test(name)) return ownerOf(node) ? undefined : { kind: "hook", name, body };
  if (name === "main")
    return body.all((inner) => claimsOf(inner) !== undefined).length > 0 ? { kind: "test", name, body } : undefined;
  const { registered, used, complete } = node.file.memo(readRegistry);
  const takesNothing = parametersOf(node).every(({ text }) => /^void(\s*\*\*\s*\w*)?$/.test(text));
  const isNamed =
    /^test(_|[A-Z\d])|_test$/.test(name) && takesNothing && /^(void|int)$/.test(node.child("type")?.text ?? "");
  if (!registered.has(name) && (!isNamed || ownerOf(node))) return undefined;
  return {
    kind: "test",
    name,
    body,
    uncollected: complete && !used.has(name) ? "nothing calls or registers it" : undefined,
  };
}

function ownerOf(method: SyntaxNode): string | undefined {
  const scope = method.child("declarator")?.child("declarator")?.child("scope")?.text;
  return (
    scope ??
    shapeAs(
      method.closest(({ shape }) => shape?.is === "type"),
      "type",
    )?.name
  );
}

/** The skips in each fixture's `SetUp`, by the fixture's name. */
function fixtureSkips({ root }: SourceFile): Map<string, SkipMark[]> {
  const setUps = root.all((node) => functionNameOf(node)?.startsWith("SetUp") === true);
  const skips = new Map<string, SkipMark[]>();
  for (const setUp of setUps) {
    const owner = ownerOf(setUp) ?? "";
    const marks = setUp
      .all((node) => skipOf(node) !== undefined)
      .map((node): SkipMark => {
        const branch = shapeAs(
          node.closest((outer) => outer.shape?.is === "if" && setUp.contains(outer)),
          "if",
        );
        return { node, effect: "skip", when: branch?.condition, unless: !branch?.whenTrue?.contains(node) };
      });
    skips.set(owner, [...(skips.get(owner) ?? []), ...marks]);
  }
  return skips;
}

function instancesOf(fixture: string, file: SourceFile): SyntaxNode[] | undefined {
  const tables = file
    .memo(instantiations)
    .filter(({ args }) => args[1]?.text === fixture)
    .map(({ args }) => {
      const generator = shapeAs(args[2], "call");
      if (generator?.name === "Values") return generator.args;
      return generator?.name === "ValuesIn" ? rowsOf(generator.args[0]) : undefined;
    });
  return tables.length > 0 && tables.every((rows) => rows !== undefined) ? tables.flat() : undefined;
}

function instantiations({ root }: SourceFile): CallShape[] {
  const calls = root.all(({ shape }) => shape?.is === "call" && shape.name.startsWith("INSTANTIATE_TEST_"));
  return calls.flatMap((node) => shapeAs(node, "call") ?? []);
}

function typesOf(macro: string, args: SyntaxNode[]): SyntaxNode[] | undefined {
  return /(TEMPLATE_TEST_CASE|TEST_CASE_TEMPLATE)$/.test(macro) && args.length > 2 ? args.slice(2) : undefined;
}

/** Catch2 runs a test once for each value of a `GENERATE`. */
function generatedIn(body: SyntaxNode): SyntaxNode[] | undefined {
  const rows = body.namedChildren.flatMap((statement) => {
    const call = shapeAs(shapeAs(statement, "binding")?.value, "call");
    if (call?.name !== "GENERATE") return [];
    return call.args.flatMap((arg) => rowsOf(shapeAs(arg, "call")?.args[0]) ?? [arg]);
  });
  return rows.length > 0 ? rows : undefined;
}
