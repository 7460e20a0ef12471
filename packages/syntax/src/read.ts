import type { FileRole, LanguageId } from "@proofmark/core";
import type { FileFacts, Outline } from "./facts";
import type { Discovery } from "./language";
import { languageFor } from "./languages";
import { describeComment } from "./model/comments";
import { outlineOf } from "./model/outline";
import { readSuppressions } from "./model/suppressions";
import { readUnits } from "./model/walk";
import { parse } from "./parser";
import { Recent } from "./recent";
import type { SourceFile } from "./source-file";

export interface SourceText {
  path: string;
  text: string;
  language: LanguageId;
  /** In a `test` file, helpers are read even where no test is declared. */
  role?: FileRole;
  /** Equal ids must mean equal text. With one, a recent result is reused. */
  id?: string;
}

/** In characters of source, which a result keeps alive. */
const REMEMBERED_LENGTH = 12 * 1024 * 1024;

/** Undefined when there is no grammar for the language. */
export const readFacts: (file: SourceText) => Promise<FileFacts | undefined> = reader((file, isTest) => ({
  comments: file.comments.map(describeComment),
  units: isTest || file.language.testHint.test(file.text) ? readUnits(file) : [],
  suppressions: readSuppressions(file),
  imports: file.imports,
  errors: file.errors,
}));

/** Undefined when there is no grammar for the language. */
export const readOutline: (file: SourceText) => Promise<Outline | undefined> = reader(outlineOf);

export function hasGrammar(language: LanguageId): boolean {
  return languageFor(language) !== undefined;
}

/** Cheap, and never wrongly false: whether a text may declare a test, and whether it may hold a suppression. */
export function mayHold(what: "test" | "suppression", language: LanguageId, text: string): boolean {
  return languageFor(language)?.[`${what}Hint`].test(text) ?? false;
}

/** Whether test runners, with their default settings, find the file under this path. */
export function discoveryOf(file: Pick<SourceText, "path" | "language">, facts: FileFacts): Discovery {
  return languageFor(file.language)?.discovery(file.path, facts) ?? "not-found";
}

/** The paths that an import may name, most likely first; undefined when it names a package. */
export function locateImport(from: string, importer: Pick<SourceText, "path" | "language">): string[] | undefined {
  return languageFor(importer.language)?.locate?.(from, importer.path);
}

function reader<T>(describe: (file: SourceFile, isTest: boolean) => T): (file: SourceText) => Promise<T | undefined> {
  const recent = new Recent<Promise<T>>(REMEMBERED_LENGTH);
  return async ({ path, text, language: languageId, role, id }) => {
    const language = languageFor(languageId);
    if (!language) return undefined;
    const isTest = role === "test";
    const read = async (): Promise<T> => describe(await parse(path, text, language), isTest);
    return id === undefined
      ? read()
      : recent.get(`${languageId} ${language.grammars(path)} ${isTest} ${id}`, text.length, read);
  };
}
