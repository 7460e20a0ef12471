import type { Language } from "../../language";
import { javascript } from "../javascript";
import { scriptsOnly } from "./scripts";

/** Vue and Svelte components: their script blocks, and the comments of their markup. */
export const component: Language = {
  ...javascript,
  ids: ["vue", "svelte"],
  grammars: () => ["typescript", "tsx"],
  prepare: scriptsOnly,
  suppressionHint: new RegExp(`${javascript.suppressionHint.source}|@vue-`),
  directives: [
    ...javascript.directives,
    { kind: "lint-suppression", family: "svelte", pattern: /^svelte-ignore\s+(?<rules>[^(]*)(?<reason>\(.*)?/s },
    { kind: "type-escape", family: "ts-comment", pattern: /^@vue-(?:ignore|expect-error|skip)\b/ },
  ],
};
