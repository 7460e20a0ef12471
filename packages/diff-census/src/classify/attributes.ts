import { type FileSource, globMatcher, ProofmarkError, readText } from "@proofmark/core";
import type { RoleAttributes } from "./role";
import { folderOf, nameOf } from "./words";

interface AttributeRule {
  matches(path: string): boolean;
  sets: RoleAttributes;
}

const ATTRIBUTE = /^([-!]?)linguist-(generated|vendored)(?:=(.*))?$/;
const PATTERN_AND_REST = /^(?:"([^"]*)"|(\S+))\s(.*)$/;

/** Looks up a path in the `.gitattributes` files of one tree. Each folder is read once. */
export function attributesIn(source: FileSource | undefined): (path: string) => Promise<RoleAttributes> {
  const known = new Map<string, Promise<AttributeRule[]>>();

  function rulesFor(folder: string): Promise<AttributeRule[]> {
    const rules = known.get(folder) ?? readRules(folder);
    known.set(folder, rules);
    return rules;
  }

  async function readRules(folder: string): Promise<AttributeRule[]> {
    const inherited = folder === "" ? [] : await rulesFor(folderOf(folder.slice(0, -1)));
    // Without its attributes a file keeps the role that its name gives it, which hides nothing.
    const text = source && (await readText(source, `${folder}.gitattributes`).catch(unlessExpected));
    return text ? [...inherited, ...text.split("\n").flatMap((line) => parseRule(line.trim(), folder))] : inherited;
  }

  return async (path) => {
    const rules = await rulesFor(folderOf(path));
    return Object.assign({}, ...rules.filter((rule) => rule.matches(path)).map((rule) => rule.sets));
  };
}

function parseRule(line: string, folder: string): AttributeRule[] {
  if (!line.includes("linguist-") || /^(?:[#!]|\[attr\])/.test(line)) return [];
  const [, quoted, plain, rest = ""] = PATTERN_AND_REST.exec(line) ?? [];
  const pattern = quoted ?? plain;
  // As in git, a pattern for a folder says nothing about the files in it.
  if (!pattern || pattern.endsWith("/")) return [];
  const sets: RoleAttributes = {};
  for (const word of rest.split(/\s+/)) {
    const [, sign, name, value] = ATTRIBUTE.exec(word) ?? [];
    if (name) sets[name as keyof RoleAttributes] = sign === "!" ? undefined : sign === "" && value !== "false";
  }
  try {
    // Braces, groups and bars are plain characters to git.
    const matches = globMatcher([pattern.replace(/[{}()|]/g, "\\$&")]);
    const subject = pattern.includes("/") ? (path: string) => path.slice(folder.length) : nameOf;
    return [{ matches: (path) => matches(subject(path)), sets }];
  } catch (error) {
    return unlessExpected(error) ?? [];
  }
}

function unlessExpected(error: unknown): undefined {
  if (!(error instanceof ProofmarkError)) throw error;
}
