import { readJson } from "@proofmark/audit-chain";
import { didYouMean } from "@proofmark/core";
import * as z from "zod";
import { quoted } from "./problem";
import type { Refuse } from "./refuse";
import { type VerificationReport, verificationReportSchema } from "./schema";
import { spelling } from "./values";

const MAX_FAULTS = 5;
const MAX_VALUES = 50_000;

export function readJsonReport(text: string, refuse: Refuse): VerificationReport {
  const read = readJson(text, MAX_VALUES);
  if ("fault" in read) {
    const offset = /at position (\d+)/.exec(read.fault)?.[1];
    const line = offset === undefined ? undefined : text.slice(0, Number(offset)).split("\n").length;
    return refuse(read.fault, "Correct the JSON; it can hold no comments or trailing commas.", line);
  }
  // A second, empty `findings` would otherwise read as none.
  if (read.repeatsKey) refuse("one of its objects has a key twice", "Remove the one that no longer holds.");
  const parsed = verificationReportSchema.safeParse(tidied(read.value, verificationReportSchema, refuse), {
    reportInput: true,
  });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, MAX_FAULTS).map(({ path, input, message }) => {
    const key = path.length === 0 ? "the file" : `\`${path.join(".").replace(/\.(\d+)/g, "[$1]")}\``;
    return input === undefined ? `${key} is missing` : `${key}: ${message.replace(/^Invalid \w+: /, "")}`;
  });
  return refuse(faults.join("; "), "Add or correct those keys.");
}

/** Takes other spellings of keys and choices, numbers in quotes and nulls. It goes no deeper than the schema. */
function tidied(value: unknown, schema: z.core.$ZodType, refuse: Refuse): unknown {
  if (value === null || value === undefined) return undefined;
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return tidied(value, schema.unwrap(), refuse);
  if (schema instanceof z.ZodEnum && typeof value !== "object") {
    return schema.options.find((option) => spelling(String(option)) === spelling(String(value))) ?? value;
  }
  if (schema instanceof z.ZodNumber && typeof value === "string" && /^\d{1,9}$/.test(value)) return Number(value);
  if (schema instanceof z.ZodArray && Array.isArray(value))
    return value.map((item) => tidied(item, schema.element, refuse));
  if (!(schema instanceof z.ZodObject) || typeof value !== "object" || Array.isArray(value)) return value;

  const keys = Object.keys(schema.shape);
  const written = new Set(Object.keys(value).map(spelling));
  const absent = keys.filter((key) => !written.has(spelling(key)));
  const result: Record<string, unknown> = {};
  for (const [name, inner] of Object.entries(value)) {
    const key = keys.find((one) => spelling(one) === spelling(name));
    // A misspelt `findings` would otherwise read as none.
    const guess = key || name.length < 4 || name.startsWith("$") ? "" : didYouMean(name, absent);
    if (guess) refuse(`it has the unknown key ${quoted(name)}`, `${guess}Rename or remove it.`);
    if (key && key in result) refuse(`it has \`${key}\` twice, in two spellings`, "Remove one of them.");
    if (key && inner !== null) result[key] = tidied(inner, schema.shape[key], refuse);
  }
  return result;
}
