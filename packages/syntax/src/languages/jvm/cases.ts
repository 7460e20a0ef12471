import { rowsOf } from "../../model/tables";
import { shapeAs, stringOf } from "../../shape";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { type Annotation, annotationsOf, argumentOf, valuesOf } from "./annotations";
import { linesOf } from "./made-nodes";
import { lastStep } from "./values";

const VALUE_KEYS = "value strings ints longs shorts bytes doubles floats chars booleans classes".split(" ");

/** The cases of a parameterised test; undefined unless all of them are written out in this file. */
export function casesOfMethod(method: SyntaxNode): SyntaxNode[] | undefined {
  const tables = annotationsOf(method).map((annotation) => casesFrom(annotation, method));
  const rows = tables.flatMap((table) => table ?? []);
  return rows.length > 0 && !tables.includes(undefined) ? rows : undefined;
}

/** JUnit 4 runs a whole class once for each of its `@Parameters`. */
export function casesOfClass(body: SyntaxNode): SyntaxNode[] | undefined {
  const companion = body.childOfType("companion_object")?.childOfType("class_body");
  const provider = [...body.children, ...(companion?.children ?? [])].find((member) =>
    annotationsOf(member).some(({ name, given }) => name === "Parameters" && given.every(({ key }) => key === "name")),
  );
  return casesIn(provider);
}

function casesFrom(annotation: Annotation, method: SyntaxNode): SyntaxNode[] | undefined {
  const provided = (name: string | undefined): SyntaxNode[] | undefined =>
    casesIn(method.file.memo(providersIn).get(name ?? ""));
  switch (annotation.name) {
    case "ValueSource":
    case "CsvSource": {
      const textBlock = argumentOf(annotation, "textBlock");
      return textBlock ? linesOf(textBlock) : valuesOf(annotation, ...VALUE_KEYS);
    }
    case "NullSource":
    case "EmptySource":
    case "NullAndEmptySource":
      return [annotation.node];
    case "EnumSource":
      return argumentOf(annotation, "mode") || !argumentOf(annotation, "names")
        ? undefined
        : valuesOf(annotation, "names");
    case "MethodSource":
    case "FieldSource": {
      const names = valuesOf(annotation, "value").map(stringOf);
      const tables = (names.length > 0 ? names : [shapeAs(method, "function")?.name]).map(provided);
      return tables.includes(undefined) ? undefined : tables.flatMap((table) => table ?? []);
    }
    default: {
      const provider = argumentOf(annotation, "dataProvider");
      if (provider) return provided(stringOf(provider));
      return annotation.name.endsWith("Source") ? undefined : [];
    }
  }
}

function casesIn(provider: SyntaxNode | undefined): SyntaxNode[] | undefined {
  const last = shapeAs(provider, "binding")?.value ?? lastStep(provider);
  const rows = rowsOf(last?.shape?.is === "exit" ? last.namedChildren.at(-1) : last);
  return rows?.length ? rows : undefined;
}

/** Fields and methods without parameters, by the name that an annotation would give. Namesakes are left out. */
function providersIn(file: SourceFile): Map<string, SyntaxNode | undefined> {
  const providers = new Map<string, SyntaxNode | undefined>();
  file.root.each((node) => {
    const { shape } = node;
    if (shape?.is !== "function" && shape?.is !== "binding") return true;
    const alias = annotationsOf(node).find(({ name }) => name === "DataProvider");
    const name = stringOf(alias && argumentOf(alias, "name")) ?? shape.name;
    const mayProvide = shape.is === "binding" || alias || shape.parameters.length === 0;
    if (name && mayProvide) providers.set(name, providers.has(name) ? undefined : node);
    return false;
  });
  return providers;
}
