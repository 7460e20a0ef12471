import { messageOf, parseYaml } from "@proofmark/core";
import { findNodeAtLocation, getNodeValue, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { type Format, lineBySearch, lineFinder, unreadable } from "./document";

/** With comments and trailing commas, as most tools allow. */
export const json: Format = (file) => {
  const lineAt = lineFinder(file.text);
  const errors: ParseError[] = [];
  const tree = parseTree(file.text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) throw unreadable(file, lineAt(error.offset), printParseErrorCode(error.error));
  const lineOf = (path: readonly (string | number)[]): number => {
    const node = tree && findNodeAtLocation(tree, [...path]);
    if (node) return lineAt(node.parent?.type === "property" ? node.parent.offset : node.offset);
    return path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
  };
  return { value: tree ? getNodeValue(tree) : {}, lineOf };
};

export const yaml: Format = ({ path, text }) => parseYaml(text, path, "CONFIG_UNREADABLE");

/** For files such as `.eslintrc`, which may be either. */
export const jsonOrYaml: Format = (file, context) => (/^\s*(\{|\/[/*])/.test(file.text) ? json : yaml)(file, context);

export const toml: Format = (file) => {
  try {
    const value = parseToml(file.text);
    return { value, lineOf: lineBySearch(file.text, value) };
  } catch (error) {
    throw unreadable(file, error instanceof TomlError ? error.line : 1, messageOf(error).split("\n")[0] ?? "");
  }
};
