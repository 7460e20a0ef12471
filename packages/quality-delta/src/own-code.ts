import { CODE_LANGUAGES, type FileRole, type LanguageId } from "@proofmark/core";

/** Sample code, generated code and other people's code are not the author's checks. */
export const OWN_ROLES: readonly FileRole[] = ["source", "test", "config"];

export function isCode(language: LanguageId): boolean {
  return CODE_LANGUAGES.some((code) => code === language);
}
