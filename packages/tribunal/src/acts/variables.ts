import type { ShellCommand } from "@proofmark/core";
import { tooComplex } from "./limits";

export type Variables = Record<string, string>;

const MAX_VARIABLES = 1000;
/** No word that an act depends on is longer. A variable that doubles itself stops growing here. */
const MAX_VALUE_LENGTH = 4096;
const REFERENCE = /\$(\w+)|\$\{(\w+)(?::?[-=]([^{}]{0,200}))?\}/g;

/** A variable that the script does not set is taken to be unset where it has a default, and else is left as written. */
export function expanded(word: string, variables: Variables): string {
  let room = MAX_VALUE_LENGTH;
  return word.replace(REFERENCE, (written, bare?: string, braced?: string, fallback?: string) => {
    const name = bare ?? braced ?? "";
    const usual = /^\d/.test(name) ? undefined : fallback?.replace(/^["']|["']$/g, "");
    const value = Object.hasOwn(variables, name) ? variables[name] || (usual ?? "") : (usual ?? written);
    room -= value.length;
    return room < 0 ? written : value;
  });
}

/** Takes note of what a command sets or unsets in its shell. `words` are its own, expanded. */
export function assign(command: ShellCommand, [program = "", ...args]: readonly string[], variables: Variables): void {
  if (!/^(|export|local|declare|readonly|read|unset)$/.test(program)) return;
  for (const [name, value] of program === "" ? Object.entries(command.variables) : [])
    variables[name] = expanded(value, variables);
  for (const word of args) {
    const [, name, value = ""] = /^(\w+)=["']?(.*?)["']?$/s.exec(word) ?? [];
    if (program === "unset") delete variables[word];
    else if (program === "read") variables[word] = `$${word}`;
    else if (name) variables[name] = value;
  }
  if (Object.keys(variables).length > MAX_VARIABLES) throw tooComplex(`sets more than ${MAX_VARIABLES} variables`);
}
