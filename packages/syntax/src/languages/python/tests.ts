import { groupBy } from "@proofmark/core";
import type { Site } from "../../language";
import { rowsOf } from "../../model/tables";
import { entryOf, shapeAs } from "../../shape";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { decoratorsOf, definitionOf, isDefinition, isInFunction, membersOf, nameOf, parametersOf } from "./definitions";
import { qualifiedName } from "./imports";
import { markOf, rowMarksOf } from "./marks";

/** Named for being inherited, perhaps in another file. */
export const SHARED_CLASS = /Mixin|Base(?![a-z])|Abstract|Common|Shared|Contract/;

const HOOK = /^((async)?(set_?up|tear_?down)(_?(class|module|method|function|TestData))?)$/i;
const PARAMETRIZES = /(^|\.)(parametrize|parameterized(\.expand)?)$/;
const LISTS_CASES = /(^|\.)(ddt\.data|parameterized\.(named_)?parameters)$/;

export function siteOf(node: SyntaxNode, parent: Site | undefined): Site | undefined {
  if (!isDefinition(node) || isInFunction(node)) return undefined;
  const kind = definitionOf(node).type === "class_definition" ? classKind(node) : functionKind(node, parent);
  if (!kind) return undefined;
  const [name, body] = [nameOf(node), definitionOf(node).child("body")];
  if (kind === "hook") return { kind, name, body };

  const decorators = decoratorsOf(node);
  const tables = [...decorators, ...fixturesOf(node).flatMap(decoratorsOf)]
    .map(tableOf)
    .filter((rows) => rows !== undefined);
  const rows = tables.some((table) => table.length === 0) ? [] : tables.flat();
  return {
    kind,
    name,
    body,
    skips: [...decorators.flatMap((decorator) => markOf(decorator) ?? []), ...tables.flat().flatMap(rowMarksOf)],
    focus: decorators.find((decorator) => qualifiedName(decorator) === "pytest.mark.only"),
    rows: tables.length > 0 ? rows : undefined,
    uncollected: whyHidden(node),
    unconventional: kind === "suite" ? whyPassedOver(node) : undefined,
  };
}

function functionKind(node: SyntaxNode, parent: Site | undefined): Site["kind"] | undefined {
  const owner = classAround(node);
  if (owner && owner.child("body") !== parent?.body) return undefined;
  const fixture = decoratorsOf(node).find((decorator) => /fixture$/.test(qualifiedName(decorator)));
  if (fixture) return entryOf(shapeAs(fixture, "call")?.named, "autouse")?.type === "true" ? "hook" : undefined;
  if (HOOK.test(nameOf(node))) return "hook";
  return /^(test|runTest$)/.test(nameOf(node)) ? "test" : undefined;
}

function classAround(node: SyntaxNode): SyntaxNode | undefined {
  return node.closest(({ type }) => type === "class_definition");
}

function classKind(node: SyntaxNode): "suite" | undefined {
  if (nameOf(node).startsWith("Test") || basesOf(node).some((base) => base.includes("Test"))) return "suite";
  const tests = membersOf(definitionOf(node).child("body")).filter((member) => nameOf(member).startsWith("test"));
  // A stub may have a `test_connection` of its own.
  return tests.some(({ text }) => /assert|raises/.test(text)) ? "suite" : undefined;
}

function basesOf(node: SyntaxNode): string[] {
  const listed = definitionOf(node).child("superclasses")?.namedChildren ?? [];
  return listed
    .filter(({ type, text }) => type !== "keyword_argument" && text !== "object")
    .map((base) => (base.child("value") ?? base).text);
}

function fixturesOf(test: SyntaxNode): SyntaxNode[] {
  const { byName } = test.file.memo(indexFile);
  return parametersOf(definitionOf(test)).flatMap((name) => byName.get(name)?.at(-1) ?? []);
}

function tableOf(decorator: SyntaxNode): SyntaxNode[] | undefined {
  const call = shapeAs(decorator, "call");
  if (!call) return undefined;
  const name = qualifiedName(decorator);
  if (LISTS_CASES.test(name)) return call.args.length > 1 ? call.args : undefined;
  const listed = call.name === "parametrize" ? (call.args[1] ?? entryOf(call.named, "argvalues")) : call.args[0];
  const table = PARAMETRIZES.test(name) ? listed : call.name === "fixture" ? entryOf(call.named, "params") : undefined;
  const rows = rowsOf(table);
  // An empty list behind a name is filled further down.
  return rows?.length === 0 && !shapeAs(table, "list") ? undefined : rows;
}

/** What the rest of the file does to a test or a class. */
function whyHidden(node: SyntaxNode): string | undefined {
  const name = nameOf(node);
  const { byName, switchedOff, inherited, erasures } = node.file.memo(indexFile);
  const isShadowed = byName.get(name)?.some(({ parent, start }) => parent === node.parent && start > node.start);
  if (isShadowed) return `a later definition of ${name} replaces it`;
  if (inherited.has(name)) return undefined;
  const isErased = erasures.get(name)?.some(({ at }) => classAround(at) === classAround(node) && at.start > node.start);
  if (isErased) return `a later line deletes or overwrites ${name}`;
  const isOff = switchedOff.has(name) || (switchedOff.has("") && node.parent === node.file.root);
  return isOff ? "`__test__` is false" : undefined;
}

function whyPassedOver(node: SyntaxNode): string | undefined {
  const name = nameOf(node);
  const isShared = SHARED_CLASS.test(name) || node.file.memo(indexFile).inherited.has(name);
  if (isShared || basesOf(node).length > 0) return undefined;
  if (!name.startsWith("Test")) return `${name} is no TestCase, and its name does not start with Test`;
  const hasConstructor = membersOf(definitionOf(node).child("body")).some((member) => nameOf(member) === "__init__");
  return hasConstructor ? "pytest passes over a class that has an `__init__`" : undefined;
}

interface FileIndex {
  byName: Map<string, SyntaxNode[]>;
  inherited: Set<string>;
  /** The module itself has the empty name. */
  switchedOff: Set<string>;
  erasures: Map<string, { at: SyntaxNode }[]>;
}

function indexFile(file: SourceFile): FileIndex {
  const definitions = file.root.all(isDefinition);
  const classBodies = definitions
    .map(definitionOf)
    .filter(({ type }) => type === "class_definition")
    .map((one) => one.child("body"));
  const statements = [file.root, ...classBodies].flatMap((body) => body?.children ?? []);
  return {
    byName: groupBy(definitions, nameOf),
    inherited: new Set(definitions.flatMap(basesOf)),
    switchedOff: new Set(file.root.all(isSwitch).map(switchedName)),
    erasures: groupBy(
      statements.flatMap((at) => erasedNames(at).map((name) => ({ name, at }))),
      ({ name }) => name,
    ),
  };
}

function isSwitch(node: SyntaxNode): boolean {
  return node.type === "assignment" && node.child("right")?.type === "false" && /^(\w+\.)?__test__\b/.test(node.text);
}

function switchedName(node: SyntaxNode): string {
  const owner = node.child("left")?.child("object") ?? node.closest(isDefinition);
  return owner && isDefinition(owner) ? nameOf(owner) : (owner?.text ?? "");
}

/** `test_a = wrap(test_a)` keeps the test, so only a value that is written out, and does not name it, counts. */
function erasedNames(statement: SyntaxNode): string[] {
  if (statement.type === "delete_statement") return statement.text.split(/[\s,()]+/).slice(1);
  const [assignment] = statement.namedChildren;
  if (assignment?.type !== "assignment") return [];
  const [name, value] = [assignment.child("left")?.text ?? "", assignment.child("right")];
  const isWrittenOut = value?.shape?.is === "literal" || value?.type === "lambda" || value?.type === "ellipsis";
  return isWrittenOut && !value.text.includes(name) ? [name] : [];
}
