import { CODE_LANGUAGES, type LanguageId } from "@proofmark/core";
import { BY_EXTENSION, BY_INTERPRETER, BY_NAME } from "./language-names";
import { extensionOf, nameOf } from "./words";

const SNIFFED_LENGTH = 64 * 1024;
const MAX_SHEBANG_LENGTH = 200;

const OBJECTIVE_C =
  /^[ \t]{0,40}(?:@(?:interface|implementation|protocol|class|import|end)\b|#[ \t]{0,8}import\b|NS_ASSUME_NONNULL)/m;
const CPP =
  /^[ \t]{0,40}(?:template ?<|namespace[ {]|using namespace |class \w|(?:public|private|protected):|#include <[a-z_]{1,40}>)|\bstd::/m;
const MATLAB = /^[ \t]{0,40}(?:function\b|classdef\b|%|end;?$)/m;
const C_FAMILY = /^[ \t]{0,40}(?:#[ \t]{0,8}(?:include|define|pragma)\b|\/[/*])/m;

/** By name, then extension, then shebang. With the text, `.h` and `.m` are told apart; without, they are C and Objective-C. */
export function languageOf(path: string, text?: string): LanguageId {
  const name = nameOf(path).toLowerCase();
  const extension = extensionOf(name);
  const start = text?.slice(0, SNIFFED_LENGTH) ?? "";
  if (extension === "h") return headerLanguage(start);
  if (extension === "m" && isMatlab(start)) return "matlab";
  // Qt keeps its translations in XML files named `.ts`.
  if (extension === "ts" && start.startsWith("<?xml")) return "xml";
  const known = BY_NAME.get(name) ?? BY_EXTENSION.get(extension);
  return known ?? (name.startsWith("dockerfile.") ? "dockerfile" : interpreterLanguage(start));
}

export function isCode(language: LanguageId): boolean {
  return (CODE_LANGUAGES as readonly LanguageId[]).includes(language);
}

function headerLanguage(text: string): LanguageId {
  if (OBJECTIVE_C.test(text)) return "objective-c";
  return CPP.test(text) ? "cpp" : "c";
}

function isMatlab(text: string): boolean {
  return MATLAB.test(text) && !OBJECTIVE_C.test(text) && !C_FAMILY.test(text);
}

function interpreterLanguage(text: string): LanguageId {
  if (!text.startsWith("#!")) return "unknown";
  const [line = ""] = text.slice(2, MAX_SHEBANG_LENGTH).toLowerCase().split("\n");
  const languages = line.split(/\s+/).map((word) => BY_INTERPRETER.get(nameOf(word).replace(/[\d.]+$/, "")));
  return languages.find((language) => language !== undefined) ?? "unknown";
}
