import { isSigningKeyVariable, sha256 } from "@proofmark/core";
import * as z from "zod";

export const DEFAULT_TIMEOUT_MS = 600_000;
const LONGEST_TIMEOUT_MS = 24 * 60 * 60 * 1000;

export const repositoryPathSchema = z
  .string()
  .refine(
    (path) => !/^[A-Za-z]:|[\\\0]/.test(path) && path.split("/").every((name) => !/^(\.{0,2}|\.git)$/.test(name)),
    "Write a path from the repository's root, with forward slashes and without `.`, `..` or `.git`",
  );

const word = z.string().refine((text) => !text.includes("\0"), "Remove the NUL character");

export const argumentsSchema = z
  .array(word)
  .min(1, "Name a program")
  .refine(([program]) => program !== "", "Name a program");

export const cacheSchema = z.union(
  [z.literal(false), z.strictObject({ kind: z.literal("static"), toolInputs: z.array(repositoryPathSchema).min(1) })],
  "Write false, or { kind: static, toolInputs: [PATH] }",
);

const passedVariable = z
  .string()
  .regex(/^[A-Za-z_][\w-]*$/, "Write one variable's whole name")
  .refine((name) => !isSigningKeyVariable(name), "Take it out: no command gets the key that signs the verdict");

export const checkSchema = z
  .strictObject({
    id: z.string().min(1).max(100),
    command: z
      .union([argumentsSchema, word.min(1)], "Write a list of quoted words, such as [npm, test]")
      .optional()
      .describe("The program and its arguments; with `shell`, one string. With `resultFiles` it may be left out.")
      .transform((command) => command ?? []),
    shell: z.boolean().optional().describe("Hand the command to the system's shell."),
    env: z.record(z.string(), word).optional().describe("Variables to add to the inherited ones."),
    passEnv: z.array(passedVariable).optional().describe("Withheld variables, such as a forge's token, that it needs."),
    resultFiles: z.int().min(1).optional().describe("The least number of files that `--results` must bring for it."),
    required: z.boolean().default(false).describe("Whether not passing blocks."),
    timeoutMs: z.int().min(1).max(LONGEST_TIMEOUT_MS).optional().describe(`Default: ${DEFAULT_TIMEOUT_MS}.`),
    paths: z.array(z.string().min(1)).min(1).optional().describe("Globs. It runs only when a match changed."),
    junit: repositoryPathSchema.optional().describe("The JUnit report that the command writes. May be a glob."),
    baseTests: z
      .boolean()
      .optional()
      .describe("With `junit`: rerun the base's tests when tests change. Default: true."),
    cache: cacheSchema.optional().describe("Reuse a pass while the tree and these ignored inputs stay the same."),
  })
  .superRefine(({ command, shell = false, junit, resultFiles }, context) => {
    if (!hasCommand({ command })) {
      if (resultFiles === undefined || junit !== undefined)
        context.addIssue({ code: "custom", path: ["command"], input: undefined, message: "Name a program" });
      return;
    }
    if (shell === (typeof command === "string")) return;
    const message = "Write a list, such as [npm, test]; or one string, with `shell: true`";
    context.addIssue({ code: "custom", path: ["command"], input: command, message });
  });

export type Check = z.output<typeof checkSchema>;

/** A check that only ever runs elsewhere has an empty list for its command. */
export function hasCommand({ command }: { command: string | readonly string[] }): boolean {
  return command.length > 0;
}

/** Of all that decides a result. Whether the check is required, and when it applies, do not. */
export function digestOfCheck({
  command,
  env = {},
  passEnv = [],
  timeoutMs = DEFAULT_TIMEOUT_MS,
  junit,
}: Check): string {
  return digest([command, Object.entries(env).sort(), timeoutMs, junit, ...passEnv.toSorted()]).slice(0, 16);
}

export function digest(parts: readonly unknown[]): string {
  return sha256(JSON.stringify(parts));
}
