import { createHash } from "node:crypto";
import type { FileRole, LanguageId } from "@proofmark/core";
import type { Condition, FileFacts, Module, Outline } from "./facts";
import type { Discovery } from "./language";
import { languageFor } from "./languages";
import { describeComment } from "./model/comments";
import { outlineOf } from "./model/outline";
import { readSuppressions } from "./model/suppressions";
import { readUnits } from "./model/walk";
import { parse, tooDeep } from "./parser";
import { Recent } from "./recent";
import type { SourceFile } from "./source-file";

export interface SourceText {
  path: string;
  text: string;
  language: LanguageId;
  /** In a `test` file, helpers are read even where no test is declared. */
  role?: FileRole;
}

interface Reading {
  facts: FileFacts;
  outline: Outline | undefined;
}

/** Measured in characters of source, which a reading keeps alive. */
const readings = new Recent<Promise<Reading>>(16 * 1024 * 1024);

/** Undefined when there is no grammar for the language. A text that was read lately is not parsed again. */
export async function readFacts(file: SourceText): Promise<FileFacts | undefined> {
  return (await read(file, file.role === "test"))?.facts;
}

/** Undefined when there is no grammar for the language. It shares its parse with `readFacts`. */
export async function readOutline(file: SourceText): Promise<Outline | undefined> {
  return (await read(file, false))?.outline;
}

export function hasGrammar(language: LanguageId): boolean {
  return languageFor(language) !== undefined;
}

export function readsTests(language: LanguageId): boolean {
  return hasGrammar(language) && !languageFor(language)?.suppressionsOnly;
}

/** Cheap, and never wrongly false: whether a text may declare a test, and whether it may hold a suppression. */
export function mayHold(what: "test" | "suppression", language: LanguageId, text: string): boolean {
  return languageFor(language)?.[`${what}Hint`].test(text) ?? false;
}

/** Whether test runners, with their default settings, find the file under this path. */
export function discoveryOf(file: Pick<SourceText, "path" | "language" | "text">, facts: FileFacts): Discovery {
  return languageFor(file.language)?.discovery(file.path, facts, file.text) ?? "not-found";
}

/** The builds that pass over the file for its name alone. */
export function leftOutByName(file: Pick<SourceText, "path" | "language">): Condition {
  return languageFor(file.language)?.leftOutByName?.(file.path) ?? [];
}

/** The paths at which a declared module may be, less any that is built without a declaration. */
export function locateModule(module: Module, declarer: Pick<SourceText, "path" | "language">): string[] {
  return languageFor(declarer.language)?.modules?.locate(module, declarer.path) ?? [];
}

/** The paths that an import may name, most likely first; undefined when it names a package. */
export function locateImport(from: string, importer: Pick<SourceText, "path" | "language">): string[] | undefined {
  return languageFor(importer.language)?.locate?.(from, importer.path);
}

function read({ path, text, language: id }: SourceText, isTest: boolean): Promise<Reading> | undefined {
  const language = languageFor(id);
  if (!language) return undefined;
  const key = [id, language.grammars(path), isTest, createHash("sha1").update(text).digest("base64")].join(" ");
  return readings.get(key, text.length, async () => {
    const file = await parse(path, text, language);
    try {
      return describe(file, isTest);
    } catch (error) {
      return describe(tooDeep(error, text, language), isTest);
    }
  });
}

function describe(file: SourceFile, isTest: boolean): Reading {
  const facts = {
    comments: file.comments.map(describeComment),
    units: isTest || file.language.testHint.test(file.text) ? readUnits(file) : [],
    suppressions: readSuppressions(file),
    imports: file.imports,
    modules: file.language.modules?.of(file) ?? [],
    errors: file.errors,
  };
  return { facts, outline: isTest ? undefined : outlineOf(file) };
}
