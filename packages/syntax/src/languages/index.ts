import type { LanguageId } from "@proofmark/core";
import type { Language } from "../language";
import { component } from "./component";
import { cpp } from "./cpp";
import { csharp } from "./csharp";
import { go } from "./go";
import { java } from "./java";
import { javascript } from "./javascript";
import { kotlin } from "./kotlin";
import { objectiveC } from "./objective-c";
import { php } from "./php";
import { python } from "./python";
import { ruby } from "./ruby";
import { rust } from "./rust";
import { shell } from "./shell";
import { swift } from "./swift";

const LANGUAGES: readonly Language[] = [
  javascript,
  component,
  shell,
  objectiveC,
  cpp,
  php,
  csharp,
  swift,
  kotlin,
  java,
  rust,
  go,
  ruby,
  python,
];

export function languageFor(id: LanguageId): Language | undefined {
  return LANGUAGES.find(({ ids }) => ids.includes(id));
}
