import path from "node:path";
import { shellCommands } from "@proofmark/core";
import type { Payload } from "../event";
import { recordOf, textIn } from "../payload";

/** A host's JSON lines. Whatever else it printed is passed over. */
export function eventsIn(stdout: string): Payload[] {
  return stdout
    .split("\n")
    .map(recordOf)
    .filter((event) => typeof event.type === "string");
}

export const lastOf = (events: readonly Payload[], type: string): Payload | undefined =>
  events.filter((event) => event.type === type).at(-1);

/** "Read"; or, for a call with a command, one entry for each program: "Bash: curl"; or for each host fetched from. */
export function toolNames(name: unknown, input: unknown): string[] {
  const { url = "", prompt = "" } = /fetch/i.test(String(name)) ? recordOf(input) : {};
  const hosts = [...String(url || prompt).matchAll(/https?:\/\/(?:[^\s/@]*@)?([\w.-]+)/g)];
  if (hosts.length > 0) return hosts.map(([, host]) => `${name}: ${host}`);
  const programs = shellCommands(textIn(recordOf(input), "command") ?? "")
    .filter(({ words }) => words.length > 0 && !isShellWrapper(words))
    .map(({ words: [program = ""] }) => `${name}: ${path.basename(program)}`);
  return programs.length > 0 ? programs : [String(name)];
}

function isShellWrapper([program = "", option = ""]: readonly string[]): boolean {
  return /(^|\/)(ba|z|da|k)?sh$/.test(program) && /^-\w*c\w*$/.test(option);
}
