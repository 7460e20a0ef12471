import { rowsOf } from "../../model/tables";
import { shapeAs, stringOf } from "../../shape";
import type { SyntaxNode } from "../../tree";
import { memberNamed } from "../swift-csharp/members";
import { type Attribute, attributesOf } from "./attributes";
import { codeIn, simpleName } from "./calls";

const INLINE = /^(InlineData|InlineAutoData|TestCase|DataRow|Arguments)$/;
const SOURCED = /^(MemberData|ClassData|TestCaseSource|DynamicData|MethodDataSource|ValueSource)$/;

export function isCase({ name }: Attribute): boolean {
  return INLINE.test(name) || SOURCED.test(name);
}

/** Undefined unless all of a test's cases are written out in this file. */
export function rowsOfTest(method: SyntaxNode): SyntaxNode[] | undefined {
  const attributes = [method, ...codeIn(method.child("parameters"))].flatMap(attributesOf);
  const tables = attributes.filter((one) => isCase(one) || one.name === "Values").map(rowsOfAttribute);
  const rows = tables.every((table) => table !== undefined) ? tables.flat() : [];
  return rows.length > 0 ? rows : undefined;
}

function rowsOfAttribute({ name, node, args }: Attribute): SyntaxNode[] | undefined {
  if (name === "Values") return args;
  if (INLINE.test(name)) return [node];
  const [source] = args;
  const named = shapeAs(source, "call")?.args[0];
  const member = memberNamed(stringOf(source) ?? simpleName(named), node);
  return member && rowsOfMember(member);
}

function rowsOfMember(member: SyntaxNode): SyntaxNode[] | undefined {
  const results = member.all(({ type }) => type === "yield_statement" || type === "return_statement");
  const values = results.flatMap((result) => codeIn(result).slice(0, 1));
  if (results.some(({ type }) => type === "yield_statement")) {
    // A row that is yielded in a loop stands for any number of cases.
    return member.all(({ shape }) => shape?.is === "loop").length === 0 ? values : undefined;
  }
  const isFilledLater = member.all(({ shape }) => shape?.is === "call" && shape.name === "Add").length > 0;
  const value = shapeAs(member, "binding")?.value ?? values[0] ?? shapeAs(member, "function")?.body;
  return isFilledLater ? undefined : rowsOf(value);
}
