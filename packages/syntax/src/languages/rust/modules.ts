import { posix } from "node:path";
import type { Module } from "../../facts";
import { either } from "../../model/conditions";
import { stringOf } from "../../shape";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { attributesOf, leftOutWhen } from "./attributes";
import { isTestOnly } from "./tests";

/** Cargo builds each of these as a crate of its own, whether or not anything declares it. */
const TARGET = /^(?!(.*\/)?src\/)(.*\/)?(tests|benches|examples)\/[^/]+\.rs$|(^|\/)src\/bin\/[^/]+\.rs$/;
const OWNS_ITS_FOLDER = /(^|\/)(lib|main|mod)\.rs$/;
const LOADING_MACRO = /^(include|automod::dir)!|\bmod \$?\w+;/;

/** Each `mod name;`, and each macro that may stand for some. */
export function modulesOf({ root }: SourceFile): Module[] {
  return root.all(loadsFiles).map((node) => {
    const attributes = attributesOf(node);
    const path = attributes.find((attribute) => attribute.path === "path");
    return {
      ...node.spot,
      name: node.type === "mod_item" && node.parent === root ? node.child("name")?.text.replace(/^r#/, "") : undefined,
      path: stringOf(path?.value),
      forTests: isTestOnly(node),
      leftOut: attributes.map(leftOutWhen).reduce(either, []),
    };
  });
}

export function locateModule({ name, path }: Module, declarer: string): string[] {
  if (name === undefined) return [];
  const isRoot = OWNS_ITS_FOLDER.test(declarer) || TARGET.test(declarer);
  const stem = posix.join(isRoot ? posix.dirname(declarer) : declarer.replace(/\.rs$/, ""), name);
  const paths = path === undefined ? [`${stem}.rs`, `${stem}/mod.rs`] : [posix.join(posix.dirname(declarer), path)];
  return paths.filter((one) => !TARGET.test(one) && !one.startsWith("../"));
}

function loadsFiles(node: SyntaxNode): boolean {
  if (node.type === "mod_item") return !node.child("body");
  return (node.type === "macro_invocation" || node.type === "macro_definition") && LOADING_MACRO.test(node.text);
}
