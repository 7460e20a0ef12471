import type { FileFacts } from "../../facts";
import type { Discovery, Site, SkipMark } from "../../language";
import { rowsOf } from "../../model/tables";
import { shapeAs, stringOf } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { classIn, type Tag, tagsOf } from "./metadata";

const HOOK = /^(setup|teardown|setupbeforeclass|teardownafterclass|assert(pre|post)conditions|_before|_after)$/;
const HOOK_TAG = /^(before|after)(class)?$/;
/** Names of classes that runners load by their file's name, or that are written to be extended. */
const TEST_CLASS = /(Tests?(Case|Base)?|Cest)$|^(Tests?|Base|Abstract)|_Tests?_/;

export function phpunitSite(node: SyntaxNode, parent: Site | undefined): Site | undefined {
  if (node.type === "class_declaration" || node.type === "trait_declaration") return suite(node);
  return node.type === "method_declaration" && parent && parent.body === node.parent ? method(node, parent) : undefined;
}

export function skipOf(node: SyntaxNode): SkipMark | undefined {
  const name = node.shape?.is === "call" ? node.shape.name : "";
  if (/^(markTestSkipped|SkippedTest(Suite)?Error|SkippedWithMessageException)$/.test(name)) {
    return { node, effect: "skip" };
  }
  return name === "markTestIncomplete" ? { node, effect: "todo" } : undefined;
}

export function discovery(path: string, { units }: FileFacts): Discovery {
  if (/(Test|Cest)\.php$/.test(path)) return "found";
  // Under any other name, a file is loaded only for the base class or trait in it.
  const isShared = units.some(({ kind, name }) => kind === "suite" && path.endsWith(`${name}.php`));
  return isShared || /(^|\/)tests?[-_][^/]*\.php$/.test(path) ? "depends-on-config" : "not-found";
}

function suite(node: SyntaxNode): Site | undefined {
  const name = node.child("name")?.text ?? "";
  const isTrait = node.type === "trait_declaration";
  if (!isTrait && !node.childOfType("base_clause") && !name.endsWith("Cest")) return undefined;
  const isFound = isTrait || node.childOfType("abstract_modifier") || TEST_CLASS.test(name);
  return {
    kind: "suite",
    name,
    body: node.child("body"),
    skips: requirements(tagsOf(node)),
    unconventional: isFound ? undefined : "the name of its class does not end in Test",
  };
}

function method(node: SyntaxNode, owner: Site): Site | undefined {
  const [name = "", body] = [node.child("name")?.text, node.child("body")];
  if (!body) return undefined;
  const tags = tagsOf(node);
  if (HOOK.test(name.toLowerCase()) || tags.some((tag) => HOOK_TAG.test(tag.name))) return { kind: "hook", name, body };

  const visibility = node.childOfType("visibility_modifier")?.text.toLowerCase() ?? "public";
  const isScenario = owner.name.endsWith("Cest") && visibility === "public" && !name.startsWith("_");
  if (!name.startsWith("test") && !isScenario && !tags.some((tag) => tag.name === "test")) return undefined;
  // A provider named `testCases`, or a private `testWith($input)`, serves tests and is not one.
  const takesInput = shapeAs(node, "function")?.parameters.length !== 0 && tags.length === 0;
  if (visibility === "public" ? node.childOfType("static_modifier") && casesIn(body) : takesInput) return undefined;
  return {
    kind: "test",
    name,
    body,
    skips: requirements(tags),
    rows: casesOf(tags, node),
    claims: tags.flatMap(expectedException),
    uncollected: visibility === "public" ? undefined : `it is ${visibility}`,
  };
}

/** `#[RequiresPhp('8.2')]` and `@requires PHP 8.2` give the same condition. */
function requirements(tags: readonly Tag[]): SkipMark[] {
  return tags.flatMap(({ name, node, args }): SkipMark[] => {
    if (name === "skip" || name === "incomplete") return [{ node, effect: "skip" }];
    if (!name.startsWith("requires")) return [];
    const words = [name, ...args.slice(0, name === "requires" ? 1 : undefined).map(({ text }) => text)];
    return [
      {
        node,
        effect: "skip",
        when: words
          .join("")
          .toLowerCase()
          .replace(/[\s'"]/g, ""),
        unless: true,
      },
    ];
  });
}

function expectedException({ name, node, args: [text] }: Tag): NonNullable<Site["claims"]> {
  if (!name.startsWith("expectedexception") || !text) return [];
  return [{ meaning: "throws", node, expected: [name === "expectedexception" ? classIn(text) : text] }];
}

/** Undefined unless every source of cases is written out in this class. */
function casesOf(tags: readonly Tag[], test: SyntaxNode): SyntaxNode[] | undefined {
  const tables = tags.flatMap(({ name, node, args }) => {
    if (/^(testwith(json)?|examples?)$/.test(name)) {
      return [node.type === "attribute" ? args.slice(0, 1) : args.filter(({ text }) => /^[[{]/.test(text))];
    }
    if (!name.startsWith("dataprovider")) return [];
    const provider = stringOf(args[0])?.replace(/\(\)$/, "");
    return [casesIn(test.parent?.children.find((member) => member.child("name")?.text === provider)?.child("body"))];
  });
  return tables.length > 0 && tables.every((rows) => rows !== undefined) ? tables.flat() : undefined;
}

/** What a provider returns or yields. */
export function casesIn(body: SyntaxNode | undefined): SyntaxNode[] | undefined {
  if (body?.shape?.is !== "block") return rowsOf(body);
  const statements = body.namedChildren;
  const returned = statements.find(({ type }) => type === "return_statement");
  const yields = body.all(({ type }) => type === "yield_expression");
  if (yields.length === 0) {
    const value = returned?.namedChildren[0];
    // An array behind a variable is usually added to.
    return value?.type === "variable_name" ? undefined : rowsOf(value);
  }
  if (yields.some((one) => one.childOfType("yield from") || one.closest(isLoop))) return undefined;
  return yields.filter(({ start }) => !returned || start < returned.start).flatMap((one) => one.namedChildren);
}

function isLoop({ shape }: SyntaxNode): boolean {
  return shape?.is === "loop";
}
