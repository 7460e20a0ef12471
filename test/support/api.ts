import path from "node:path";
import ts from "typescript";
import { PACKAGES, ROOT } from "./workspace";

const { factory } = ts;
const typesOf = (name) => path.join(ROOT, "packages", name, "types");
const entryOf = (name) => path.join(typesOf(name), "index.d.ts");

const program = ts.createProgram(PACKAGES.map(entryOf), {
  strict: true,
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.NodeNext,
  lib: ["lib.es2023.d.ts"],
  types: ["node"],
});
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
const WHOLE =
  ts.NodeBuilderFlags.NoTruncation | ts.NodeBuilderFlags.MultilineObjectLiterals | ts.NodeBuilderFlags.InTypeAlias;

const resolved = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const byName = ([a], [b]) => (a < b ? -1 : Number(a > b));
const isString = (node) => ts.isLiteralTypeNode(node) && ts.isStringLiteral(node.literal);
const keyOf = (words) => words.toSorted().join("|");

function exportsOf(name) {
  const entry = program.getSourceFile(entryOf(name));
  if (!entry) throw new Error(`${entryOf(name)} is missing. Run \`node scripts/declarations.mjs\`.`);
  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(entry))
    .map((symbol) => [symbol.name, resolved(symbol)]);
}

/** Inference spells out core's long lists of words, such as the kinds of finding, wherever they are used. */
const CORE_WORDS = new Map(
  exportsOf("core").flatMap(([name, symbol]) => {
    const { types = [] } = symbol.flags & ts.SymbolFlags.TypeAlias ? checker.getDeclaredTypeOfSymbol(symbol) : {};
    return types.length > 5 && types.every((type) => type.isStringLiteral())
      ? [[keyOf(types.map(({ value }) => value)), name]]
      : [];
  }),
);

/** The compiler orders a union by what it happened to read first, so the words in one are sorted. */
function tidy(node) {
  const visited = ts.visitEachChild(node, tidy, undefined);
  if (!ts.isUnionTypeNode(visited)) return visited;
  const words = visited.types
    .filter(isString)
    .map(({ literal }) => literal.text)
    .sort();
  const known = CORE_WORDS.get(keyOf(words));
  const first = known
    ? [factory.createTypeReferenceNode(known)]
    : words.map((word) => factory.createLiteralTypeNode(factory.createStringLiteral(word)));
  return factory.createUnionTypeNode([...first, ...visited.types.filter((type) => !isString(type))]);
}

/** A long text is not part of an API, and a long union gets a line for each word, so that a diff shows which. */
function print(node, file) {
  const text = printer.printNode(ts.EmitHint.Unspecified, tidy(node), file);
  return text
    .replace(/^(export )?(declare )?/, "")
    .replace(/import\("[^"]*"\)\./g, "")
    .replace(/^ +/gm, (indent) => indent.slice(indent.length / 2))
    .replace(/^(\w+) = ".{80,}"$/, "$1: string")
    .replace(/^( *).*" \| ".*$/gm, (line, indent) =>
      line.length > 160 ? line.replaceAll(' | "', `\n${indent}  | "`) : line,
    );
}

/** What a zod schema parses to, which is a fraction of its own type. */
function outputOf(declaration) {
  if (!ts.isVariableDeclaration(declaration)) return undefined;
  const type = checker.getTypeAtLocation(declaration);
  const output = type.getProperty("_zod") && type.getProperty("_output");
  return output && checker.typeToTypeNode(checker.getTypeOfSymbol(output), undefined, WHOLE);
}

function symbolsIn(node) {
  const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
  const found = symbol ? [resolved(symbol)] : [];
  ts.forEachChild(node, (child) => void found.push(...symbolsIn(child)));
  return found;
}

const isTopLevel = (node) => ts.isVariableDeclaration(node) || (node.parent && ts.isSourceFile(node.parent));

/** A package's exports with their declared types, then the types of its own that those mention. */
export function apiOf(name) {
  const exported = exportsOf(name);
  const isOwn = (node) => isTopLevel(node) && path.resolve(node.getSourceFile().fileName).startsWith(typesOf(name));
  const reached = new Set(exported.map(([, symbol]) => symbol));
  const texts = new Map();
  for (const symbol of reached) {
    const declarations = (symbol.declarations ?? []).filter(isOwn).map((node) => {
      const output = outputOf(node);
      if (output) return `const ${symbol.name}: Schema<${print(output, node.getSourceFile())}>;`;
      for (const mentioned of symbolsIn(node)) reached.add(mentioned);
      const text = print(node, node.getSourceFile());
      return ts.isVariableDeclaration(node) ? `const ${text};` : text;
    });
    if (declarations.length > 0) texts.set(symbol, declarations.join("\n"));
  }

  const shown = exported.sort(byName).map(([as, symbol]) => {
    const specifier = as === symbol.name ? as : `${symbol.name} as ${as}`;
    if (texts.has(symbol))
      return as === symbol.name ? `export ${texts.get(symbol)}` : `export { ${specifier} };\n${texts.get(symbol)}`;
    const [owner] = path
      .relative(path.join(ROOT, "packages"), symbol.declarations[0].getSourceFile().fileName)
      .split(path.sep);
    return `export { ${specifier} } from "@proofmark/${owner}";`;
  });
  const mentioned = [...texts].filter(([symbol]) => !exported.some(([, other]) => other === symbol));
  const rest = mentioned
    .map(([symbol, text]) => [`${symbol.name} ${text}`, text])
    .sort(byName)
    .map(([, text]) => text);
  return `${[...shown, ...(rest.length > 0 ? ["\n// Mentioned above, and not exported", ...rest] : [])].join("\n")}\n`;
}
