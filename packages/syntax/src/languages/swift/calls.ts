import type { Entry, Shape } from "../../shape";
import type { SyntaxNode } from "../../tree";

interface Arguments {
  args: SyntaxNode[];
  named: Entry[];
}

/** A call, a macro (named with its `#`) or a generic type's initialiser. */
export function call(node: SyntaxNode): Shape | undefined {
  const suffix = node.childOfType("call_suffix", "constructor_suffix");
  const callee = node.namedChildren[0];
  const list = suffix?.childOfType("value_arguments");
  // The grammar takes a subscript for a call.
  if (!callee || !suffix || list?.children[0]?.type === "[") return undefined;
  const given = labelled([
    ...(list?.namedChildren.flatMap(({ children }) => children) ?? []),
    ...suffix.children.filter((part) => part !== list),
  ]);
  if (node.type === "macro_invocation") return { is: "call", name: `#${callee.text}`, ...given };
  const { shape } = callee;
  if (shape?.is === "member") return { is: "call", name: shape.name, receiver: shape.object, ...given };
  if (shape?.is !== "name") {
    const type = callee.childOfType("type_identifier");
    return { is: "call", name: type?.text ?? "", receiver: type ? undefined : callee, ...given };
  }
  const halts = shape.name === "exit" && /^(0|EXIT_SUCCESS)$/.test(given.args[0]?.text ?? "");
  return halts ? { is: "exit", how: "halt" } : { is: "call", name: shape.name, ...given };
}

/** Sorts a run of `value` and `label: value`. */
export function labelled(parts: readonly SyntaxNode[]): Arguments {
  const given: Arguments = { args: [], named: [] };
  for (const [at, value] of parts.entries()) {
    if (!value.named || parts[at + 1]?.type === ":") continue;
    const key = parts[at - 1]?.type === ":" ? parts[at - 2]?.text : undefined;
    if (key === undefined) given.args.push(value);
    else given.named.push({ key, value });
  }
  return given;
}

/** Whether the node is a statement, or its value is otherwise dropped. */
export function isStatement(node: SyntaxNode): boolean {
  const { parent } = node;
  return parent?.shape?.is === "wrapper" ? isStatement(parent) : parent?.shape?.is === "block";
}
