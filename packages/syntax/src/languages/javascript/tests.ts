import type { Skip } from "../../facts";
import type { Site, SkipMark } from "../../language";
import { mentionsOf, resolveConstant } from "../../model/bindings";
import { canonical } from "../../model/canonical";
import { conditionOf } from "../../model/conditions";
import { rowsOf } from "../../model/tables";
import { type Entry, entryOf, type Link, shapeAs, stringOf } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { nameSet } from "../../vocabulary";
import { calleeOf } from "./callee";

const TEST = /^[xf]?(it|test|specify)$/;
const SUITE = /^[xf]?(describe|context|suite)$/;
const HOOK = /^(before|after)(Each|All)?$|^(setup|teardown|suiteSetup)$/;
/** A project's own wrappers, such as `itWithServer` and `browserTest`. */
const WRAPPER = /^(it|test|describe)[A-Z_]|[a-z](Test|It|Describe)$/;
/** Objects that tests are declared on: a parent test, or a runtime. */
const HOST = /^(t\d?|tt|ctx|sub|child|Deno|QUnit|tap|globalThis)$/;
const MODIFIERS = nameSet(
  "only each for concurrent sequential serial parallel shuffle skipIf runIf todoIf if describe extend",
);
const NOT_DECLARATIONS = nameSet("step use extend configure slow setTimeout info scoped override");

const EFFECTS: Readonly<Record<string, Skip["effect"]>> = {
  skip: "skip",
  fixme: "skip",
  ignore: "skip",
  todo: "todo",
  fail: "expected-failure",
  fails: "expected-failure",
  failing: "expected-failure",
  expectFailure: "expected-failure",
};

export function siteOf(node: SyntaxNode, parent: Site | undefined): Site | undefined {
  if (node.type === "object") return focusedCase(node);
  // In `it.each(table)(...)`, only the outer call declares anything.
  if (node.shape?.is !== "call" || node.field === "function" || node.field === "object") return undefined;
  const { args } = node.shape;
  if (args.length === 0) return undefined;
  const options = args.flatMap((arg) => shapeAs(resolveConstant(arg), "record")?.entries ?? []);
  if (node.shape.name === "run" && entryOf(options, "invalid")) return ruleTester(args, options);

  const callee = calleeOf(node);
  const [first, ...others] = HOST.test(callee.links[0]?.name ?? "") ? callee.links.slice(1) : callee.links;
  const kind = first && kindOf(first, others);
  if (!first || !kind) return undefined;

  const callback = args.find((arg) => shapeAs(arg, "function")) ?? entryOf(options, "fn");
  const title = args[0] === callback ? undefined : (entryOf(shapeAs(args[0], "record")?.entries, "name") ?? args[0]);
  const body = bodyOf(callback ?? args.slice(1).findLast((arg) => !shapeAs(arg, "record") && !shapeAs(arg, "literal")));
  if (kind === "hook") return { kind, name: others.at(-1)?.name ?? first.name, body };
  if (!declares(first, others, title, callback, parent)) return undefined;

  const skips = [
    ...(callee.skip ? [callee.skip] : []),
    ...modifierSkips([first, ...others], node),
    ...optionSkips(options),
  ];
  if (!body && skips.length === 0) skips.push({ node, effect: "todo" });
  const name = stringOf(title && resolveConstant(title)) ?? (canonical(title) || (callback?.child("name")?.text ?? ""));
  return {
    kind,
    name,
    body,
    skips,
    focus: focusOf([first, ...others], options, node),
    rows: tableOf(others),
    uncollected: whyUncalled(node),
  };
}

/** `this.skip()`, `t.skip()`, `ctx.skip(condition)` and Playwright's `test.skip(condition)`. */
export function skipOf(node: SyntaxNode): SkipMark | undefined {
  if (node.shape?.is !== "call") return undefined;
  const { name, receiver, args } = node.shape;
  const effect = name === "pending" ? "skip" : Object.hasOwn(EFFECTS, name) && EFFECTS[name];
  if (!effect || name === "ignore") return undefined;
  const owner = receiver
    ? calleeOf(receiver)
        .links.map((link) => link.name)
        .join(".")
    : name;
  const isTestFunction = /^(test|testInfo|test\.info)$/.test(owner);
  const isContext =
    effect !== "expected-failure" && (owner === "this" || owner === "pending" || isTestParameter(owner, node));
  if (!isTestFunction && !isContext) return undefined;
  const [first] = args;
  const isReason = !first || stringOf(first) !== undefined || first.type === "template_string";
  // `this.skip(3)` on a stream or a cursor is not ours.
  if (owner === "this" && !isReason) return undefined;
  return { node, effect, when: isReason ? undefined : (shapeAs(first, "function")?.body ?? first) };
}

/** Whether the name is a parameter of the test's own callback, which is how runners hand over their context. */
export function isTestParameter(name: string, use: SyntaxNode): boolean {
  const callback = use.closest(({ shape }) => shape?.is === "function" && shape.parameters.includes(name));
  const call = callback?.parent?.parent;
  return (
    call?.shape?.is === "call" && calleeOf(call).links.some((link) => TEST.test(link.name) || HOOK.test(link.name))
  );
}

function kindOf(first: Link, others: readonly Link[]): Site["kind"] | undefined {
  const names = [first, ...others].map(({ name }) => name);
  if (HOOK.test(first.name)) return others.length === 0 ? "hook" : undefined;
  if (!TEST.test(first.name) && !SUITE.test(first.name) && !WRAPPER.test(first.name)) return undefined;
  // Only `extend` returns a test function, which an alias may then call.
  if (NOT_DECLARATIONS.has(names.at(-1) ?? "") || names.includes("step")) return undefined;
  if (first.args && others.length > 0 && others[0]?.name !== "") return undefined;
  if (names.some((name) => HOOK.test(name))) return "hook";
  return names.some((name) => SUITE.test(name) || /describe/i.test(name)) ? "suite" : "test";
}

function declares(first: Link, others: Link[], title?: SyntaxNode, callback?: SyntaxNode, parent?: Site): boolean {
  const isTitled = stringOf(title) !== undefined || title?.type === "template_string";
  const last = others.at(-1) ?? first;
  const hasReference = (last.args?.length ?? 0) > 1;
  const isStandard = (TEST.test(first.name) || SUITE.test(first.name)) && others.every(({ name }) => isModifier(name));
  if (!isStandard) return isTitled && callback !== undefined;
  // Playwright's `test.skip(() => condition, "why")` has a callback and no title.
  if (callback) return title !== undefined || !Object.hasOwn(EFFECTS, last.name);
  if (last.name === "todo") return true;
  if (!isTitled) return false;
  return hasReference ? stringOf(last.args?.[1]) === undefined : parent?.kind !== "test" && first.name !== "context";
}

function isModifier(name: string): boolean {
  return name === "" || MODIFIERS.has(name) || Object.hasOwn(EFFECTS, name);
}

function whyUncalled(node: SyntaxNode): string | undefined {
  const owner = node.closest(({ shape }) => shape?.is === "function");
  const declaration = owner?.type === "function_declaration" ? owner : owner?.parent?.parent;
  const name = shapeAs(owner, "function")?.name ?? shapeAs(owner?.parent, "binding")?.name;
  const isPrivate = declaration?.type.endsWith("_declaration") && declaration.parent?.type !== "export_statement";
  return name && isPrivate && mentionsOf(name, node.file) === 1 ? `nothing calls ${name}` : undefined;
}

function bodyOf(callback: SyntaxNode | undefined): SyntaxNode | undefined {
  return shapeAs(callback, "function")?.body ?? callback;
}

function modifierSkips(links: readonly Link[], node: SyntaxNode): SkipMark[] {
  return links.flatMap(({ name, args }, index): SkipMark[] => {
    if (index === 0) return /^x(it|test|specify|describe|context|suite)$/.test(name) ? [{ node, effect: "skip" }] : [];
    if (name === "skipIf" || name === "todoIf") return [{ node, effect: "skip", when: args?.[0] }];
    if (name === "runIf" || name === "if") return [{ node, effect: "skip", when: args?.[0], unless: true }];
    const effect = Object.hasOwn(EFFECTS, name) && EFFECTS[name];
    return effect ? [{ node, effect }] : [];
  });
}

function optionSkips(options: readonly Entry[]): SkipMark[] {
  return options.flatMap(({ key, value }) => {
    const effect = Object.hasOwn(EFFECTS, key) && EFFECTS[key];
    return effect ? [{ node: value.parent ?? value, effect, when: value }] : [];
  });
}

function focusOf(links: readonly Link[], options: readonly Entry[], node: SyntaxNode): SyntaxNode | undefined {
  if (links.some(({ name }) => /^(only|f(it|test|describe|context))$/.test(name))) return node;
  const only = entryOf(options, "only");
  return only && conditionOf(only).length > 0 ? only.parent : undefined;
}

function tableOf(links: readonly Link[]): SyntaxNode[] | undefined {
  const table = links.find(({ name }) => name === "each" || name === "for")?.args?.[0];
  if (table?.type !== "template_string") return rowsOf(table);
  // A tagged template has one row on each line.
  const cells = table.namedChildren.filter(({ type }) => type === "template_substitution");
  return cells.filter((cell, index) => cell.line !== cells[index - 1]?.line);
}

/** ESLint's `ruleTester.run(name, rule, { valid, invalid })`. */
function ruleTester(args: readonly SyntaxNode[], options: readonly Entry[]): Site {
  const rows = ["valid", "invalid"].flatMap((key) => rowsOf(entryOf(options, key)) ?? []);
  return {
    kind: "test",
    name: stringOf(args[0]) ?? canonical(args[0]),
    body: args.at(-1),
    rows: rows.length ? rows : undefined,
  };
}

/** `{ code, only: true }` among a rule tester's cases. */
function focusedCase(node: SyntaxNode): Site | undefined {
  const entries = shapeAs(node, "record")?.entries;
  const [only, code] = [entryOf(entries, "only"), entryOf(entries, "code")];
  if (only?.type !== "true" || !code) return undefined;

  const isListed = node.parent?.type === "array" || node.parent?.type === "arguments";
  return isListed
    ? { kind: "suite", name: canonical(code).slice(0, 60), body: undefined, focus: only.parent }
    : undefined;
}
