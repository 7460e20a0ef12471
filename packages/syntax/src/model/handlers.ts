import type { TryShape } from "../shape";
import type { SyntaxNode } from "../tree";

const ONLY_LOGS =
  /^(log|logf|warn|warning|info|debug|trace|print|printf|println|puts|printStackTrace|WriteLine|NSLog)$/i;

/** Whether a failed assertion in the body would be caught and then forgotten. */
export function swallowsFailures({ handlers }: TryShape): boolean {
  const handler = handlers.find(({ catchesFailures }) => catchesFailures);
  return handler !== undefined && !handler.body?.all(mayReport).length;
}

/** Rethrowing, asserting, storing the error or handing it on can all still fail the test. */
function mayReport(node: SyntaxNode): boolean {
  const { shape, file } = node;
  if (file.language.skipOf(node) || node.closest((outer) => file.language.skipOf(outer) !== undefined)) return false;
  if (shape?.is === "exit") return shape.how === "throw";
  if (file.language.claimsOf(node)) return true;
  if (shape?.is !== "call") return shape?.is === "binding";
  const isOutput = ONLY_LOGS.test(shape.name) || /^(console|logger|log|logging)$/.test(shape.receiver?.text ?? "");
  return !isOutput && !node.closest((outer) => outer.shape?.is === "call" && ONLY_LOGS.test(outer.shape.name));
}
