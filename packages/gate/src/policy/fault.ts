import { didYouMean, shorten } from "@proofmark/core";
import * as z from "zod";

export interface Fault {
  path: readonly PropertyKey[];
  cause: string;
  help: string;
}

const EXPECTED: Readonly<Record<string, string>> = {
  array: "a list, such as [a, b]",
  boolean: "true or false",
  int: "a whole number",
  number: "a whole number",
  object: "a map of `key: value` pairs",
  string: "text in quotes",
};

const TRUTH_WORDS = { true: ["true", "yes", "y", "on", "1"], false: ["false", "no", "n", "off", "0"] };

export function faultOf(issue: z.core.$ZodIssue, schema: z.ZodType): Fault {
  const { path } = issue;
  const name = path.length === 0 ? "the file" : `\`${path.join(".").replace(/\.(\d+)/g, "[$1]")}\``;
  const given = shorten(JSON.stringify(issue.input) ?? "", 60);
  if (issue.code === "unrecognized_keys") return unknownKey(path, issue.keys[0] ?? "", keysAt(schema, path));
  if (issue.code === "custom" && (path[0] === "review" || path[1] === "model"))
    return { path, cause: `${name} is missing or wrong`, help: `${issue.message}.` };
  if (issue.input === undefined) return { path, cause: `${name} is missing`, help: "Add it." };
  if (issue.code === "invalid_type") {
    const expected = EXPECTED[issue.expected] ?? issue.expected;
    if (issue.input === null) return { path, cause: `${name} has no value`, help: `Write ${expected}.` };
    return {
      path,
      cause: `${name} cannot be ${given}`,
      help: `${meant(issue.input, issue.expected)}Write ${expected}.`,
    };
  }
  if (issue.code === "invalid_value") {
    const values = issue.values.map(String);
    const hint = issue.input === "off" && path[0] === "signals" ? "This signal cannot be switched off. " : undefined;
    const help = `${hint ?? didYouMean(String(issue.input), values)}Write one of: ${values.join(", ")}.`;
    return { path, cause: `${name} cannot be ${given}`, help };
  }
  return { path, cause: `${name} cannot be ${given}`, help: `${issue.message}.` };
}

/** What was meant by a value of the wrong type, where that is plain. */
function meant(input: unknown, expected: string): string {
  const word = String(input).trim().toLowerCase();
  const truth = Object.entries(TRUTH_WORDS).find(([, words]) => words.includes(word))?.[0];
  const bare =
    expected === "boolean" ? truth : ["int", "number"].includes(expected) ? /^\d+$/.exec(word)?.[0] : undefined;
  return bare === undefined ? "" : `Did you mean \`${bare}\`${bare === input ? ", without quotes" : ""}? `;
}

export function schemasAt(schema: z.core.$ZodType | undefined, path: readonly PropertyKey[]): z.core.$ZodType[] {
  if (schema instanceof z.ZodPipe) return schemasAt(schema.in, path);
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault || schema instanceof z.ZodOptional)
    return schemasAt(schema.unwrap(), path);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => schemasAt(option, path));
  if (path.length === 0) return schema ? [schema] : [];
  if (schema instanceof z.ZodArray) return schemasAt(schema.element, path.slice(1));
  return schema instanceof z.ZodObject ? schemasAt(schema.shape[String(path[0])], path.slice(1)) : [];
}

export function keysAt(schema: z.ZodType, path: readonly PropertyKey[]): string[] {
  return schemasAt(schema, path).flatMap((inner) => (inner instanceof z.ZodObject ? Object.keys(inner.shape) : []));
}

function unknownKey(parent: readonly PropertyKey[], key: string, known: readonly string[]): Fault {
  return {
    path: [...parent, key],
    cause: `unknown ${parent[0] === "signals" ? "signal" : "key"} "${shorten(key, 60)}"`,
    help: `${didYouMean(key, known)}Known here: ${known.join(", ")}.`,
  };
}
