import { blankMarkdownCode } from "@proofmark/core";

const IMPORT = /(?<![^\s(])@((?:\\ |[^\s)`,;]){1,300})/g;

/** What a guide names with `@path`, outside code. Most are not files (`@types/node`, `@param`); the caller looks. */
export function importsIn(text: string): string[] {
  const named = [...blankMarkdownCode(text).matchAll(IMPORT)].map(([, path = ""]) =>
    path.replaceAll("\\ ", " ").replace(/#.*|[.:!?*"']{1,5}$/, ""),
  );
  return [...new Set(named)].filter(Boolean);
}
