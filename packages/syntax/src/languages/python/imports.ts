import type { Language } from "../../language";
import { resolveConstant } from "../../model/bindings";
import { chainOf, type Shape } from "../../shape";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { nameSet } from "../../vocabulary";
import { decoratorsOf, membersOf, nameOf, parametersOf } from "./definitions";

/** Stands for wherever pytest finds a fixture: any `conftest.py` above the test, or a plugin. */
export const FIXTURES = ".<fixtures>";

const OWN_FIXTURES = nameSet(`self cls request monkeypatch mocker tmp_path tmp_path_factory tmpdir capsys capfd caplog
  recwarn subtests snapshot`);
const MAX_ALIASES = 4;

export const importShapes: Language["shapes"] = {
  import_statement: (node) => moduleImport(node.child("name")),
  import_from_statement: (node) => {
    const imported = node.children.filter(({ field }) => field === "name");
    const names = Object.fromEntries(imported.map((one) => [(one.child("alias") ?? one).text, originalName(one)]));
    return { is: "import", from: node.child("module_name")?.text ?? "", names };
  },
  future_import_statement: () => ({ is: "import", from: "__future__" }),
  dotted_name: importedName,
  aliased_import: importedName,
  parameters: (node) => (asksForFixtures(node.parent) ? { is: "import", from: FIXTURES } : undefined),
};

/** What a reference or a call names, through imports and aliases: `pytest.mark.skip` for `m.skip(...)`. */
export function qualifiedName(node: SyntaxNode, aliases = 0): string {
  const [first, ...rest] = chainOf(node);
  if (!first) return "";
  const start = first.node.child("function") ?? first.node;
  const value = resolveConstant(start);
  const imported = node.file.importOf(first.name);
  let head = first.name;
  if (imported) head = imported.name === "*" ? imported.from : `${imported.from}.${imported.name}`;
  else if (value !== start && value.type === "attribute" && aliases < MAX_ALIASES)
    head = qualifiedName(value, aliases + 1);
  return [head, ...rest.map(({ name }) => name)].join(".");
}

function originalName(node: SyntaxNode): string {
  return (node.child("name") ?? node).text;
}

function moduleImport(node: SyntaxNode | undefined): Shape | undefined {
  const alias = node?.child("alias")?.text;
  return node && { is: "import", from: originalName(node), names: alias ? { [alias]: "*" } : {} };
}

/** In `from shop import cart`, `cart` may be a module of its own. */
function importedName(node: SyntaxNode): Shape | undefined {
  if (node.field !== "name") return undefined;
  if (node.parent?.type === "import_statement") return moduleImport(node);
  const from = node.parent?.child("module_name")?.text;
  return from ? { is: "import", from: `${from}${from.endsWith(".") ? "" : "."}${originalName(node)}` } : undefined;
}

function asksForFixtures(func: SyntaxNode | undefined): boolean {
  if (!func?.parent) return false;
  const decorators = decoratorsOf(func.parent)
    .map(({ text }) => text)
    .join();
  if (!nameOf(func).startsWith("test") && !decorators.includes("fixture")) return false;
  const known = func.file.memo(topLevelNames);
  return parametersOf(func).some((name) => !OWN_FIXTURES.has(name) && !known.has(name) && !decorators.includes(name));
}

function topLevelNames(file: SourceFile): Set<string> {
  return new Set(membersOf(file.root).map(nameOf));
}
