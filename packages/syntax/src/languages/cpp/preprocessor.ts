import type { Inertness } from "../../facts";
import type { Language } from "../../language";
import type { Shape } from "../../shape";
import * as build from "../../shape-builders";
import type { SourceFile } from "../../source-file";
import { SyntaxNode } from "../../tree";

export const preprocessorShapes: Language["shapes"] = {
  preproc_include: (node) => ({ is: "import", from: node.child("path")?.text.slice(1, -1) ?? "" }),
  ...build.forTypes("preproc_def preproc_function_def", definition),
  preproc_arg: (node) => {
    const text = node.text.trim();
    if (/^"[^"]*"$/.test(text)) return build.quoted(text.slice(1, -1));
    return /^-?\d[\w.]*$/.test(text) ? build.number(node) : undefined;
  },
  // `#if defined(X)` is `#ifdef X`.
  preproc_defined: build.wrapper,
  ...build.forTypes("preproc_if preproc_ifdef preproc_elif preproc_elifdef", conditional),
  ...build.forTypes("preproc_else group", build.block),
};

/** A macro that the file itself defines as nothing checks nothing, and neither does `assert` after `NDEBUG`. */
export function inertnessOf(macro: string, use: SyntaxNode): Inertness | undefined {
  const definitions = use.file.memo(topLevelDefinitions);
  if (macro === "assert" && definitions.has("NDEBUG")) return "unreachable";
  const own = definitions.get(macro);
  const body = own?.child("value")?.text.replace(/[\s()\\;{}]/g, "") ?? "";
  return own && own.end <= use.start && /^(void0?|0|dowhile(0|false))?$/.test(body) ? "redefined" : undefined;
}

function topLevelDefinitions({ root }: SourceFile): Map<string, SyntaxNode> {
  const definitions = new Map<string, SyntaxNode>();
  for (const node of root.children) {
    if (node.type.startsWith("preproc") && node.shape?.is === "binding") definitions.set(node.shape.name, node);
    else if (node.child("directive")?.text === "#undef") definitions.delete(node.child("argument")?.text.trim() ?? "");
  }
  return definitions;
}

/** Never constant: the build, or another branch, may define it otherwise. */
function definition(node: SyntaxNode): Shape | undefined {
  const name = node.child("name")?.text;
  return name === undefined ? undefined : { is: "binding", name, value: node.child("value") };
}

function conditional(node: SyntaxNode): Shape | undefined {
  const condition = node.child("condition") ?? node.child("name");
  if (!condition) return undefined;
  const first = groupOf(
    node,
    node.namedChildren.filter(({ field }) => !field),
  );
  const other = node.child("alternative");
  const [whenTrue, whenFalse] = node.children[0]?.type.endsWith("ndef") ? [other, first] : [first, other];
  return { is: "if", condition, whenTrue, whenFalse };
}

/** A block of statements to which the grammar gives no node of their own. */
export function groupOf(owner: SyntaxNode, members: readonly SyntaxNode[]): SyntaxNode {
  const [start = owner.end, end = owner.end] = [members[0]?.start, members.at(-1)?.end];
  const group = new SyntaxNode(owner.file, owner, "group", undefined, true, start, end);
  for (const member of members) group.adopt(member);
  return group;
}
