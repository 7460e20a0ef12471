import { posix } from "node:path";
import { groupBy } from "@proofmark/core";
import type { FileFacts } from "../../facts";
import type { Discovery, Site, SkipMark } from "../../language";
import { conditionOf } from "../../model/conditions";
import { type CallShape, entryOf, shapeAs, stringOf } from "../../shape";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { argumentsOf, blockOf } from "./nodes";
import { metadataOf, metadataSkips } from "./skips";

const TEST = /^[xf]?(it|its|specify|example|scenario)$|^(test|should|focus|skip|pending)$/;
const SUITE = /^[xf]?(describe|context|feature)$|^(example_group|sub_test_case)$/;
const SHARED = /^shared_(examples(_for)?|context)$/;
const INCLUDES = /^(it_behaves_like|it_should_behave_like|include_examples)$/;
const HOOK = /^((prepend_|append_)?(before|after)|around|setup|teardown|background)$/;
const SHARED_PREFIX = "shared ";
const INCLUDED_PREFIX = "behaves like ";

export function discovery(path: string, { units }: FileFacts): Discovery {
  if (/^test_.*\.rb$|_(spec|test)\.rb$/.test(posix.basename(path))) return "found";
  // Shared examples and a module's tests run wherever they are included.
  const isIncluded = units.some(({ kind, name }) => kind === "suite" && name.startsWith(SHARED_PREFIX));
  return path.endsWith(".rb") && (isIncluded || /(^|\/)(spec|tc)_|_tests\.rb$|_cases?\.rb$/.test(path))
    ? "depends-on-config"
    : "not-found";
}

export function siteOf(node: SyntaxNode, parent: Site | undefined): Site | undefined {
  // Inside a test, `before` and `context` belong to the code under test.
  if (parent && parent.kind !== "suite" && !parent.name.startsWith(INCLUDED_PREFIX)) return undefined;
  if (node.type === "class" || node.type === "module") return typeSite(node);
  if (node.type === "method") return parent && methodSite(node);
  const call = node.type === "call" ? shapeAs(node, "call") : undefined;
  return call && /^((::)?RSpec|Minitest::Spec)?$/.test(call.receiver?.text ?? "")
    ? blockSite(call, node, parent)
    : undefined;
}

function typeSite(node: SyntaxNode): Site | undefined {
  const [name, body, base] = [node.child("name")?.text ?? "", node.child("body"), node.child("superclass")];
  const declaresTests = body?.children.some((member) => isTestMethod(member) || /^(test|it) ["']/.test(member.text));
  if (!declaresTests && !/Test|Spec/.test(base?.text ?? "")) return undefined;
  if (node.type === "module") return { kind: "suite", name: SHARED_PREFIX + name, body };
  const isReopened = (node.file.memo(definitions).get(name)?.length ?? 0) > 1;
  return {
    kind: "suite",
    name,
    body,
    unconventional: base || isReopened ? undefined : `${name} inherits from no test class`,
  };
}

function methodSite(node: SyntaxNode): Site | undefined {
  const [name, body] = [node.child("name")?.text ?? "", node.child("body")];
  if (/^(before_|after_)?(setup|teardown)$/.test(name)) return { kind: "hook", name, body };
  if (!isTestMethod(node)) return undefined;
  const rows = precedingCalls(node, "data").flatMap((data) => {
    const given = argumentsOf(data);
    return given.every(({ type }) => type === "pair") ? given : [data];
  });
  // Only test-unit's `data` hands a test an argument.
  if (rows.length === 0 && node.child("parameters")?.childOfType("identifier")) return undefined;
  return {
    kind: "test",
    name,
    body,
    focus: focusBefore(node),
    rows: rows.length > 0 ? rows : undefined,
    uncollected: whyHidden(node, name),
  };
}

function isTestMethod(node: SyntaxNode): boolean {
  return node.type === "method" && /^test_/.test(node.child("name")?.text ?? "");
}

function whyHidden(method: SyntaxNode, name: string): string | undefined {
  const namesakes = method.file.memo(definitions).get(name) ?? [];
  if (namesakes.some(({ parent, start }) => parent === method.parent && start > method.start)) {
    return `a later definition of ${name} replaces it`;
  }
  const siblings = method.parent?.children ?? [];
  const section = siblings.findLast(
    ({ type, text, end }) => type === "identifier" && end <= method.start && /^(public|private|protected)$/.test(text),
  );
  const named = siblings.find(
    (other) => other.type === "call" && argumentsOf(other).some(({ text }) => text === `:${name}`),
  );
  const visibility = [section, named, method.parent?.parent].map((node) => shapeAs(node, "call")?.name);
  return visibility.some((word) => word === "private" || word === "protected") ? "it is not public" : undefined;
}

function definitions(file: SourceFile): Map<string, SyntaxNode[]> {
  const declared = file.root.all(({ type, named }) => named && (type === "method" || type === "class"));
  return groupBy(declared, (node) => node.child("name")?.text ?? "");
}

function blockSite(call: CallShape, node: SyntaxNode, parent: Site | undefined): Site | undefined {
  const block = blockOf(node);
  const body = block?.child("body");
  const [title] = call.args.filter((arg) => arg !== block);
  const name = stringOf(title) ?? (title?.type === "string" ? title.text.slice(1, -1) : (title?.text ?? "(untitled)"));
  if (HOOK.test(call.name)) return block && parent && { kind: "hook", name: call.name, body };
  if (INCLUDES.test(call.name)) return inclusionSite(name, node, body);
  if (call.name === "define_method" && name.startsWith("test_")) return { kind: "test", name, body };

  const kind = SUITE.test(call.name) || SHARED.test(call.name) ? "suite" : TEST.test(call.name) && "test";
  if (!kind || (!block && !isPlaceholder(call, node, title))) return undefined;
  const metadata = metadataOf(call);
  const skips = [...prefixSkips(call.name, node), ...metadataSkips(metadata)];
  if (!block && skips.length === 0 && !node.child("arguments")?.childOfType("block_argument"))
    skips.push({ node, effect: "todo" });
  const focus = entryOf(metadata, "focus");
  const isFocused = /^f(?!eature)/.test(call.name) || (focus && conditionOf(focus).length > 0);
  return {
    kind,
    name: SHARED.test(call.name) ? SHARED_PREFIX + name : name,
    body,
    skips,
    focus: isFocused ? node : focusBefore(node),
  };
}

/** `it_behaves_like "a cart"` claims all that those examples do, wherever they are written. */
function inclusionSite(name: string, node: SyntaxNode, body: SyntaxNode | undefined): Site {
  return {
    kind: "test",
    name: INCLUDED_PREFIX + name,
    body: body ?? node.child("arguments"),
    claims: [{ node, meaning: "other", matcher: INCLUDED_PREFIX + name }],
  };
}

/** `it "is still to be written"`. Inside a method or a `let`, `skip "why"` is a skip and declares nothing. */
function isPlaceholder({ name }: CallShape, node: SyntaxNode, title: SyntaxNode | undefined): boolean {
  const around = node.closest(({ shape }) => shape?.is === "function" || shape?.is === "type");
  const isInGroup =
    around?.shape?.is === "type" || /describe|context|feature|shared/.test(shapeAs(around?.parent, "call")?.name ?? "");
  return title?.type === "string" && name !== "should" && TEST.test(name) && isInGroup;
}

function prefixSkips(name: string, node: SyntaxNode): SkipMark[] {
  if (name === "pending") return [{ node, effect: blockOf(node) ? "expected-failure" : "todo" }];
  return name === "skip" || name.startsWith("x") ? [{ node, effect: "skip" }] : [];
}

/** minitest-focus: `focus` on the line before a test, or in front of it. */
function focusBefore(node: SyntaxNode): SyntaxNode | undefined {
  const outer = node.parent?.type === "argument_list" ? node.parent.parent : undefined;
  return shapeAs(outer, "call")?.name === "focus"
    ? outer
    : precedingCalls(node, "focus").find(({ type }) => type === "identifier");
}

/** The unbroken run of calls of that name just before a node. */
function precedingCalls(node: SyntaxNode, name: string): SyntaxNode[] {
  const siblings = node.parent?.children ?? [];
  const end = siblings.indexOf(node);
  let start = end;
  while (shapeAs(siblings[start - 1], "call")?.name === name) start--;
  return siblings.slice(start, end);
}
