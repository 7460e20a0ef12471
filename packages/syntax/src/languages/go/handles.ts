import { shapeAs } from "../../shape";
import type { SyntaxNode } from "../../tree";

const HANDLE_TYPE = /\btesting\.(T|B|F|TB)$|(^|[.*])(TB|TestingT|C|CollectT|GinkgoTInterface)$/;

/** Whether this is the value through which a test fails or skips: `t`, `suite.T()` or `env.t`. */
export function isTestHandle(node: SyntaxNode | undefined): boolean {
  const shape = node?.shape;
  if (shape?.is === "call") return /^(Ginkgo)?TB?$/.test(shape.name) && shape.args.length === 0;
  if (shape?.is === "member") return /^(t|T|tb|TB)$/.test(shape.name);
  if (!node || shape?.is !== "name") return false;
  const parameter = parameterOf(node);
  return parameter ? HANDLE_TYPE.test(parameter.child("type")?.text ?? "") : shape.name === "t";
}

/** Whether this is the receiver of a testify suite's method, which has the assertions as methods of its own. */
export function isSuite(node: SyntaxNode | undefined): boolean {
  const parameter = node && parameterOf(node);
  if (!parameter) return false;
  if (/Suite$/.test(parameter.child("type")?.text ?? "")) return true;
  return parameter.parent?.field === "receiver" && node.file.imports.some((from) => from.endsWith("testify/suite"));
}

function parameterOf(use: SyntaxNode): SyntaxNode | undefined {
  const name = shapeAs(use, "name")?.name;
  if (name === undefined) return undefined;
  const owner = use.closest(({ shape }) => shape?.is === "function" && shape.parameters.includes(name));
  return [owner?.child("receiver"), owner?.child("parameters")]
    .flatMap((list) => list?.namedChildren ?? [])
    .find(({ children }) => children.some(({ type, text }) => type === "identifier" && text === name));
}
