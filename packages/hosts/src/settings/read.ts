import fs from "node:fs";
import { decodeText } from "@proofmark/core";
import { parse, stripComments } from "jsonc-parser";
import { recordOf } from "../payload";
import { MARKER } from "./entry";
import { tooDeepAt } from "./json-text";

/** Claude Code keeps its history beside its record of trust, so such a file can be large. */
const MAX_SETTINGS_BYTES = 64 * 2 ** 20;
const OFF_IN_JSON = /"disableAllHooks"\s*:\s*true|"hooksConfig"\s*:\s*\{[^{}]{0,10000}"enabled"\s*:\s*false/;
const OFF_IN_TOML = /^[ \t]*(?:features\.|features[ \t]*=[ \t]*\{(?:[^}\n]*,)? *)?"?hooks"?[ \t]*=[ \t]*false/m;

/** Our hooks in a settings file, each as its event and its whole entry. None where the file switches all hooks off. */
export function activeEntries(text: string): { event: string; entry: string }[] {
  const settings = settingsIn(text);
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
  return (OFF_IN_JSON.test(text) && OFF_IN_JSON.test(stripComments(text))) || OFF_IN_TOML.test(text);
}

/** Empty when it cannot be read, or is no regular file within the limit. */
export function textOfFile(file: string): string {
  try {
    const stats = fs.statSync(file);
    return stats.isFile() && stats.size <= MAX_SETTINGS_BYTES ? (decodeText(fs.readFileSync(file)) ?? "") : "";
  } catch {
    return "";
  }
}

export function jsonOfFile(file: string): Readonly<Record<string, unknown>> {
  return settingsIn(textOfFile(file));
}

function settingsIn(text: string): Readonly<Record<string, unknown>> {
  if (tooDeepAt(text) !== undefined) return {};
  return recordOf(parse(text.replace(/^\ufeff/, ""), [], { allowTrailingComma: true }));
}
