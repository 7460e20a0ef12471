import type { Site, SkipMark } from "../../language";
import { mentionsOf, resolveConstant } from "../../model/bindings";
import { canonical } from "../../model/canonical";
import { type CallShape, type FunctionShape, shapeAs, stringOf } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { buildConstraint } from "./constraints";
import { ginkgoSite, isGinkgoCall } from "./ginkgo";
import { isSuite, isTestHandle } from "./handles";

const TEST = /^(Test|Fuzz)(?!\p{Ll})/u;
const EXAMPLE = /^Example(?!\p{Ll})/u;
const SUITE_HOOK = /^(Set[Uu]p|TearDown)(Test|SubTest|Suite)$|^(Before|After)Test$/;
/** What people rename a test to so that it stops running. */
const PARKED = /^\w{1,12}Test[A-Z_]|^test[A-Z_]/;

export function siteOf(node: SyntaxNode, parent: Site | undefined): Site | undefined {
  const { shape } = node;
  if (shape?.is === "function") return declaredBy(shape, node);
  if (shape?.is !== "call") return undefined;
  return shape.name === "Run" ? subtest(shape, node, parent) : ginkgoSite(shape, node);
}

export function skipOf(node: SyntaxNode): SkipMark | undefined {
  if (node.type === "package_clause") return buildConstraint(node);
  if (node.type === "block") return neverRunsTests(node) ? { node, effect: "skip" } : undefined;
  if (node.shape?.is !== "call") return undefined;
  const { name, receiver, args } = node.shape;
  if (name === "If" && receiver?.text === "skip" && args[1]) return { node, effect: "skip", when: args[1] };
  const skips = /^Skip(f|Now)?$/.test(name) && (isTestHandle(receiver) || isGinkgoCall(node.shape, node));
  return skips ? { node, effect: "skip" } : undefined;
}

function declaredBy({ name = "", body }: FunctionShape, node: SyntaxNode): Site | undefined {
  const parameters = node.child("parameters")?.namedChildren ?? [];
  const type = parameters[0]?.child("type")?.text ?? "";
  if (node.type === "method_declaration") {
    if (SUITE_HOOK.test(name)) return { kind: "hook", name, body };
    const isTest = name.startsWith("Test") && !node.child("result") && /^$|\b[TC]$/.test(type);
    return isTest ? { kind: "test", name, body } : undefined;
  }
  if (name === "TestMain" && type.endsWith("M")) return { kind: "hook", name, body };
  if (EXAMPLE.test(name)) return example(name, body);
  return TEST.test(name) && parameters.length === 1
    ? { kind: "test", name, body, rows: seedsOf(name, body) }
    : undefined;
}

/** An example is only compiled, unless it states its output. */
function example(name: string, body: SyntaxNode | undefined): Site | undefined {
  const comments = body?.file.comments.filter((comment) => body.contains(comment)) ?? [];
  const start = comments.findLastIndex(({ text }) => /^\/\/\s*(unordered )?output:/i.test(text));
  const node = comments[start];
  return node && { kind: "test", name, body, claims: [{ node, meaning: "snapshot", expected: comments.slice(start) }] };
}

function seedsOf(name: string, body: SyntaxNode | undefined): SyntaxNode[] | undefined {
  if (!name.startsWith("Fuzz")) return undefined;
  const seeds = body?.all(({ shape }) => shape?.is === "call" && shape.name === "Add" && isTestHandle(shape.receiver));
  return seeds?.length ? seeds : undefined;
}

function subtest({ receiver, args }: CallShape, node: SyntaxNode, parent: Site | undefined): Site | undefined {
  const [title, run] = args;
  if (!title || !run || !(isTestHandle(receiver) || isSuite(receiver))) return undefined;
  const owner = shapeAs(
    node.closest(({ type }) => type === "function_declaration"),
    "function",
  );
  const ownerName = owner?.name ?? "";
  if (ownerName.startsWith("Benchmark")) return undefined;
  const isParked = !parent && owner?.parameters.length === 1 && PARKED.test(ownerName);
  return {
    kind: "test",
    // Every table's loop says `tt.name`, which alone tells no test from another.
    name: stringOf(resolveConstant(title)) ?? `${parent?.name ?? ownerName}/${canonical(title).replaceAll(" ", "")}`,
    body: shapeAs(run, "function")?.body ?? run,
    uncollected: isParked && mentionsOf(ownerName, node.file) === 1 ? `nothing calls ${ownerName}` : undefined,
  };
}

/** A `TestMain` that does nothing with its `m` passes without running any test. */
function neverRunsTests(body: SyntaxNode): boolean {
  const main = shapeAs(body.parent, "function");
  if (main?.name !== "TestMain" || !body.parent?.child("parameters")?.text.includes("testing.M")) return false;
  return body.all(({ type, text }) => type === "identifier" && text === main.parameters[0]).length === 0;
}
