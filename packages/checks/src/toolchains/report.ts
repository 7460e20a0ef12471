import fs from "node:fs";
import type { ProcessResult } from "@proofmark/core";
import type { z } from "zod";
import { failure } from "./job";

/** The JSON that a run printed, or wrote to `file`. Anything else is a crash, whatever the exit code. */
export function reportOf<T extends z.ZodType>(schema: T, run: ProcessResult, file?: string): z.output<T> {
  try {
    return schema.parse(JSON.parse(file ? takeFile(file) : run.stdout));
  } catch {
    throw failure(run, "gave no report that can be read");
  }
}

/** Removes it too, so that the next run cannot pass on this one's report. */
export function takeFile(file: string): string {
  const text = fs.readFileSync(file, "utf8");
  fs.rmSync(file);
  return text;
}
