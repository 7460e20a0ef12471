import type { Site, SkipMark } from "../../language";
import { resolveConstant } from "../../model/bindings";
import { canonical } from "../../model/canonical";
import { type CallShape, shapeAs, stringOf } from "../../shape";
import type { SyntaxNode } from "../../tree";

const DECLARATION = /^(F|P|X|Focus|Skip)?(Describe|Context|When|It|Specify|DescribeTable(?:Subtree)?|Convey)$/;
const SUITE = /^(Describe|Context|When|DescribeTableSubtree)$/;
const HOOK = /^(Just|Synchronized)?(Before|After)(Each|All|Suite)$/;

/** Ginkgo, Gomega and GoConvey are imported with a dot, or under any name. */
export function isGinkgoCall({ receiver }: CallShape, { file }: SyntaxNode): boolean {
  const modules = receiver ? [file.importOf(receiver.text)?.from ?? ""] : file.imports;
  return modules.some((from) => /ginkgo|gomega|goconvey/.test(from));
}

export function ginkgoSite(call: CallShape, node: SyntaxNode): Site | undefined {
  const [, prefix = "", word] = DECLARATION.exec(call.name) ?? [];
  if ((!word && !HOOK.test(call.name)) || !isGinkgoCall(call, node)) return undefined;
  const [title, ...rest] = call.args;
  const body = call.args.map((arg) => shapeAs(arg, "function")).find(Boolean)?.body;
  if (!word) return { kind: "hook", name: call.name, body };
  if (!title) return undefined;

  const entries = rest.filter((arg) => /^[FPX]?Entry$/.test(shapeAs(arg, "call")?.name ?? ""));
  const isPending = /^(P|X|Skip)$/.test(prefix) || rest.length === 0 || hasDecorator(node, "Pending");
  const isFocused = prefix.startsWith("F") || hasDecorator(node, "Focus");
  return {
    kind: SUITE.test(word) ? "suite" : "test",
    name: stringOf(resolveConstant(title)) ?? canonical(title),
    body: body ?? rest.find((arg) => !isDecorator(arg, "Pending|Focus")),
    skips: [...(isPending ? [{ node, effect: "skip" } as const] : []), ...entries.flatMap(pendingEntry)],
    focus: isFocused ? node : entries.find((entry) => isMarked(entry, /^F/, "Focus")),
    rows: entries.length > 0 ? entries : undefined,
  };
}

function pendingEntry(entry: SyntaxNode): SkipMark[] {
  const when = `the entry is ${canonical(shapeAs(entry, "call")?.args[0])}`;
  return isMarked(entry, /^[PX]/, "Pending") ? [{ node: entry, effect: "skip", when }] : [];
}

function isMarked(entry: SyntaxNode, prefix: RegExp, decorator: string): boolean {
  return prefix.test(shapeAs(entry, "call")?.name ?? "") || hasDecorator(entry, decorator);
}

function hasDecorator(call: SyntaxNode, name: string): boolean {
  return shapeAs(call, "call")?.args.some((arg) => isDecorator(arg, name)) ?? false;
}

function isDecorator({ shape }: SyntaxNode, names: string): boolean {
  return (shape?.is === "name" || shape?.is === "member") && names.split("|").includes(shape.name);
}
