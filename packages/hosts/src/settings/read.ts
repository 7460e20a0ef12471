import fs from "node:fs";
import { decodeText } from "@proofmark/core";
import { parse } from "jsonc-parser";
import { recordOf } from "../payload";
import { MARKER } from "./entry";

/** Our hooks in a settings file, each as its event and its whole entry. None where the file switches all hooks off. */
export function activeEntries(text: string): { event: string; entry: string }[] {
  const settings = recordOf(parse(text.replace(/^\ufeff/, ""), [], { allowTrailingComma: true }));
  if (switchesHooksOff(text)) return [];
  return Object.entries(recordOf(settings.hooks)).flatMap(([event, groups]) =>
    [groups].flat().flatMap((group) => {
      const { hooks = [group], matcher = "" } = recordOf(group);
      const ours = [hooks].flat().filter((hook) => JSON.stringify(hook)?.includes(MARKER));
      return ours.map((hook) => ({ event, entry: JSON.stringify([matcher, Object.entries(recordOf(hook)).sort()]) }));
    }),
  );
}

export function switchesHooksOff(text: string): boolean {
  return /"disableAllHooks"\s*:\s*true|"hooksConfig"\s*:\s*\{[^{}]*"enabled"\s*:\s*false|^\s*(features\.)?hooks\s*=\s*false/m.test(
    text,
  );
}

/** Empty when it cannot be read. */
export function textOfFile(file: string): string {
  try {
    return decodeText(fs.readFileSync(file)) ?? "";
  } catch {
    return "";
  }
}

export function jsonOfFile(file: string): Readonly<Record<string, unknown>> {
  return recordOf(parse(textOfFile(file)));
}
