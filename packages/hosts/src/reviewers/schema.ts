import { isSigningKeyVariable, maskSecrets } from "@proofmark/core";
import * as z from "zod";

export const REVIEWER_KINDS = ["claude", "codex", "gemini", "anthropic", "openai", "command"] as const;
const LONGEST_TIMEOUT_MS = 24 * 60 * 60 * 1000;

const word = z.string().refine((text) => !text.includes("\0"), "Remove the NUL character");

/** Keys that are spelt like a name hold a long run of letters and digits. */
function isVariableName(text: string): boolean {
  const hasRandomRun = text.split("_").some((part) => part.length >= 20 && /\d/.test(part));
  return /^[A-Za-z_]\w{0,99}$/.test(text) && !hasRandomRun && maskSecrets(text) === text;
}

export function isPlainUrl(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, username, password, search, hash } = new URL(text);
  return /^https?:$/.test(protocol) && username + password + search + hash === "";
}

export const reviewerSchema = z
  .strictObject({
    id: z.string().min(1).max(100).optional().describe("Its name in reports. Default: `use`, or `use:model`."),
    use: z.enum(REVIEWER_KINDS).describe("An agent host, an API, or a command of your own."),
    model: word.min(1).max(200).optional().describe("An API needs one. A host has its own default."),
    baseUrl: z.string().optional().describe("For an API: where it is served, such as http://localhost:11434/v1."),
    keyVariable: z.string().optional().describe("For an API: the name of the variable that holds the key."),
    command: z
      .array(word, "Write a list of quoted words, such as [node, review.js]")
      .refine(([program]) => Boolean(program), "Name a program")
      .optional()
      .describe("The program and its arguments. For a host: what to start in place of its usual name."),
    passEnv: z.array(z.string()).optional().describe("For a program: withheld variables that it needs."),
    maxOutputTokens: z.int().min(1).optional().describe("For an API: the longest answer."),
    timeoutMs: z.int().min(1).max(LONGEST_TIMEOUT_MS).optional().describe("How long one answer may take."),
  })
  .superRefine((config, context) => {
    // The value stays out of the issue, since it may be a key.
    const refuse = (key: string, message: string): void =>
      context.addIssue({ code: "custom", path: [key], input: undefined, message });
    const { use, model, baseUrl, keyVariable, command, passEnv } = config;
    if (use !== "anthropic" && use !== "openai") {
      if (use === "command" && !command) refuse("command", "Name a program, such as [node, review.js]");
      if (passEnv?.some((name) => !isVariableName(name) || isSigningKeyVariable(name)))
        refuse("passEnv", "Write variables' whole names; no program gets PROOFMARK_SIGNING_KEY");
      for (const key of ["baseUrl", "keyVariable", "maxOutputTokens"] as const)
        if (config[key] !== undefined) refuse(key, "Remove it: only `anthropic` and `openai` take one");
      return;
    }
    if (model === undefined) refuse("model", "Name the model to ask");
    if (command) refuse("command", "Remove it: an API starts no program");
    if (passEnv) refuse("passEnv", "Remove it: an API starts no program");
    if (baseUrl !== undefined && !isPlainUrl(baseUrl))
      refuse("baseUrl", "Write an http or https address without a password or a query; a key goes in `keyVariable`");
    if (keyVariable !== undefined && !isVariableName(keyVariable))
      refuse("keyVariable", "Write the name of a variable, such as REVIEW_API_KEY, and never the key itself");
    if (keyVariable !== undefined && isSigningKeyVariable(keyVariable))
      refuse("keyVariable", "Name another variable: a signing key is never sent anywhere");
  });

export type ReviewerConfig = z.output<typeof reviewerSchema>;

export function reviewerId({ id, use, model }: ReviewerConfig): string {
  return id ?? (model ? `${use}:${model}` : use);
}
