import { isRecord, ProofmarkError } from "@proofmark/core";

// Not zod: loading it takes longer than an append may.

export type Fields = Readonly<Record<string, unknown>>;

export function objectOf(value: unknown, name: string): Fields {
  if (isRecord(value)) return value;
  throw badInput(name, "a JSON object");
}

export function textIn(fields: Fields, name: string): string {
  const value = fields[name];
  if (typeof value === "string" && value !== "") return value;
  throw badInput(name, "a string that is not empty");
}

export function choiceIn(fields: Fields, name: string, choices: readonly string[]): string {
  const value = fields[name];
  if (typeof value === "string" && choices.includes(value)) return value;
  throw badInput(name, `one of ${choices.join(", ")}`);
}

export function countIn(fields: Fields, name: string): number {
  const value = fields[name];
  if (typeof value === "number" && Number.isInteger(value) && value >= 1) return value;
  throw badInput(name, "a whole number, 1 or more");
}

function badInput(name: string, expected: string): ProofmarkError {
  return new ProofmarkError("BAD_INPUT", `${name} must be ${expected}.`, { help: "Correct the JSON on stdin." });
}
