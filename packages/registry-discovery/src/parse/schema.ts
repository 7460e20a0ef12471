import { SEVERITIES } from "@proofmark/core";
import * as z from "zod";
import { ENFORCEMENTS } from "../registry";

const texts = z.union([z.string(), z.array(z.string())]);

export const scopeSchema = z.looseObject({
  languages: texts.optional().describe("Language ids, such as `typescript` or `objective-c`."),
  paths: texts.optional().describe("Globs, from the repository's root."),
  excludePaths: texts.optional(),
  notCovered: z.record(z.string(), z.string()).optional().describe("Language to the reason for having no rules."),
});

export const ruleSchema = z.looseObject({
  id: z.string().min(1),
  title: z.string().optional(),
  severity: z.enum(SEVERITIES).optional().describe("Default: `important`."),
  enforcement: z.enum(ENFORCEMENTS).optional().describe("Default: `scan` with a pattern, `lint` with a tool rule."),
  pattern: z.string().optional().describe("RE2. A `scan` rule runs it on each added line, outside comments."),
  tool_rule: z.string().optional(),
  mechanism: z.string().optional().describe("Prose. It is never executed."),
  scope: scopeSchema.optional().describe("Narrows the registry's scope."),
  source: z.string().optional().describe("Where the rule was first written, such as `CLAUDE.md:12`."),
});

const toolchainSchema = z.looseObject({
  name: z.string(),
  command: z.array(z.string()).min(1).optional().describe("A program that prints SARIF, and its arguments."),
});

/** A registry in its usual spelling, for editors. `parseRegistry` also reads aliases and other letter case. */
export const registryFileSchema = z
  .looseObject({
    scope: scopeSchema.optional().describe("Without `languages` or `paths`, the registry is reference-only."),
    exception_marker: z.string().optional().describe("Such as `// exception(<id>): <reason> until <expiry>`."),
    toolchain: z.union([z.string(), toolchainSchema]).optional(),
    rules: z.union([z.array(ruleSchema), z.record(z.string(), ruleSchema.partial())]).optional(),
  })
  .meta({ title: "Proofmark rule registry" });
