import { argumentsSchema, cacheSchema, repositoryPathSchema } from "@proofmark/checks";
import type { SignalKind } from "@proofmark/core";
import * as z from "zod";
import { type Config, defaultConfig } from "./schema";

export const QUALITY_FILE = ".agent-os/quality.json";

const SIGNALS = {
  "type-escape": ["type-escape"],
  "lint-disable": ["lint-suppression"],
  "test-skip": ["test-skipped", "test-focused"],
} as const satisfies Record<string, readonly SignalKind[]>;

const checkSchema = z.strictObject({
  id: z.string().regex(/^[a-z][a-z0-9-]{0,63}$/, "Write a lower-case letter, then up to 63 of a-z, 0-9 and -"),
  command: argumentsSchema,
  required: z.boolean().default(false),
  timeoutMs: z.int().min(1).max(600_000).default(60_000),
  cache: cacheSchema.optional(),
});

/** Agent OS's project controls, which are read as they are. */
export const qualitySchema = z
  .strictObject({
    schema: z.literal(1),
    checks: z.array(checkSchema),
    blockSignals: z.array(z.enum(Object.keys(SIGNALS) as (keyof typeof SIGNALS)[])).default([]),
    protectedFiles: z.array(repositoryPathSchema).default([]),
  })
  .transform(
    ({ checks, blockSignals, protectedFiles }): Config => ({
      ...defaultConfig(),
      checks,
      signals: Object.fromEntries(blockSignals.flatMap((name) => SIGNALS[name].map((kind) => [kind, "blocking"]))),
      protectedFiles: protectedFiles.map((path) => path.replace(/[*?()[\]{}!+@|]/g, "\\$&")),
    }),
  );

/** Where the two overlap, the stricter wins. */
export function withQuality(own: Config, quality: Config): Config {
  const checks = [...own.checks];
  for (const check of quality.checks) {
    const at = checks.findIndex(({ id }) => id === check.id);
    const twin = checks[at];
    if (!twin) checks.push(check);
    else if (String(twin.command) !== String(check.command)) checks.push({ ...check, id: qualityIdOf(check.id) });
    else {
      checks[at] = {
        ...twin,
        required: twin.required || check.required,
        timeoutMs: Math.min(twin.timeoutMs ?? Number.POSITIVE_INFINITY, check.timeoutMs ?? 0),
        paths: undefined,
        cache: check.cache ? twin.cache : undefined,
      };
    }
  }
  return {
    ...own,
    checks,
    signals: { ...own.signals, ...quality.signals },
    protectedFiles: [...new Set([...own.protectedFiles, ...quality.protectedFiles])],
  };
}

/** For a check whose id `proofmark.yml` gives to another command. */
export function qualityIdOf(id: string): string {
  return `${id} (quality.json)`;
}
