import type { LanguageId } from "@proofmark/core";
import type { Language } from "../language";
import { javascript } from "./javascript";

const LANGUAGES: readonly Language[] = [javascript];

export function languageFor(id: LanguageId): Language | undefined {
  return LANGUAGES.find(({ ids }) => ids.includes(id));
}
